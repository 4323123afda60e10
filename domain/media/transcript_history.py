"""A transcript's versions, and a passage's. Version N of a transcript is what its first N changes leave."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from domain.events import Event
from domain.media.cues import Cue, CueCorrected, TranscriptEdited, TranscriptSet
from domain.media.recordings import Recording
from domain.media.transcript_changes import edited


def cues_after(changes: Sequence[Event]) -> tuple[Cue, ...]:
    cues: Sequence[Cue] = ()
    edits: list[TranscriptEdited] = []
    for change in changes:
        match change:
            case TranscriptSet():
                cues, edits = change.cues, []
            case CueCorrected():
                edits.append(TranscriptEdited(put=(change.cue,), places=(change.index,), removed=()))
            case TranscriptEdited():
                edits.append(change)
    return edited(cues, edits)[0]


def wordings_of(recording: Recording, key: int) -> list[list[tuple[int, Cue]]]:
    """A passage's versions. Each lists the forms of its cue under one text, with the transcript's versions."""
    numbered = enumerate(recording.changes, 1)
    forms = ((version, cue) for version, change in numbered for cue in change.put if cue.key == key)
    return [list(run) for _text, run in groupby(forms, lambda form: form[1].text)]


def passage_versions(recording: Recording) -> dict[int, int]:
    """By key, how many `wordings_of` gives."""
    forms = sorted((cue for change in recording.changes for cue in change.put), key=attrgetter("key"))
    return {key: len(list(groupby(cue.text for cue in own))) for key, own in groupby(forms, attrgetter("key"))}
