import random

import pytest

from api.settings import Settings
from api.wiring import Custode
from tests.association import Association


@pytest.fixture
def laptop(tmp_path):
    """Opens further archives on SQLite, for what has no SQL of its own."""
    opened = []

    def another():
        opened.append(Custode(Settings(data=tmp_path / f"laptop-{len(opened)}"), chance=random.Random(len(opened))))
        return Association(opened[-1].__enter__())

    yield another
    for each in opened:
        each.__exit__(None, None, None)
