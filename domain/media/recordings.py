"""A recording, a photograph or a document, as its events leave it."""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from itertools import groupby
from typing import cast
from uuid import UUID, uuid5

from domain.events import Event
from domain.media.chapters import ChaptersChanged, Index
from domain.media.cues import (
    CUE_EVENTS,
    CuesHeldBack,
    DoubtSettled,
    DraftsReleased,
    SpeakersDoubted,
    TranscriptDrafted,
    TranscriptEdited,
    WordingsShared,
    values_of,
)
from domain.media.cues import Cue as Cue
from domain.media.cues import CueCorrected as CueCorrected
from domain.media.cues import TranscriptSet as TranscriptSet
from domain.media.descriptions import (
    DESCRIPTION_EVENTS,
    DocumentRead,
    FileNamed,
    RecordingDescribed,
    RecordingDescription,
    RecordingMoved,
)
from domain.media.drafts import DraftAdvanced, DraftAsked, DraftCancelled
from domain.media.stretches import (
    STRETCH_EVENTS,
    Clip,
    CutConfirmed,
    OriginalReplaced,
    Stretch,
    Stretches,
    joined,
    without,
)
from domain.media.stretches import StretchErased as StretchErased
from domain.media.transcribers import TRANSCRIBER_EVENTS, TranscriberAssigned, TranscriberDismissed
from domain.media.transcript_changes import Change, edited, forebears
from domain.media.types import MediaType
from domain.privacy.closing import Closures, StoryClosed, StoryReopened, WordsClosed, closures_after
from domain.privacy.levels import Level, LevelSet, Viewer
from domain.values import WITHHELD, Id, Value, Words, replaced, words_in

_JOINABLE = ("audio/ogg", "video/ogg", "audio/flac", "audio/webm", "video/webm")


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


class SpeakersSet(Event):
    stored_as = "recording.speakers_set"
    speakers: tuple[Id, ...]
    inherited: tuple[Id, ...] | None
    """Those of them who are there only as its entry's keepers. None once it has speakers of its own choosing."""
    words: tuple[Words, ...]
    """The file and the cues that name nobody, which are now theirs."""


