"""A timed transcript, once it is read."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.media.cues import CueState
from domain.media.word_times import TimedWord
from domain.text.wording import Wording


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


class Transcript(NamedTuple):
    cues: Sequence[SpokenCue]
    warnings: Sequence[Wording] = ()
