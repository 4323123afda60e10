import pytest

from tests.curator import sound
from tests.editing import Page


@pytest.fixture
def page(ours):
    """Of four public seconds with no transcript, in which Anna and Bruno allow everything."""
    recording = ours.attach(sound(), speakers=["Anna", "Bruno"], level="public")
    for name in ("Anna", "Bruno"):
        ours.consent(name, "public", named=True)
    return Page(ours.archive, recording)


@pytest.fixture
def typed(page):
    page.save(
        page.new("il lievito madre", 0, 1000, speaker="Anna"),
        page.new("e poi la farina", 1000, 2000, speaker="Bruno", translation="and then the flour"),
        page.new("nel forno", 2000, 3000, speaker="Anna"),
    )
    return page
