"""A timed transcript, once it is read."""

from collections.abc import Sequence
from itertools import accumulate, islice
from operator import itemgetter
from typing import NamedTuple, Protocol, TypeVar

from domain.media.chapter_fields import ChapterFields
from domain.media.cues import CueState
from domain.media.word_times import TimedWord
from domain.old_tuples import released_up_to
from domain.text.messages import _
from domain.text.wording import Wording

UNTIMED = _("The text has no times. It can be searched at once, and be timed against the recording afterwards.")


@released_up_to("speaker")
class SpokenCue(NamedTuple):
    start_ms: int
    end_ms: int
    text: str
    speaker: str | None = None
    """A name, as the file gives it."""
    doubtful: bool = False
    """Whether its words hold a label that may be a speaker's."""
    words: Sequence[TimedWord] = ()
    translation: str | None = None
    timed: bool = True
    """If not, its times mean nothing."""
    state: CueState = "checked"


@released_up_to("warnings")
class Transcript(NamedTuple):
    cues: Sequence[SpokenCue]
    warnings: Sequence[Wording] = ()
    chapters: Sequence[ChapterFields] = ()
    """The index that came with it. A file may have only that, and no cues."""


class _Line(Protocol):
    @property
    def start_ms(self) -> int: ...

    @property
    def timed(self) -> bool: ...


Line = TypeVar("Line", bound=_Line)


def in_order_of_time(lines: Sequence[Line]) -> list[Line]:
    """One that has no times stays behind the one above it."""
    starts = accumulate(lines, lambda above, line: line.start_ms if line.timed else above, initial=0)
    return [line for _, line in sorted(zip(islice(starts, 1, None), lines, strict=True), key=itemgetter(0))]
