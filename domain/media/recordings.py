"""Recordings and photographs, and the transcripts of recordings."""

from collections.abc import Iterable, Sequence

from domain.events import Event
from domain.media.descriptions import (
    DESCRIPTION_EVENTS,
    DocumentRead,
    FileNamed,
    RecordingDescribed,
    RecordingDescription,
    RecordingMoved,
)
from domain.media.stretches import Stretch, joined
from domain.media.types import MediaType
from domain.privacy.closing import Closures, StoryClosed, StoryReopened, WordsClosed, closures_after
from domain.privacy.levels import Level, LevelSet, Viewer
from domain.values import Id, Value, Words, replaced, words_in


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

    def overlaps(self, stretch_ms: tuple[int, int]) -> bool:
        start, end = stretch_ms
        return self.start_ms == start or (self.start_ms < end and self.end_ms > start)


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


class SpeakersSet(Event):
    stored_as = "recording.speakers_set"
    speakers: tuple[Id, ...]
    inherited: tuple[Id, ...] | None
    """Those of them who are there only as its entry's keepers. None once it has speakers of its own choosing."""
    words: tuple[Words, ...]
    """The file and the cues that name nobody, which are now theirs."""


class StretchErased(Event):
    """What was told between these times is erased, though the file still holds it."""

    stored_as = "recording.stretch_erased"
    stretch_ms: tuple[int, int]


class SpeakersDoubted(Event):
    """Somebody may speak in it who is not among its speakers. As for anybody with no consent on record, the file and
    their cues stay within the association."""

    stored_as = "recording.speakers_doubted"
    cues: tuple[int, ...] | None
    """By their places in the transcript. None for all that name nobody, in any transcript."""


class DoubtSettled(Event):
    stored_as = "recording.doubt_settled"


RECORDING_EVENTS = (
    RecordingAdded,
    RecordingAttached,
    TranscriptSet,
    CueCorrected,
    SpeakersSet,
    StretchErased,
    SpeakersDoubted,
    DoubtSettled,
    *DESCRIPTION_EVENTS,
)


class Recording(Value):
    id: Id
    added: RecordingAdded
    file: Words
    media_type: MediaType
    size: int
    """These three change when a stretch is cut out of the original."""
    entry: Id | None
    speakers: tuple[Id, ...]
    level: Level
    cues: tuple[Cue, ...] = ()
    superseded: tuple[Words, ...] = ()
    """Texts that a correction or a new transcript replaced."""
    inherited: tuple[Id, ...] | None = None
    """As in `SpeakersSet`."""
    unattributed: tuple[Words, ...] = ()
    """The texts, current or replaced, of the cues that name nobody."""
    erased_stretches: tuple[tuple[int, int], ...] = ()
    closures: Closures = ()
    said_to_hold_nobody: bool = False
    doubt: SpeakersDoubted | None = None
    descriptions: tuple[RecordingDescription, ...] = ()
    """The oldest first."""
    file_name: Words | None = None
    document_text: Words | None = None

    @property
    def description(self) -> RecordingDescription:
        return self.descriptions[-1] if self.descriptions else RecordingDescription()

    def silenced_for(self, viewer: Viewer) -> tuple[Stretch, ...]:
        """What this viewer may not hear, even if the gate gives them the file."""
        told = (each.stretch_ms for each in self.closures if each.stretch_ms)
        return () if viewer.sees("archivists") else joined([*self.erased_stretches, *told])

    @property
    def doubted(self) -> set[Words]:
        """The values that a doubt keeps within the association."""
        if self.doubt is None:
            return set()
        unnamed = (index for index, cue in enumerate(self.cues) if cue.speaker is None)
        places = unnamed if self.doubt.cues is None else self.doubt.cues
        return {self.file, *(self.cues[index].text for index in places)}

    @property
    def is_uncovered(self) -> bool:
        """Whether it may hold a voice or a face that no consent covers."""
        return not (self.speakers or self.said_to_hold_nobody)

    def narrator_closes(self, cue: Cue) -> bool:
        return any(
            cue.overlaps(each.stretch_ms)
            if each.stretch_ms
            else each.story != self.id or cue.speaker in (None, *each.people)
            for each in self.closures
        )

    def closes(self, cue: Cue) -> bool:
        """A new transcript must not bring back what was erased, or open what was closed."""
        return self.narrator_closes(cue) or any(map(cue.overlaps, self.erased_stretches))

    @property
    def texts(self) -> list[Words]:
        return [self.file, *(cue.text for cue in self.cues), *self.superseded, *self.about]

    @property
    def about(self) -> list[Words]:
        """Every description's texts, the file's name and a document's text."""
        return list(dict.fromkeys(words_in((self.descriptions, self.file_name, self.document_text))))

    def after(self, event: Event) -> "Recording":
        match event:
            case LevelSet():
                return self.but(level=event.level)
            case TranscriptSet():
                superseded = (*self.superseded, *(cue.text for cue in self.cues))
                return self._with(event.cues).but(cues=event.cues, speakers=event.speakers, superseded=superseded)
            case CueCorrected(index=index):
                superseded = (*self.superseded, self.cues[index].text)
                return self._with([event.cue]).but(cues=replaced(self.cues, index, event.cue), superseded=superseded)
            case SpeakersSet():
                nobody = not event.speakers and event.inherited is None
                return self.but(speakers=event.speakers, inherited=event.inherited, said_to_hold_nobody=nobody)
            case SpeakersDoubted():
                return self.but(doubt=event)
            case DoubtSettled():
                return self.but(doubt=None)
            case StretchErased():
                return self.but(erased_stretches=(*self.erased_stretches, event.stretch_ms))
            case RecordingDescribed():
                return self.but(descriptions=(*self.descriptions, event.description))
            case FileNamed():
                return self.but(file_name=event.name)
            case RecordingMoved():
                return self.but(entry=event.entry)
            case DocumentRead():
                return self.but(document_text=event.text)
            case WordsClosed() | StoryClosed() | StoryReopened():
                return self.but(closures=closures_after(self.closures, event))
        raise TypeError(f"{event.stored_as} does not belong in a recording's stream")

    def _with(self, cues: Sequence[Cue]) -> "Recording":
        voices = {cue.speaker for cue in cues}
        return self.but(
            inherited=self.inherited and tuple(each for each in self.inherited if each not in voices),
            unattributed=(*self.unattributed, *(cue.text for cue in cues if cue.speaker is None)),
        )


def recording_from(identifier: Id, events: Iterable[Event]) -> Recording:
    added, *later = events
    assert isinstance(added, RecordingAdded)
    inherited = added.speakers if added.entry and not added.named_speakers else None
    at_first = added.model_dump(include={"file", "media_type", "size", "entry", "speakers", "level"})
    recording = Recording(id=identifier, added=added, inherited=inherited, **at_first)
    for event in later:
        recording = recording.after(event)
    return recording
