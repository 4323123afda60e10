"""Plays a record's moves through, without storing anything."""

from collections.abc import Iterable

from domain.play.clerk import Clerk, Deposit
from domain.play.history import Play
from domain.play.lens import Lens
from domain.play.moves import Move
from domain.play.referee import judge


def rehearse(play: Play, moves: Iterable[Move], deposit: Deposit, *, is_new: bool = False) -> Play:
    """The game after all the moves. Raises at the first one that is illegal."""
    lens = Lens(play, deposit.gate)
    clerk = Clerk(lens, deposit, live=False, is_new=is_new)
    for move in moves:
        lens.follow(lens.play.after([judge(move, clerk)]))
    return lens.play
