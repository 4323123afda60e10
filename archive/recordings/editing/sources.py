"""A save set against the transcript as it is now: where each cue's words come from, and what clashes."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from domain.errors import Complaint, Malformed
from domain.media import word_times
from domain.media.cues import Cue, values_of
from domain.media.recordings import Recording
from domain.media.rewording import bare_words, carried
from domain.media.saves import CueClash, CueEdit, Reason, Save
from domain.media.transcript_changes import revisions
from domain.media.word_times import TimedWord
from domain.privacy.gate import Gate
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import WITHHELD, Id, Words

_WINDOW_MS = 30_000
_CLASHES: dict[Reason, Wording] = {
    "changed": _("Somebody else has changed this cue meanwhile."),
    "removed": _("Somebody else has removed this cue meanwhile."),
    "withheld": _("This cue is erased, or closed to you."),
}


class Wanted(NamedTuple):
    """A cue as the editor wants it."""

    edit: CueEdit
    shape: Cue
    """Its key, times and speaker."""
    own: Cue | None
    """The cue that has this key now."""
    sources: list[Cue]
    """The stored cues whose words it has, its own first."""

    @property
    def text(self) -> str:
        return str(self.edit.text)

    @property
    def translation(self) -> str | None:
        return str(self.edit.translation) if self.edit.translation else None

    def clash(self, reason: Reason, wording: Wording | None = None) -> CueClash:
        return CueClash(self.edit.key, self.edit.ref, reason, wording or _CLASHES[reason])


def malformed(wording: Wording, *path: str | int) -> Malformed:
    return Malformed(wording, fields=[Complaint(path, wording)])


class Comparison:
    """It reads from the vault only the cues that the save names."""

    def __init__(self, gate: Gate, recording: Recording, save: Save, speakers: list[Id | None], seen: int) -> None:
        self._gate, self._recording, self._save, self._seen = gate, recording, save, seen
        self.current = {cue.key: cue for cue in recording.cues}
        self.revisions = revisions(recording.changes)
        self._last = self._latest_wordings()
        gate.fetch(values_of(list(self._last.values())))
        new_keys = count(recording.next_key)
        keys = [next(new_keys) if each.key is None else each.key for each in save.cues]
        self.wanted = [self._wanted(place, *each) for place, each in enumerate(zip(keys, speakers, strict=True))]
        self.removed = [self.current[each.key] for each in save.removed if each.key in self.current]
        self._add_unnamed_sources()

    def value(self, words: Words | None) -> str | None:
        return kept.value if words and (kept := self._gate.read(words)) else None

    def is_as_stored(self, wanted: Wanted) -> bool:
        own, shape = wanted.own, wanted.shape
        return (
            own is not None
            and (own.start_ms, own.end_ms, own.timed) == (shape.start_ms, shape.end_ms, shape.timed)
            and own.speaker == shape.speaker
            and (self.value(own.text), self.value(own.translation)) == (wanted.text, wanted.translation)
        )

    def clashes(self) -> Iterator[CueClash]:
        """Doing just what somebody else has done is no clash, unless words would then stand twice."""
        based_on = {each.key: each.rev for each in self._save.removed} | {
            each.key: each.rev for each in self._save.cues if each.key is not None and each.rev is not None
        }
        stale = {key for key, rev in based_on.items() if self.revisions[key] != rev}
        stale |= {key for key in self._last.keys() - based_on.keys() if self.revisions[key] > self._seen}
        drawn_on = {cue.key for each in self.wanted if not self.is_as_stored(each) for cue in each.sources}
        for key in based_on:
            is_gone = key not in self.current and key not in drawn_on
            if not is_gone and self.value(self._last[key].text) is None:
                yield CueClash(key, None, "withheld", _CLASHES["withheld"])
            elif key in stale and (key in drawn_on or self.current.get(key) in self.removed):
                reason: Reason = "changed" if key in self.current else "removed"
                yield CueClash(key, None, reason, _CLASHES[reason])
        for each in self.wanted:
            others = [cue for cue in each.sources if cue.key not in based_on]
            if any(self.value(cue.text) is None for cue in others):
                yield each.clash("withheld")
            elif any(cue.key in stale for cue in others) and not self.is_as_stored(each):
                yield each.clash("changed")

    def word_times(self) -> dict[int, list[TimedWord]]:
        """By key. Cues that have exchanged words are compared together, so that a repeated word finds its own time."""
        found: dict[int, list[TimedWord]] = {}
        places = {key: place for place, key in enumerate(self.current)}
        for group in self._groups():
            sources = {cue.key: cue for each in group for cue in each.sources}
            # Undoing a join brings a cue back whose words are still in the other.
            live = [cue for cue in sources.values() if cue.key in places] or list(sources.values())
            live.sort(key=lambda cue: places.get(cue.key, cue.start_ms))
            before = [(self.value(cue.text) or "", word_times.read(self.value(cue.timing) or "")) for cue in live]
            times = carried(before, [each.text for each in group])
            found |= {each.shape.key: words for each, words in zip(group, times, strict=True)}
        return found

    def _groups(self) -> list[list[Wanted]]:
        leaders: dict[int, int] = {}

        def leader(key: int) -> int:
            while (above := leaders.setdefault(key, key)) != key:
                leaders[key], key = leaders[above], above
            return key

        for each in self.wanted:
            for cue in each.sources:
                leaders[leader(cue.key)] = leader(each.shape.key)
        groups = defaultdict[int, list[Wanted]](list)
        for each in self.wanted:
            groups[leader(each.shape.key)].append(each)
        return list(groups.values())

    def _latest_wordings(self) -> dict[int, Cue]:
        named: list[tuple[int | None, str, int]] = [
            (key, "cues", place) for place, each in enumerate(self._save.cues) for key in (each.key, *each.sources)
        ]
        named += [(each.key, "removed", place) for place, each in enumerate(self._save.removed)]
        found = {}
        for key, field, place in named:
            if key is None:
                continue
            if key not in self.revisions:
                raise malformed(_("This transcript never had a cue with the key {key}.", key=key), field, place)
            lost = self._recording.changes[self.revisions[key] - 1].lost
            found[key] = self.current.get(key) or next(cue for cue in lost if cue.key == key)
        return found

    def _wanted(self, place: int, key: int, speaker: Id | None) -> Wanted:
        edit, last, (start, end) = self._save.cues[place], self._last.get(key), self._recording.whole
        if edit.start_ms is not None and edit.end_ms is not None:
            is_kept = last is not None and (last.start_ms, last.end_ms) == (edit.start_ms, edit.end_ms)
            if edit.start_ms > edit.end_ms and not is_kept:
                raise malformed(_("A cue cannot end before it starts."), "cues", place, "end_ms")
            if edit.end_ms > max(
                [end, *(self._last[each].end_ms for each in (key, *edit.sources) if each in self._last)]
            ):
                late = _("A cue cannot end after the recording, which lasts {seconds} seconds.", seconds=end / 1000)
                raise malformed(late, "cues", place, "end_ms")
            start, end = edit.start_ms, edit.end_ms
        if last and last.speaker and speaker and (person := self._gate.person(last.speaker)) and person.id == speaker:
            speaker = last.speaker
        timed = edit.start_ms is not None
        shape = Cue(start_ms=start, end_ms=end, text=WITHHELD, speaker=speaker, key=key, timed=timed)
        sources = [self._last[each] for each in dict.fromkeys([edit.key, *edit.sources]) if each is not None]
        return Wanted(edit, shape, self.current.get(key), sources)

    def _add_unnamed_sources(self) -> None:
        """A cue that takes another's time and some of its words comes from it, whether or not the sender says so."""
        moved = [each for each in self.wanted if not each.own or _times(each.own) != _times(each.shape)]
        givers = [(cue, "") for cue in self.removed] + [(each.own, each.text) for each in moved if each.own]
        near = defaultdict[int, list[tuple[Cue, set[str]]]](list)
        for cue, left in givers:
            given = set(bare_words(self.value(cue.text) or "")) - set(bare_words(left))
            for window in self._windows(cue):
                near[window].append((cue, given))
        for each in (each for each in moved if not each.edit.sources):
            taken = set(bare_words(each.text)) - set(bare_words(self.value(each.own.text if each.own else None) or ""))
            around = (giver for window in self._windows(each.shape) for giver in near.get(window, ()))
            found = {cue.key: cue for cue, given in around if given & taken and cue.overlaps(_times(each.shape))}
            each.sources.extend(cue for key, cue in found.items() if key != each.shape.key)

    def _windows(self, cue: Cue) -> range:
        end = min(cue.end_ms, self._recording.whole[1])
        return range(cue.start_ms // _WINDOW_MS, end // _WINDOW_MS + 1) if cue.timed else range(0)


def _times(cue: Cue) -> tuple[int, int]:
    return cue.start_ms, cue.end_ms
