import pytest

from api.settings import Settings
from api.wiring import Custode
from tests.association import Association
from tests.sticks import Calendar, Stick


@pytest.fixture
def calendar():
    return Calendar()


@pytest.fixture
def laptop(tmp_path, calendar):
    """Opens a further archive on SQLite: what happens in a folder is the same on both databases."""
    opened = []

    def new():
        opened.append(Custode(Settings(data=tmp_path / f"laptop-{len(opened)}"), clock=calendar))
        return Association(opened[-1])

    yield new
    for each in opened:
        each.close()


@pytest.fixture
def stick(laptop, tmp_path):
    return Stick(laptop(), tmp_path / "stick")
