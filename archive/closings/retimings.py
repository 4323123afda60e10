"""Cues that the editor has moved to where a recording is closed. A backup has their words at times that are open."""

from collections import defaultdict
from functools import cache

from archive.storage.log import Log
from domain.media.cues import TranscriptEdited
from domain.media.recordings import Recording
from domain.media.stretches import CutConfirmed, Stretch, StretchClosed, StretchErased, TellingWithheld
from domain.media.value_levels import cue_level
from domain.privacy.closing import StoryClosed
from domain.privacy.closing_acts import CuesRetimed
from domain.privacy.levels import RANK

_SHUTTING = (StretchClosed, TellingWithheld, StoryClosed, StretchErased, CutConfirmed)


class Retimings:
    """Give it the edits in their order."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._ever_closed = cache(self._read_closed)
        self._sources = defaultdict[tuple[str, int], set[int]](set)

    def of(self, stream: str, edit: TranscriptEdited) -> tuple[tuple[int, Stretch], ...]:
        """The key of each cue whose words it puts in such a stretch, with their times. The stretch may come later."""
        for key, source in edit.origins:
            self._sources[stream, key] |= {source, *self._sources[stream, source]}
        closed = self._ever_closed(stream)
        there = (cue for cue in edit.put if cue.timed and any(map(cue.overlaps, closed)))
        return tuple(
            (key, (cue.start_ms, cue.end_ms))
            for cue in there
            for key in sorted({cue.key, *self._sources[stream, cue.key]})
        )

    def _read_closed(self, stream: str) -> list[Stretch]:
        events = (each.event for each in self._log.streams([stream], first_and=_SHUTTING)[stream])
        return [each.stretch_ms for each in events if isinstance(each, _SHUTTING) and each.stretch_ms]


def too_open(recording: Recording, acts: list[CuesRetimed]) -> set[int]:
    """The keys of the cues that would be more closed at their later times."""
    cues, found = {cue.key: cue for cue in recording.cues}, set[int]()
    for key, (start, end) in (each for act in acts for each in act.cues if each[0] in cues):
        now, later = cues[key], cues[key].but(start_ms=start, end_ms=end)
        erased = any(later.overlaps(each) and not now.overlaps(each) for each in recording.erased_stretches)
        if erased or RANK[cue_level(recording, later)] > RANK[cue_level(recording, now)]:
            found.add(key)
    return found
