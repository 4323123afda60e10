"""A move as a page tells it: what happened, and apart from that what was told."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from domain.input_types import Shown
from domain.play import narrator
from domain.play.history import Play, Step
from domain.text.wording import Nature, Prompt
from domain.values import WITHHELD, Id, Seat, Words, words_in
from projections.views.recordings import Attachment
from projections.views.replays import Board

Edit = tuple[Literal["equal", "delete", "insert"], str]


class Moment(NamedTuple):
    move: int
    sentences: list[str]
    text: Shown | None
    edits: list[Edit]
    """For a new wording of a sentence: the words kept, struck out and put in."""
    prompt: Prompt | None
    nature: Nature | None
    speakers: list[str]
    title: Shown | None
    """Of the entry that it registered."""
    item: Id | None
    """Its address in the Register, if the viewer finds it there."""
    tells: bool
    only_heard: bool
    """It was recorded, and nobody has written down its words yet."""
    corrected: bool
    """An archivist has since changed its words."""
    redrawn: bool
    """A corrected throw or draw has changed it."""
    recordings: list[Attachment]
    retracted: bool
    adjusted: bool


def is_only_heard(step: Step, attached: Sequence[Attachment]) -> bool:
    """A move that must have a text has a withheld one in its place."""
    is_unwritten = step.telling is not None and step.telling.text == WITHHELD
    return is_unwritten and any(each.move == step.move and each.audible for each in attached)


def moments(board: Board, steps: Sequence[Step]) -> list[Moment]:
    lens, play = board.lens, board.play
    lens.gate.fetch(words_in([play.corrected(step).events for step in steps]))
    attached = board.recordings({step.move for step in steps})

    def moment(step: Step) -> Moment:
        telling, entry = (now := play.corrected(step)).telling, now.registration
        text = lens.optional(telling.text if telling else entry.description.text if entry else None)
        title = lens.text(entry.description.title) if entry else None
        earlier = lens.optional(_earlier_wording(play, step))
        item = telling.id(play.evening.id, step.move) if telling else entry.entry if entry else None
        seats = worded_by(play, step) if telling else (entry.seat,) if entry else ()
        stands = play.stands(step.move) or lens.gate.viewer.sees("archivists")
        return Moment(
            move=step.move,
            sentences=narrator.tell(step, lens, quotes=False),
            text=text,
            edits=edits(earlier, text) if isinstance(earlier, str) and isinstance(text, str) else [],
            prompt=play.game.prompts[telling.prompt] if telling else None,
            nature=telling.nature if telling else entry.description.nature if entry else None,
            speakers=[lens.names[seat] for seat in dict.fromkeys(seats) if seat is not None],
            title=title,
            item=item if play.stands(step.move) and isinstance(title or text, str) else None,
            tells=telling is not None,
            only_heard=stands and is_only_heard(now, attached),
            corrected=isinstance(text, str) and play.is_corrected(step),
            redrawn=step.move in play.redrawn,
            recordings=[each for each in attached if each.move == step.move and stands],
            retracted=not play.counts(step.move),
            adjusted=narrator.departs_from_rules(step),
        )

    return [moment(step) for step in steps]


def worded_by(play: Play, step: Step) -> Sequence[Seat]:
    """Who told it. For a blunting, who spoke the sentence, and then each who has blunted it up to this move."""
    assert step.telling
    if (first := step.telling.rewords) is None:
        return step.telling.seats
    spoken = play.steps[first].telling
    assert spoken
    return [*spoken.seats, *play.rewordings[step.move].blunters]


def _earlier_wording(play: Play, step: Step) -> Words | None:
    if step.telling is None or step.telling.rewords is None:
        return None
    told = play.corrected(play.steps[play.rewordings[step.move].earlier]).telling
    return told.text if told else None


def edits(before: str, after: str) -> list[Edit]:
    old, new = (re.findall(r"\w+|\W", text) for text in (before, after))
    found: list[Edit] = []
    struck = put = ""
    for change in Indel.opcodes(old, new):
        gone, come = "".join(old[change.src_start : change.src_end]), "".join(new[change.dest_start : change.dest_end])
        # A space that both wordings share does not split one change in two.
        if change.tag == "equal" and (gone.strip() or not (struck or put)):
            found += [("delete", struck), ("insert", put), ("equal", gone)]
            struck = put = ""
        else:
            struck, put = struck + gone, put + come
    last: list[Edit] = [("delete", struck), ("insert", put)]
    return [each for each in found + last if each[1]]
