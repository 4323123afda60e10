"""A transcript's cues, and the events that write them."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import JsonValue, StringConstraints

from domain.events import Event
from domain.privacy.levels import Level
from domain.values import Id, Value, Words

CueState = Literal["drafted", "amended", "checked"]
"""As a machine wrote it; changed by a person who has not yet vouched for it; typed or checked by a person."""
SpeechModel = Literal["tiny", "base", "small", "turbo"]
LanguageCode = Annotated[str, StringConstraints(pattern="^[a-z]{2,3}$")]


class Cue(Value):
    start_ms: int
    end_ms: int
    text: Words
    speaker: Id | None
    """None for a cue that any of the recording's speakers may have said."""
    key: int = 0
    """Its identity in the recording. It outlasts corrections, and no other cue is ever given it."""
    state: CueState = "checked"
    timed: bool = True
    """False for text that came with no times. It may be heard anywhere, so it spans the whole recording."""
    translation: Words | None = None
    timing: Words | None = None
    """Each word's time and confidence, as `word_times` writes them."""

    @property
    def checked(self) -> bool:
        return self.state == "checked"

    @property
    def values(self) -> tuple[Words, ...]:
        """They have the same speakers, and are closed and erased together."""
        return tuple(filter(None, (self.text, self.translation, self.timing)))

    def overlaps(self, stretch_ms: tuple[int, int]) -> bool:
        start, end = stretch_ms
        return self.start_ms == start or (self.start_ms < end and self.end_ms > start)


def _keyed(cue: JsonValue, key: JsonValue) -> JsonValue:
    """In version 1 a cue was known by its place."""
    if not isinstance(cue, dict):
        raise TypeError("not a cue")
    return cue | {"key": key}


class TranscriptSet(Event):
    """Replaces any earlier transcript. Its level and place are repeated, so that its cues can be indexed alone."""

    stored_as = "recording.transcript_set"
    version = 2
    cues: tuple[Cue, ...]
    speakers: tuple[Id, ...]
    """The recording's speakers from now on."""
    level: Level
    game: Id | None
    move: int | None
    entry: Id | None

    @classmethod
    def upcast(cls, data: dict[str, JsonValue], version: int) -> dict[str, JsonValue]:
        if not isinstance(cues := data["cues"], list):
            raise TypeError("not a list of cues")
        return data | {"cues": [_keyed(cue, place) for place, cue in enumerate(cues)]}


class CueCorrected(Event):
    stored_as = "recording.cue_corrected"
    version = 2
    index: int
    cue: Cue

    @classmethod
    def upcast(cls, data: dict[str, JsonValue], version: int) -> dict[str, JsonValue]:
        return data | {"cue": _keyed(data["cue"], data["index"])}


class TranscriptEdited(Event):
    """Only what has changed."""

    stored_as = "recording.transcript_edited"
    put: tuple[Cue, ...]
    """Each is new, or takes the place of the cue with its key."""
    places: tuple[int, ...]
    """Where each of them stands in the transcript afterwards, rising from 0."""
    removed: tuple[int, ...]
    """Keys."""
    origins: tuple[tuple[int, int], ...] = ()
    """For a split or a join: the key of a cue that is put, and that of another whose words it has taken."""
    save: Id | None = None
    """The editor's own id for it, by which it is known when it is sent again."""


class TranscriptDrafted(TranscriptEdited):
    stored_as = "recording.transcript_drafted"
    model: SpeechModel
    language: LanguageCode


class DraftsReleased(Event):
    """Whether the cues that nobody has checked may leave the association. A later draft takes it back."""

    stored_as = "recording.drafts_released"
    released: bool


class CuesHeldBack(Event):
    """They may be the words of somebody who was erased, so they stay with the archivists whatever else is opened."""

    stored_as = "recording.cues_held_back"
    words: tuple[Words, ...]


class WordingsShared(Event):
    """What a cue said before it was given to this speaker now follows their consent too."""

    stored_as = "recording.wordings_shared"
    words: tuple[Words, ...]
    speaker: Id


class SpeakersDoubted(Event):
    """Somebody may speak in it who is not among its speakers. As for anybody with no consent on record, the file and
    their cues stay within the association."""

    stored_as = "recording.speakers_doubted"
    cues: tuple[int, ...] | None
    """By their keys. None for all that name nobody, in any transcript."""

    def covers(self, cue: Cue) -> bool:
        return cue.speaker is None if self.cues is None else cue.key in self.cues

    def covering(self) -> Callable[[Cue], bool]:
        """As `covers`, for asking about a whole transcript."""
        keys = frozenset(self.cues or ())
        return self.covers if self.cues is None else lambda cue: cue.key in keys


class DoubtSettled(Event):
    stored_as = "recording.doubt_settled"


TRANSCRIPT_CHANGES = (TranscriptSet, CueCorrected, TranscriptEdited, TranscriptDrafted)
CUE_EVENTS = (*TRANSCRIPT_CHANGES, DraftsReleased, CuesHeldBack, WordingsShared, SpeakersDoubted, DoubtSettled)


def edit_between(before: Sequence[Cue], after: Sequence[Cue]) -> TranscriptEdited:
    """The cues that are unchanged must stand in the same order in both."""
    was, stays = {cue.key: cue for cue in before}, {cue.key for cue in after}
    changed = {place: cue for place, cue in enumerate(after) if was.get(cue.key) != cue}
    removed = tuple(key for key in was if key not in stays)
    return TranscriptEdited(put=tuple(changed.values()), places=tuple(changed), removed=removed)


def values_of(cues: Sequence[Cue]) -> list[Words]:
    return [words for cue in cues for words in cue.values]
