"""A doubt about who speaks in a recording: raising it, and reading the stored transcript again to settle it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter

from archive.closed_values import record
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain.media import word_times
from domain.media.cues import Cue, DoubtSettled, SpeakersDoubted
from domain.media.recordings import Recording
from domain.media.rewording import carried
from domain.media.speaker_labels import Labels, Turn
from domain.media.transcripts import SpokenCue
from domain.privacy.gate import Gate
from domain.text.messages import _
from domain.text.names import fold
from domain.values import WITHHELD

KEPT_WITHIN = _(
    "It is not certain who speaks, so the recording and the cues in doubt stay within the association until an "
    "archivist settles it, on the recording's page in Curate."
)


def doubt_about(cues: Sequence[SpokenCue], keys: Iterable[int]) -> SpeakersDoubted | None:
    """Where several speak, whoever has a doubtful label may go on in the cues below it that name nobody."""
    dialogue = sum(bool(cue.speaker or cue.doubtful) for cue in cues) > 1
    doubted, goes_on = [], False
    for key, cue in zip(keys, cues, strict=False):
        if goes_on := cue.doubtful or (goes_on and dialogue and cue.speaker is None):
            doubted.append(key)
    return SpeakersDoubted(cues=tuple(doubted)) if doubted else None


def record_doubt(commit: Commit, gate: Gate, head: Head, recording: Recording, doubt: SpeakersDoubted | None) -> None:
    """None settles it."""
    record(commit, gate, head, recording, [doubt or DoubtSettled()] if doubt != recording.doubt else [])


class StoredLabels:
    """The labels among a stored transcript's words."""

    def __init__(self, gate: Gate, recording: Recording) -> None:
        gate.fetch(cue.text for cue in recording.cues)
        self._gate, self._cues = gate, recording.cues
        self._turns = [Turn(cue.speaker, kept.value if (kept := gate.read(cue.text)) else "") for cue in self._cues]
        self._labels = Labels([[turn] for turn in self._turns])
        self._found = [
            [each for each in self._labels.cut(turn, {}) if each.doubtful] if turn.speaker is None else []
            for turn in self._turns
        ]

    def lines(self) -> dict[str, list[str]]:
        """Each label, and the lines that it opens."""
        lines: dict[str, list[str]] = {}
        for each in (turn for turns in self._found for turn in turns):
            lines.setdefault(each.doubtful or "", []).append(each.text.strip())
        return lines

    def is_likely_a_person(self, label: str) -> bool:
        return fold(label) in self._labels.people

    def doubt(self) -> SpeakersDoubted | None:
        both = zip(self._turns, self._found, strict=True)
        spoken = [SpokenCue(0, 0, "", turn.speaker, bool(found)) for turn, found in both]
        return doubt_about(spoken, (cue.key for cue in self._cues))

    def read_with(self, people: Mapping[str, str]) -> dict[int, list[SpokenCue]]:
        """By their keys, what becomes of the cues that have these labels, once they are taken for these speakers."""
        people, found = {fold(label): person for label, person in people.items()}, {}
        for cue, turn in zip(self._cues, self._turns, strict=True):
            turns = self._labels.cut(turn, people) if turn.speaker is None else []
            if any(each.speaker for each in turns):
                own = groupby(turns, attrgetter("speaker"))
                parts = [Turn(speaker, "".join(each.text for each in lines).strip()) for speaker, lines in own]
                found[cue.key] = self._spoken(cue, turn.text, [each for each in parts if each.text])
        return found

    def _spoken(self, cue: Cue, text: str, parts: Sequence[Turn]) -> list[SpokenCue]:
        timing, translation = (self._gate.read(each or WITHHELD) for each in (cue.timing, cue.translation))
        times = carried([(text, word_times.read(timing.value if timing else ""))], [each.text for each in parts])
        whole = SpokenCue(cue.start_ms, cue.end_ms, "", timed=cue.timed, state=cue.state)
        whole = whole._replace(translation=translation.value if translation and len(parts) == 1 else None)
        both = zip(parts, times, strict=True)
        return [whole._replace(text=part.text, speaker=part.speaker, words=words) for part, words in both]
