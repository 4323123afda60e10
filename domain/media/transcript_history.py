"""A transcript's versions: version N is what its first N changes leave."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from domain.events import Event
from domain.media.cues import Cue, CueCorrected, TranscriptEdited, TranscriptSet
from domain.media.recordings import Recording


def put_by(change: Event) -> tuple[Cue, ...]:
    if isinstance(change, TranscriptSet):
        return change.cues
    if isinstance(change, CueCorrected):
        return (change.cue,)
    assert isinstance(change, TranscriptEdited)
    return change.put


def takes_out(change: Event, key: int) -> bool:
    return isinstance(change, TranscriptSet) or (isinstance(change, TranscriptEdited) and key in change.removed)


def cues_after(changes: Sequence[Event]) -> list[Cue]:
    order, cues = list[int](), dict[int, Cue]()
    for change in changes:
        if isinstance(change, TranscriptSet):
            order = [cue.key for cue in change.cues]
        elif isinstance(change, TranscriptEdited):
            for key in {*change.removed, *(cue.key for cue in change.put)} & cues.keys():
                if key in order:
                    order.remove(key)
            for place, cue in zip(change.places, change.put, strict=True):
                order.insert(place, cue.key)
        cues.update((cue.key, cue) for cue in put_by(change))
    return [cues[key] for key in order]


def wordings_of(changes: Sequence[Event], key: int) -> Iterator[list[tuple[int, Cue]]]:
    """A passage's versions. Each lists the forms of its cue under one text, with the transcript's versions."""
    forms = ((version, cue) for version, each in enumerate(changes, 1) for cue in put_by(each) if cue.key == key)
    return (list(run) for _text, run in groupby(forms, lambda form: form[1].text))


def passage_versions(recording: Recording) -> dict[int, int]:
    """By key, the latest of the versions that `wordings_of` gives."""
    forms = sorted((*recording.replaced_cues, *recording.cues), key=attrgetter("key"))
    return {key: len(list(groupby(cue.text for cue in own))) for key, own in groupby(forms, attrgetter("key"))}
