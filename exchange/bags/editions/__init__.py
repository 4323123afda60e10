"""Every edition in which Custode has written bags, a JSON file each. Add to them, and change none.

A bag is written in the newest, and checked in its own: its writers ask the edition what to write, never today's tables.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files

from archive.storage.envelope import Recorded, topic_of
from domain.media.recordings import RecordingAdded
from domain.media.stretches import OriginalReplaced
from domain.text.wording import Wording
from exchange.research.layout import Layout
from exchange.research.phrases import PHRASES, Phrases

INTERPRETED = ("column.moves.told", "column.entries.first_year", "column.entries.last_year")
"""What code makes of the evidence, and may one day make better. No bag has these columns."""


@dataclass(frozen=True)
class Edition(Layout):
    number: int
    wording: str
    """The SHA-256 of its `wording.json`, by which a bag's edition is known."""
    files: Mapping[str, str]
    """The media type of each kind of file under `data/`, recordings aside."""
    links: Sequence[str]
    """The files that `index.html` lists."""
    crate: Mapping[str, Sequence[str]]
    """The types of the RO-Crate's entities, and their properties."""
    labels: Sequence[str]
    """Those of `bag-info.txt`."""
    copies: Mapping[str, str] = field(default_factory=dict)
    """The media type of a copy, for each sort of original."""

    def can_show(self, recorded: Recorded) -> bool:
        """False if the event says more than this edition's files would: an earlier edition could then hide it."""
        topic, data = topic_of(recorded.kind, recorded.envelope["version"]), recorded.envelope["data"]
        if (
            isinstance(recorded.event, RecordingAdded | OriginalReplaced)
            and recorded.event.media_type not in self.media
        ):
            return False
        return f"event {topic}" in (self.outlines or ()) and self.cut(f"event {topic}", data) == data


def todays_wording(edition: int) -> Phrases:
    """After the first, each edition's has its number, since two may be worded alike."""
    phrases = {key: each for key, each in PHRASES.items() if key not in INTERPRETED}
    return phrases | ({"edition": Wording(str(edition), str(edition))} if edition > 1 else {})


_saved = (Edition(**json.loads(each.read_bytes())) for each in files(__name__).iterdir() if each.name.endswith(".json"))
EDITIONS = {edition.wording: edition for edition in _saved}
FIRST = min(EDITIONS.values(), key=lambda edition: edition.number)
NEWEST = max(EDITIONS.values(), key=lambda edition: edition.number)
