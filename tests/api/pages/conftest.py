import pytest

from tests.api.pages.narrator import Narrator
from tests.association import registers
from tests.curator import evening


@pytest.fixture
def anna(ours, browser):
    ours.game = evening(ours, "La volpe di Gino", registers("Il forno", "Bruno", text="parolabruno"))
    anna = Narrator(ours, browser)
    anna.story = anna.stories()[0]["id"]
    return anna
