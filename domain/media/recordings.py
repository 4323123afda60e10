"""Recordings and photographs, and the transcripts of recordings."""

from collections.abc import Iterable

from domain.events import Event
from domain.media.types import MediaType
from domain.privacy.levels import Level, LevelSet
from domain.values import Id, Value, Words, replaced


class RecordingAdded(Event):
    stored_as = "recording.added"
    file: Words
    """The file's SHA-256, in the vault: in the open it would go on identifying an erased recording."""
    media_type: MediaType
    size: int
    duration_ms: int | None
    speakers: tuple[Id, ...]
    named_speakers: tuple[Id, ...]
    """Those of them whom the recorder picked one by one, and whom a transcript's names therefore mean."""
    level: Level
    game: Id | None
    move: int | None
    entry: Id | None


class RecordingAttached(Event):
    """Stands in the stream of a game or an entry. With a move it belongs to a telling, perhaps as a stretch."""

    stored_as = "recording.attached"
    recording: Id
    move: int | None = None
    stretch_ms: tuple[int, int] | None = None


class Cue(Value):
    start_ms: int
    end_ms: int
    text: Words
    speaker: Id | None
    """None for a cue that any of the recording's speakers may have said."""


class TranscriptSet(Event):
    """Replaces any earlier transcript. Its level and place are repeated, so that its cues can be indexed alone."""

    stored_as = "recording.transcript_set"
    cues: tuple[Cue, ...]
    speakers: tuple[Id, ...]
    """The recording's speakers from now on."""
    level: Level
    game: Id | None
    move: int | None
    entry: Id | None


class CueCorrected(Event):
    stored_as = "recording.cue_corrected"
    index: int
    cue: Cue


RECORDING_EVENTS = (RecordingAdded, RecordingAttached, TranscriptSet, CueCorrected)


class Recording(Value):
    id: Id
    added: RecordingAdded
    speakers: tuple[Id, ...]
    level: Level
    cues: tuple[Cue, ...] = ()
    superseded: tuple[Words, ...] = ()
    """Texts that a correction or a new transcript replaced."""

    @property
    def texts(self) -> list[Words]:
        return [self.added.file, *(cue.text for cue in self.cues), *self.superseded]

    def after(self, event: Event) -> "Recording":
        match event:
            case LevelSet():
                return self.but(level=event.level)
            case TranscriptSet():
                superseded = (*self.superseded, *(cue.text for cue in self.cues))
                return self.but(cues=event.cues, speakers=event.speakers, superseded=superseded)
            case CueCorrected(index=index):
                superseded = (*self.superseded, self.cues[index].text)
                return self.but(cues=replaced(self.cues, index, event.cue), superseded=superseded)
        raise TypeError(f"{event.stored_as} does not belong in a recording's stream")


def recording_from(identifier: Id, events: Iterable[Event]) -> Recording:
    added, *later = events
    assert isinstance(added, RecordingAdded)
    recording = Recording(id=identifier, added=added, speakers=added.speakers, level=added.level)
    for event in later:
        recording = recording.after(event)
    return recording
