import pytest
from fastapi.testclient import TestClient

from api.http.app import create_app
from tests.command import Command


@pytest.fixture
def client(ours):
    return TestClient(create_app(ours.custode), base_url="http://localhost")


@pytest.fixture
def custode(settings):
    return Command(settings)
