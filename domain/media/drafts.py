"""A machine's draft of a transcript: what was asked for, how far it has got, and which of its words have room."""

from collections.abc import Iterator, Sequence
from typing import Literal

from domain.events import Event
from domain.media.cues import Cue, LanguageCode, SpeechModel, TranscriptSet
from domain.media.stretches import Stretch, joined, within, without
from domain.media.transcripts import SpokenCue
from domain.values import Value

DEFAULT_LANGUAGE = "it"


class DraftAsked(Event):
    """It adds to a draft that is under way. With another model or language, that starts again."""

    stored_as = "recording.draft_asked"
    model: SpeechModel
    language: LanguageCode
    stretch_ms: Stretch
    purpose: Literal["words", "times"] = "words"
    """For a text that came with no times, what is heard serves only to find those."""
    may_open: bool = False
    """Such a text is as closed as any stretch is. An archivist has agreed that its times may open the rest of it."""


class DraftAdvanced(Event):
    """These times have been listened to, whether or not they gave words."""

    stored_as = "recording.draft_advanced"
    stretch_ms: Stretch


class DraftCancelled(Event):
    stored_as = "recording.draft_cancelled"


DRAFT_EVENTS = (DraftAsked, DraftAdvanced, DraftCancelled)


class Drafting(Value):
    """A recording's latest draft."""

    asked: DraftAsked | None = None
    asked_at: int = 0
    """The position in the stream at which it began."""
    number: int = 0
    """How many have begun."""
    wanted: tuple[Stretch, ...] = ()
    left: tuple[Stretch, ...] = ()
    cancelled: bool = False
    was_decided: bool = False
    """Whether one was asked for or given up since the recording, or its transcript, came."""

    def goes_on_with(self, asked: DraftAsked) -> bool:
        return bool(self.left) and self.asked is not None and asked.but(stretch_ms=self.asked.stretch_ms) == self.asked

    def left_ms(self, whole: Stretch) -> int:
        return _length(self.left, whole)

    def progress(self, whole: Stretch) -> float:
        return 1 - self.left_ms(whole) / max(1, _length(self.wanted, whole))

    def after(self, event: Event, position: int) -> "Drafting":
        match event:
            case DraftAsked() if self.goes_on_with(event):
                left = joined([*self.left, *without([event.stretch_ms], self.wanted)])
                return self.but(wanted=joined([*self.wanted, event.stretch_ms]), left=left)
            case DraftAsked():
                wanted = joined([*(self.wanted if self.left else ()), event.stretch_ms])
                begun = Drafting(asked=event, asked_at=position, number=self.number + 1, was_decided=True)
                return begun.but(wanted=wanted, left=wanted)
            case DraftAdvanced():
                return self.but(left=without(self.left, [event.stretch_ms]))
            case DraftCancelled():
                return self.but(left=(), cancelled=True, was_decided=True)
            # Whoever brings a whole transcript wants no machine's words in its pauses.
            case TranscriptSet():
                return self.but(left=(), cancelled=self.cancelled or bool(self.left), was_decided=False)
        return self


def _length(stretches: Sequence[Stretch], whole: Stretch) -> int:
    return sum(end - start for start, end in within(stretches, whole))


def lacks_times(cues: Sequence[Cue]) -> bool:
    return not all(cue.timed for cue in cues)


def is_machines(cue: Cue) -> bool:
    """Whether no person has put anything of their own into it."""
    return cue.state == "drafted" and cue.speaker is None and cue.translation is None


def fitted(heard: SpokenCue, free: Sequence[Stretch], erased: Sequence[Stretch]) -> Iterator[SpokenCue]:
    """Its words that lie in the free times, a cue for each run of them. None of them so much as touches an erasure."""
    clear = [word for word in heard.words if not any(word.start_ms < to and word.end_ms > at for at, to in erased)]
    for opens, closes in without(free, erased):
        words = [word for word in clear if opens <= (word.start_ms + word.end_ms) // 2 < closes]
        if not words:
            continue
        first, last = words[0], words[-1]
        is_first, is_last = first == heard.words[0], last == heard.words[-1]
        at, to = 0 if is_first else first.start, len(heard.text) if is_last else last.end
        start = max(opens, heard.start_ms if is_first else first.start_ms)
        end = min(closes, heard.end_ms if is_last else last.end_ms)
        moved = [
            word._replace(
                start=word.start - at,
                end=word.end - at,
                start_ms=max(start, word.start_ms),
                end_ms=min(end, word.end_ms),
            )
            for word in words
        ]
        yield SpokenCue(start, end, heard.text[at:to], words=moved, state="drafted")
