"""A transcript's past: what each version changed, and which earlier wordings a cue comes from."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.media.cues import Cue, TranscriptEdited
from domain.privacy.levels import Level, strictest
from domain.values import Id

_FEW = 8


class Change(NamedTuple):
    """One version. The first is version 1."""

    put: tuple[Cue, ...]
    lost: tuple[Cue, ...]
    """Those that it removed or took the place of."""
    origins: tuple[tuple[int, int], ...] = ()
    save: Id | None = None
    """These two as in `TranscriptEdited`."""


def edited(cues: Sequence[Cue], edits: Sequence[TranscriptEdited]) -> tuple[tuple[Cue, ...], list[Change]]:
    """Thousands of small edits in a row do not each go through the whole transcript."""
    by_key = {cue.key: cue for cue in cues}
    order, changes = list(by_key), []
    for edit in edits:
        put = {cue.key: cue for cue in edit.put}
        going = {key: by_key.pop(key) for key in (*put, *edit.removed) if key in by_key}
        if edit.removed or any(order[at : at + 1] != [key] for at, key in zip(edit.places, put, strict=True)):
            if len(going) > _FEW:
                order = [key for key in order if key not in going]
            else:
                for key in going:
                    order.remove(key)
            for place, key in zip(edit.places, put, strict=True):
                order.insert(place, key)
        by_key |= put
        changes.append(Change(edit.put, tuple(going.values()), edit.origins, edit.save))
    return tuple(map(by_key.__getitem__, order)), changes


def revisions(changes: Sequence[Change], after: int = 0) -> dict[int, int]:
    """By key, the version that last wrote or removed each cue, of those that are later than `after`."""
    numbered = enumerate(changes[after:], after + 1)
    return {cue.key: version for version, change in numbered for cue in change.put + change.lost}


def forebears(changes: Sequence[Change], heirs: Mapping[int, Level]) -> Iterator[tuple[Cue, Level]]:
    """The earlier wordings of the cues with these keys, and of any that they were split from or joined with, the
    latest first. Each comes with the strictest level among its heirs."""
    levels = dict(heirs)
    for change in reversed(changes):
        if change.origins:
            for source, level in [(source, levels[heir]) for heir, source in change.origins if heir in levels]:
                levels[source] = strictest(level, levels.get(source, level))
        for cue in change.lost:
            if cue.key in levels:
                yield cue, levels[cue.key]
