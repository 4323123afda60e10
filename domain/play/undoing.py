"""Which move a seat may take back."""

from domain.play.events import Adjusted
from domain.play.history import Play, Step
from domain.values import Seat


def mover_of(step: Step) -> Seat | None:
    """None for the set-up, a correction, and what the table does as a whole."""
    if step.teller is not None:
        return step.teller
    return None if isinstance(first := step.events[0], Adjusted) else getattr(first, "seat", None)


def undoes_own_move(play: Play, seat: Seat, to: int) -> bool:
    """Whether going back to move `to` takes away the last move and no other, and that move is this seat's."""
    *before, last = play.line()
    return mover_of(last) == seat and to <= play.move and play.line(to)[-1].move == before[-1].move
