import random
from itertools import count

import pytest

from api.settings import Settings
from api.wiring import Custode
from tests.association import Association
from tests.exports import Scene


@pytest.fixture(scope="package")
def scene(tmp_path_factory):
    """Shared, so no test may change it."""
    settings = Settings(data=tmp_path_factory.mktemp("scene"), media=None, database_url=None)
    with Custode(settings, chance=random.Random(7)) as custode:
        yield Scene(Association(custode))


@pytest.fixture
def new_settings(tmp_path):
    """On SQLite alone: a format is the same on both databases."""
    numbers = count(1)
    return lambda: Settings(data=tmp_path / f"archive-{next(numbers)}")
