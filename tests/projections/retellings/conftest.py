import pytest

from tests.jobs import without_children
from tests.projections.retellings.village import Village


@pytest.fixture
def village(ours):
    with without_children():
        yield Village(ours)
