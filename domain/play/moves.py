"""The moves of every game, as they are typed."""

from typing import Literal, Self

from pydantic import model_validator

from domain.errors import Unfit
from domain.input_types import Count, Moment, Name, Notation, Text
from domain.register.heritage import EntryFields
from domain.text.messages import _

DRAWN_FIELDS = ("dice", "die", "generated", "cards", "results", "tile", "face")
"""The fields that name what was thrown or drawn, in whichever game's moves."""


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


class NewValues(Notation):
    """What an `adjust` sets. Each game adds the fields of its own players."""

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.model_fields_set:
            raise Unfit(
                _("must give at least one of {fields}", fields=[f"`{name}`" for name in type(self).model_fields])
            )
        return self


class Adjust(PlayerMove):
    """The table departed from the rules. Each game adds `set`, with the fields of its own players."""

    move: Literal["adjust"]
    reason: Text


COMMON_MOVES: tuple[type[Move], ...] = (Register, End, Retract)
