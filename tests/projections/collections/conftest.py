import random

import pytest

from api.settings import Settings
from api.wiring import Custode
from tests.association import Association
from tests.projections.collections.shelf import Shelf


@pytest.fixture
def shelf(tmp_path):
    """On SQLite alone. A test of SQL makes its own from `ours`."""
    with Custode(Settings(data=tmp_path / "shelf"), chance=random.Random(1)) as custode:
        yield Shelf(Association(custode))
