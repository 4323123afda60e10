"""Where each Blunting stands among the wordings of its sentence, found in one pass over a game."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from domain.register.heritage import Telling
from domain.values import Seat


class Rewording(NamedTuple):
    number: int
    """From 1. Those that had been retracted by then do not count."""
    earlier: int
    """The move whose wording it replaced."""
    blunters: tuple[Seat, ...]
    """Up to this one, each once."""
    authors: tuple[Seat, ...]
    """The speaker, and whoever has blunted it up to this move, also in one that was retracted."""


def rewordings_in(tellings: Iterable[Telling | None], retractions: Mapping[int, int]) -> dict[int, Rewording]:
    """Given what each move told, from move 0, and the move to which each retraction went back."""
    found: dict[int, Rewording] = {}
    authors: dict[int, tuple[Seat, ...]] = {}
    last_told: list[int] = []
    for move, told in enumerate(tellings):
        earlier = last_told[retractions.get(move, move - 1)] if move else 0
        last_told.append(move if told else earlier)
        if told and told.rewords is None:
            authors[move] = told.seats
        elif told and told.rewords is not None:
            authors[told.rewords] = ever = tuple(dict.fromkeys((*authors[told.rewords], *told.seats)))
            before = found.get(earlier, Rewording(0, 0, (), ()))
            blunters = tuple(dict.fromkeys((*before.blunters, *told.seats)))
            found[move] = Rewording(before.number + 1, earlier, blunters, ever)
    return found
