"""One version of a transcript, as one viewer may read it. Anybody can ask for any version.

Archivists read all that is not erased. Anybody else reads a replaced cue only if all of this holds:

- It was open to them when it was replaced, and still would be. Opening a recording does not open its past.
- They may read today's words at that time, and the consent of whoever has been given that time since allows it: it
  may have had the wrong speaker. A cue with no times lies anywhere, so one withheld cue withholds its old wordings.
- It was not replaced before the upgrade from release 0.1.0.
- Nobody has hidden it. A correction offers that, and afterwards an archivist can press *Hide the earlier wordings*
  on the recording's page. It hides all of them, and cannot be undone. A correction that a narrator asked for always
  hides.

An old version names only people who are still the recording's speakers, and tells nothing of a withheld wording's
speaker or length.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from archive.archive import Archive
from archive.state.items import StoredRecording
from archive.storage.envelope import Recorded
from domain.input_types import NOT_SHOWN, Shown
from domain.media import quotations
from domain.media.cues import TRANSCRIPT_CHANGES, Cue, CueCorrected, TranscriptSet
from domain.media.quotations import Quoted
from domain.media.stretches import Stretch, joined
from domain.media.transcript_history import cues_after
from domain.media.value_levels import cue_level
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.values import WITHHELD, Id, Words

_MOST_SEARCHED = 5_000
"""Cues, for each end of an excerpt. Words with no times are sought in a whole transcript, and anybody can ask."""
Standing = Literal["unchanged", "changed", "withdrawn"]
"""Whether today's transcript has the same words, or others; or the viewer may read none of those that were cited."""


class Line(View):
    """A cue, or a part of one. Of withheld cues it tells nothing, not even how many they are."""

    text: Shown
    passage: Id | None = None
    speaker: str | None = None
    translation: Shown | None = None
    """Of the whole cue, if its words are today's."""
    checked: bool = True


class Compared(NamedTuple):
    cited: list[Quoted]
    """Today's cues, if they have the very words."""
    standing: Standing
    today: list[Quoted] | None
    """None if it is unchanged."""


def transcript_changes(archive: Archive, stored: StoredRecording) -> list[Recorded]:
    history = archive.log.stream(stored.head.stream)[: stored.head.position]
    return [each for each in history if each.is_of(TRANSCRIPT_CHANGES)]


def _span(cue: Cue) -> Stretch:
    return cue.start_ms, max(cue.end_ms, cue.start_ms + 1)


def _meet(one: Stretch, other: Stretch) -> bool:
    return one[0] < other[1] and other[0] < one[1]


