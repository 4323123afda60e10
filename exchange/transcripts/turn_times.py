"""A start and an end for each turn of a transcript that gives only some."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.media.transcripts import SpokenCue
from domain.text.messages import _
from domain.text.wording import Wording
from exchange.transcripts.builder import Draft

ESTIMATED_END = _("A turn has no end, and was given one by its number of words")
_WORD_MS = 600
"""Slow speech, so that an estimated end is seldom early."""


class TypedTurn(NamedTuple):
    place: Wording
    start: int | None
    end: int | None
    text: str
    speaker: str | None = None
    doubtful: bool = False
    translation: str = ""
    drafted: bool = False

    def between(self, start: int, end: int) -> SpokenCue:
        cue = SpokenCue(start, end, self.text, self.speaker, self.doubtful, translation=self.translation or None)
        return cue._replace(state="drafted") if self.drafted else cue


def time_to_say(text: str) -> int:
    return max(2000, _WORD_MS * len(text.split()))


def add_turns(turns: Sequence[TypedTurn], draft: Draft) -> None:
    """The turns between two timecodes each get that whole stretch.

    Closing or erasing a cue silences its time. A guess at where one voice ends would leave some of it to be heard.
    """
    if turns and all(turn.start is None and turn.end is None for turn in turns):
        for turn in turns:
            draft.add(turn.place, turn.between(0, 0)._replace(timed=False))
        return
    known = 0
    stretch: list[TypedTurn] = []
    for turn, following in zip(turns, [*turns[1:], None], strict=False):
        stretch.append(turn)
        if turn.end is None and following and following.start is None:
            continue
        first = stretch[0]
        start = known if first.start is None else first.start
        end = following.start if turn.end is None and following else turn.end
        if end is not None and end < start and (turn.end is None or turn.start is None):
            place = following.place if following and turn.end is None else turn.place
            draft.warn(place, _("The times restart or go back, and the cues were put in order of time"))
            known, end = end, None
        if end is None:
            draft.warn(turn.place, ESTIMATED_END)
            end = start + sum(time_to_say(each.text) for each in stretch)
        else:
            known = end
        if end == start and turn.end is None:
            end += 1000
        for each in stretch:
            if each.start is None and (each.end is None or len(stretch) > 1):
                draft.warn(each.place, _("A turn has no time of its own, so its time is approximate"))
            draft.add(each.place, each.between(start, end))
        stretch = []
