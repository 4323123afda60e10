import pytest
from fastapi.testclient import TestClient

from tests.api.planted_scene import Scene
from tests.application import application
from tests.command import Command


@pytest.fixture
def browser(ours):
    """Makes a client with no token, and a cookie jar of its own."""
    app = application(ours.custode)
    return lambda **options: TestClient(app, **options)


@pytest.fixture
def client(ours, browser):
    return browser(headers=ours.bearer("archivist"))


@pytest.fixture
def custode(settings):
    return Command(settings)


@pytest.fixture
def scene(ours, browser):
    return Scene(ours, browser)