class TranscriptVersion:
    def __init__(self, archive: Archive, gate: Gate, stored: StoredRecording, version: int) -> None:
        self._archive, self._gate, self._stored, self._recording = archive, gate, stored, stored.recording
        self._later = self._recording.changes[version:]
        self._version, today = version, self._recording.cues
        self._places: dict[Words, int] = {cue.text: place for place, cue in enumerate(today) if cue.text != WITHHELD}
        """Of today's cues, by their texts."""

    @cached_property
    def changes(self) -> list[Recorded]:
        """The event that made each version, up to today's."""
        return transcript_changes(self._archive, self._stored)

    @cached_property
    def cues(self) -> Sequence[Cue]:
        if not self._later:
            return self._recording.cues
        return cues_after([each.event for each in self.changes[: self._version]])

    @cached_property
    def places(self) -> dict[int, int]:
        """Of its cues, by their keys."""
        return {cue.key: place for place, cue in enumerate(self.cues)}

    def read(self, cues: Sequence[Cue]) -> list[Quoted]:
        self._gate.fetch(cue.text for cue in cues)
        return [
            Quoted(cue, kept.value if (kept := self._gate.read(cue.text)) and self._is_open(cue) else None)
            for cue in cues
        ]

    def compare(self, cited: Sequence[Quoted], stretch: Stretch | None = None) -> Compared:
        today = self._today(cited, stretch) if self._later else list(cited)
        if all(line.text is None for line in cited):
            return Compared(list(cited), "withdrawn", [each for each in today if each.text is not None])
        if self._later and quotations.differ(cited, today):
            return Compared(list(cited), "changed", today)
        return Compared(today, "unchanged", None)

    def lines(self, quoted: Sequence[Quoted]) -> list[Line]:
        self._gate.introduce(self._recording.speakers)
        self._gate.fetch(filter(None, (self.as_now(each.cue).translation for each in quoted)))
        return [self._line(each) for each in quotations.shown(quoted)]

    def speakers(self, quoted: Sequence[Quoted]) -> list[Id]:
        """Of the lines that may be read. An old version names nobody who is not among today's speakers."""
        cues = (self.as_now(each.cue) for each in quoted if each.text is not None)
        said = (each for cue in cues for each in ([cue.speaker] if cue.speaker else self._recording.speakers))
        return [each for each in dict.fromkeys(map(self._person, said)) if each in self._speakers]

    def as_now(self, cue: Cue) -> Cue:
        """Today's cue with the same words. If there is none, this one without its translation."""
        place = self._places.get(cue.text)
        return cue.but(translation=None) if place is None else self._recording.cues[place]

    def _line(self, quoted: Quoted) -> Line:
        if quoted.words is None:
            return Line(text=NOT_SHOWN)
        cue, gate = self.as_now(quoted.cue), self._gate
        return Line(
            text=quoted.words,
            passage=self._recording.passage_id(cue),
            speaker=gate.call(cue.speaker) if cue.speaker and self.speakers([quoted]) else None,
            translation=gate.optional(cue.translation),
            checked=cue.checked,
        )

    def _person(self, identifier: Id) -> Id:
        return person.id if (person := self._gate.person(identifier)) else identifier

    @cached_property
    def _speakers(self) -> set[Id]:
        return set(map(self._person, self._recording.speakers))

    # Who may read a replaced wording, beyond what the gate says.

    def _is_open(self, cue: Cue) -> bool:
        viewer = self._gate.viewer
        if cue.text in self._places or viewer.sees("archivists"):
            return True
        keys, times = self._withheld_since
        return (
            cue.text not in self._never_closed
            and cue.key not in keys
            and not any(_meet(_span(cue), each) for each in times)
            and self._is_consented(cue)
        )

    @cached_property
    def _never_closed(self) -> set[Words]:
        """Release 0.1.0 did not note how far a wording went when it was replaced."""
        released = (TranscriptSet, CueCorrected)
        old = [each for each in self.changes if each.is_of(released) and each.envelope["version"] == 1]
        return {cue.text for each in self._recording.changes[: len(old)] for cue in each.lost}

    @cached_property
    def _withheld_since(self) -> tuple[set[int], tuple[Stretch, ...]]:
        """The keys and times of today's withheld cues, and of those that came and went and are somebody's who would
        withhold them. An older wording there may have been given to the wrong speaker."""
        today = self._recording.cues
        gone = [cue for each in self._later for cue in each.put if cue.text not in self._places]
        self._gate.fetch(cue.text for cue in (*today, *gone))
        withheld = [cue for cue in today if self._gate.read(cue.text) is None]
        withheld += [cue for cue in gone if not self._is_consented(cue)]
        return {cue.key for cue in withheld}, joined(map(_span, withheld))

    def _is_consented(self, cue: Cue) -> bool:
        """Whether it would be open as a checked cue of today's transcript."""
        recording, kept = self._recording, self._gate.unjudged(cue.text)
        if kept is None:
            return False
        doubted = bool(recording.doubt and recording.doubt.covers(cue))
        level = cue_level(recording, cue.but(state="checked"), doubted=doubted)
        speakers = kept.speakers if cue.speaker else (*kept.speakers, *recording.speakers)
        return self._gate.viewer.sees(self._gate.reach(kept._replace(speakers=speakers, closed_to=level)))

    # What stands in the place of old words.

    def _today(self, cited: Sequence[Quoted], stretch: Stretch | None) -> list[Quoted]:
        """From the first to the last of today's words that stand for any that were cited."""
        opening, closing = self._first_found(cited, stretch), self._first_found(cited[::-1], stretch)
        if not (opening or closing):
            return []
        places = {cue.key: place for place, cue in enumerate(self._recording.cues)}
        ends = [(places[each.cue.key], each) for each in (*opening, *closing)]
        first, start = min((place, each.start) for place, each in ends)
        last, end = max((place, len(each.text or "") if each.end is None else each.end) for place, each in ends)
        return quotations.between(self.read(self._recording.cues[first : last + 1]), start, end)

    def _first_found(self, cited: Sequence[Quoted], stretch: Stretch | None) -> list[Quoted]:
        searched = 0
        for line in cited:
            if (place := self._places.get(line.cue.text)) is not None:
                return [line._replace(cue=self._recording.cues[place])]
            found = self._found_among(heirs := self._heirs(line.cue), line, stretch)
            if found or (searched := searched + len(heirs)) > _MOST_SEARCHED:
                return found
        return []

    def _found_among(self, heirs: Sequence[Cue], line: Quoted, stretch: Stretch | None) -> list[Quoted]:
        if line.text is not None:
            return quotations.found_again(line, self.read(heirs))
        # Withheld words cannot be sought: where they were found would tell of them.
        same = [cue for cue in heirs if cue.key == line.cue.key]
        heard = [cue for cue in heirs if line.cue.timed and cue.timed and _meet(_span(cue), stretch or _span(line.cue))]
        return self.read(heard or same)

    def _heirs(self, cue: Cue) -> list[Cue]:
        """Its own key's cue, and those at its time that stand between its nearest unchanged neighbours."""
        today, (after, before) = self._recording.cues, self._neighbours[cue.key]
        own = self._own.get(cue.key)
        near = {place for place in range(after + 1, before) if _meet(_span(today[place]), _span(cue))}
        return [today[place] for place in sorted(near if own is None else {own, *near})]

    @cached_property
    def _own(self) -> dict[int, int]:
        """Release 0.1.0 gave the keys of one transcript to the next."""
        if any(each.is_of(TranscriptSet) for each in self.changes[self._version :]):
            return {}
        return {cue.key: place for place, cue in enumerate(self._recording.cues)}

    @cached_property
    def _neighbours(self) -> dict[int, tuple[int, int]]:
        """For each cue of this version, where the unchanged ones before and after it stand today."""
        after, before = dict[int, int](), dict[int, int]()
        for nearest, cues, place in ((after, self.cues, -1), (before, self.cues[::-1], len(self._recording.cues))):
            last = place
            for cue in cues:
                nearest[cue.key], last = last, self._places.get(cue.text, last)
        return {key: (after[key], before[key]) for key in after}
