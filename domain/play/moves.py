"""The moves of every game, as they are typed."""

from typing import Literal

from domain.heritage import EntryFields
from domain.notation import Count, Moment, Name, Notation, Text


class Move(Notation):
    move: str
    at: Moment | None = None

    def outline(self) -> str:
        """What the move is, without any name, text or secret."""
        return self.move


class PlayerMove(Move):
    player: Name


class Register(EntryFields, PlayerMove):
    """Add a heritage to the Register, with this player as its keeper."""

    move: Literal["register"]


class End(Move):
    """The table stops early."""

    move: Literal["end"]


class Retract(Move):
    """Go back to the state after move `to`. Nothing leaves the log."""

    move: Literal["retract"]
    to: Count


class Adjust(PlayerMove):
    """The table departed from the rules. Each game adds `set`, with the fields of its own players."""

    move: Literal["adjust"]
    reason: Text


COMMON_MOVES: tuple[type[Move], ...] = (Register, End, Retract)