RECORDING_EVENTS = (
    RecordingAdded,
    RecordingAttached,
    SpeakersSet,
    ChaptersChanged,
    *CUE_EVENTS,
    *TRANSCRIBER_EVENTS,
    *DESCRIPTION_EVENTS,
    *STRETCH_EVENTS,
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
    replaced_cues: tuple[Cue, ...] = ()
    """By a correction or a new transcript. One that was only retimed or checked shares its text with a current cue."""
    next_key: int = 0
    changes: tuple[Change, ...] = ()
    """One for each event that has changed its cues."""
    transcribers: tuple[Id, ...] = ()
    """The accounts to which it is given."""
    drafts_released: bool = False
    inherited: tuple[Id, ...] | None = None
    """As in `SpeakersSet`."""
    unattributed: tuple[Words, ...] = ()
    """The values, current or replaced, of the cues that name nobody."""
    erased_stretches: tuple[Stretch, ...] = ()
    """All that ever were, cut out or not."""
    held_back: frozenset[Words] = frozenset()
    """Cues and chapters that may bring back what was erased. Each is for archivists until one of them corrects it."""
    stretches: Stretches = Stretches()
    index: Index = Index()
    closures: Closures = ()
    said_to_hold_nobody: bool = False
    doubt: SpeakersDoubted | None = None
    descriptions: tuple[RecordingDescription, ...] = ()
    """The oldest first."""
    file_name: Words | None = None
    document_text: Words | None = None
    was_read: bool = False
    """Whether a document's text has been looked for with success. It may have had none."""

    @property
    def description(self) -> RecordingDescription:
        return self.descriptions[-1] if self.descriptions else RecordingDescription()

    @property
    def superseded(self) -> tuple[Words, ...]:
        current = set(values_of(self.cues))
        return tuple(each for each in dict.fromkeys(values_of(self.replaced_cues)) if each not in current)

    @property
    def transcript_version(self) -> int:
        return len(self.changes)

    def earlier(self, keys: Iterable[int]) -> list[Cue]:
        """What the cues with these keys were before, through every split and join."""
        return [cue for cue, _level in forebears(self.changes, dict.fromkeys(keys, "public"))]

    def behind(self, keys: Collection[int]) -> list[Cue]:
        """The same, and all that was removed at their times, as with an earlier draft or transcript."""
        own, present = self.earlier(keys), {cue.key for cue in self.cues}
        times = joined((cue.start_ms, max(cue.end_ms, cue.start_ms + 1)) for cue in (*own, *self.cues_among(keys)))
        return own + [cue for cue in self.replaced_cues if cue.key not in present and any(map(cue.overlaps, times))]

    def passage_id(self, cue: Cue) -> Id:
        return passage_id(self.id, cue.key)

    @property
    def whole(self) -> Stretch:
        return 0, self.added.duration_ms or 0

    @property
    def waiting(self) -> list[Stretch]:
        """The erased stretches that can still be heard in the original, until an archivist confirms their times."""
        return self.stretches.waiting(self.whole[1])

    def closed_stretches(self, narrator: Collection[Id] = ()) -> list[tuple[Stretch, Level]]:
        """By archivists, by narrators, and with their tellings. On their own page, a narrator's own do not count."""
        theirs = (each.stretch_ms for each in self.closures if set(each.people).isdisjoint(narrator))
        closed: list[tuple[Stretch, Level]] = [(each, "archivists") for each in theirs if each]
        closed += [(each.stretch_ms, each.level) for each in self.stretches.withheld if not narrator]
        return closed + [(each.stretch_ms, each.level) for each in self.stretches.closed]

    def silenced_for(self, viewer: Viewer, narrator: Collection[Id] = ()) -> tuple[Stretch, ...]:
        """What this viewer may not hear, even if the gate gives them the file. On a narrator's page, give their ids."""
        closed = (stretch for stretch, level in self.closed_stretches(narrator) if not viewer.sees(level))
        erased = () if viewer.sees("archivists") else self.waiting
        silenced = without([*closed, *erased, *self.stretches.to_cut], self.stretches.cut)
        heard = [each for each in silenced if each[0] < self.whole[1]]
        if self.media_type in _JOINABLE and not viewer.sees("archivists"):
            # Release 0.1.0 gave files that were joined end to end the length of their first part.
            late = [each for each in (*silenced, *self.stretches.erased) if each[0] >= self.whole[1]]
            heard += without(late, self.stretches.cut)
        return joined(heard)

    @property
    def has_closed_parts(self) -> bool:
        return bool(self.erased_stretches or self.closed_stretches())

    @property
    def doubted(self) -> set[Words]:
        """The values that a doubt keeps within the association."""
        if self.doubt is None:
            return set()
        return {self.file, *values_of(list(filter(self.doubt.covering(), self.cues)))}

    @property
    def is_uncovered(self) -> bool:
        """Whether it may hold a voice or a face that no consent covers."""
        return not (self.speakers or self.said_to_hold_nobody)

    def doubts(self, clip: Clip) -> bool:
        """Whether a line in it has a doubtful label. Whoever confirmed the clip has ruled out any vaguer doubt."""
        keys = set((self.doubt and self.doubt.cues) or ())
        return any(cue.key in keys and cue.overlaps(clip.stretch_ms) for cue in self.cues)

    def cues_among(self, keys: Collection[int] | None) -> Iterable[Cue]:
        return self.cues if keys is None else (cue for cue in self.cues if cue.key in keys)

    @property
    def texts(self) -> list[Words]:
        voices = (clip.voice for clip in self.stretches.clips)
        return [self.file, *values_of(self.cues), *self.superseded, *self.about, *voices]

    @property
    def about(self) -> list[Words]:
        """The texts of every description and chapter, the file's name and a document's text."""
        return list(dict.fromkeys(words_in((self.descriptions, self.index, self.file_name, self.document_text))))

    @property
    def said(self) -> list[Words]:
        """What its description and its index say now, and a document's text."""
        return words_in((self.description, self.index.chapters, self.document_text))

    @property
    def replaced(self) -> list[Words]:
        """The wordings of its earlier descriptions."""
        now = self.description.texts()
        return list(dict.fromkeys(each for each in words_in(self.descriptions) if each not in now))

    def after(self, event: Event) -> "Recording":
        match event:
            case LevelSet():
                return self.but(level=event.level)
            case TranscriptSet():
                now = self._changed(event.cues, [Change(event.cues, self.cues)])
                released = self.drafts_released and all(cue.checked for cue in event.cues)
                now = now.but(speakers=event.speakers, drafts_released=released)
                return now._holding_back(event.cues, self.erased_stretches)
            case CueCorrected(index=index):
                change = Change((event.cue,), (self.cues[index],))
                return self._changed(replaced(self.cues, index, event.cue), [change])
            case TranscriptEdited():
                return self._edited([event])
            case TranscriberAssigned():
                return self.but(transcribers=(*self.transcribers, event.account))
            case TranscriberDismissed():
                return self.but(transcribers=tuple(each for each in self.transcribers if each != event.account))
            case DraftsReleased():
                return self.but(drafts_released=event.released)
            case DraftAsked() | DraftAdvanced() | DraftCancelled() | WordingsShared():
                return self
            case CuesHeldBack():
                return self.but(held_back=self.held_back.union(event.words))
            case SpeakersSet():
                nobody = not event.speakers and event.inherited is None
                return self.but(speakers=event.speakers, inherited=event.inherited, said_to_hold_nobody=nobody)
            case SpeakersDoubted():
                return self.but(doubt=event)
            case DoubtSettled():
                return self.but(doubt=None)
            case StretchErased() | CutConfirmed():
                found = isinstance(event, CutConfirmed) and self._stands_for_an_untimed_cue(event.settles)
                others = (each for each in self.erased_stretches if not (found and each == self.whole))
                now = self.but(erased_stretches=(*others, event.stretch_ms), stretches=self.stretches.after(event))
                now = now.but(held_back=now.held_back.union(self.index.over([event.stretch_ms])))
                return now._holding_back(self.cues_lost_to(event), [event.stretch_ms])
            case OriginalReplaced():
                file = event.model_dump(include={"file", "media_type", "size"})
                return self.but(**file, stretches=self.stretches.after(event))
            case RecordingDescribed():
                return self.but(descriptions=(*self.descriptions, event.description))
            case ChaptersChanged():
                return self.but(index=self.index.after(event))
            case FileNamed():
                return self.but(file_name=event.name)
            case RecordingMoved():
                return self.but(entry=event.entry, inherited=None)
            case DocumentRead():
                return self.but(document_text=event.text, was_read=True)
            case WordsClosed() | StoryClosed() | StoryReopened():
                return self.but(closures=closures_after(self.closures, event))
        return self.but(stretches=self.stretches.after(event))

    def after_all(self, events: Iterable[Event]) -> "Recording":
        """As `after` for each in turn, but hours of saves cost little more than reading them."""
        recording, telling = self, (each for each in events if type(each) not in (WordsClosed, WordingsShared))
        for are_edits, run in groupby(telling, lambda each: type(each) in (TranscriptEdited, TranscriptDrafted)):
            if are_edits:
                recording = recording._edited(cast(list[TranscriptEdited], list(run)))
            else:
                recording = reduce(Recording.after, run, recording)
        return recording

    def cues_lost_to(self, erasure: StretchErased | CutConfirmed) -> list[Cue]:
        """A cue with no times may lie anywhere, so it goes with any stretch, but for that of another such cue."""
        cues = [cue for cue in self.cues if cue.overlaps(erasure.stretch_ms)]
        if isinstance(erasure, StretchErased):
            return [] if self._stands_for_an_untimed_cue(erasure.stretch_ms) else cues
        return [cue for cue in cues if cue.timed] if self._stands_for_an_untimed_cue(erasure.settles) else cues

    def _stands_for_an_untimed_cue(self, erased: Stretch | None) -> bool:
        """Erasing such a cue silences the whole, until an archivist has found where it is heard."""
        return erased == self.whole and not all(cue.timed for cue in self.cues)

    def _holding_back(self, cues: Sequence[Cue], erased: Sequence[Stretch]) -> "Recording":
        there = (cue.text for cue in cues if any(map(cue.overlaps, erased)))
        return self.but(held_back=self.held_back.union(there) - {WITHHELD}) if erased else self

    def _edited(self, edits: Sequence[TranscriptEdited]) -> "Recording":
        released = self.drafts_released and not any(isinstance(each, TranscriptDrafted) for each in edits)
        now = self._changed(*edited(self.cues, edits)).but(drafts_released=released)
        return now._holding_back([cue for each in edits for cue in each.put], self.erased_stretches)

    def _changed(self, cues: tuple[Cue, ...], changes: Sequence[Change]) -> "Recording":
        put = [cue for each in changes for cue in each.put]
        voices, nameless = {cue.speaker for cue in put}, values_of([cue for cue in put if cue.speaker is None])
        return self.but(
            cues=cues,
            replaced_cues=(*self.replaced_cues, *(cue for each in changes for cue in each.lost)),
            changes=(*self.changes, *changes),
            inherited=self.inherited and tuple(each for each in self.inherited if each not in voices),
            unattributed=tuple(dict.fromkeys([*self.unattributed, *nameless])) if nameless else self.unattributed,
            next_key=max([self.next_key, *(cue.key + 1 for cue in put)]),
        )


def passage_id(recording: Id, key: int) -> Id:
    """The same in every archive that holds it."""
    return str(uuid5(UUID(recording), str(key)))


def recording_from(identifier: Id, events: Iterable[Event]) -> Recording:
    added, *later = events
    assert isinstance(added, RecordingAdded)
    inherited = added.speakers if added.entry and not added.named_speakers else None
    at_first = added.model_dump(include={"file", "media_type", "size", "entry", "speakers", "level"})
    return Recording(id=identifier, added=added, inherited=inherited, **at_first).after_all(later)
