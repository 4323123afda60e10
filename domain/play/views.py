"""The state of every game, as a viewer is shown it."""

from collections.abc import Sequence
from typing import TypedDict

from pydantic import BaseModel, ConfigDict

from domain.values import Status


class View(BaseModel):
    """An answer to a query. Every name and text in it has passed the gate."""

    model_config = ConfigDict(frozen=True, defer_build=True, json_schema_serialization_defaults_required=True)


class PlayerView(View):
    name: str

    def summary(self) -> str:
        """The player's own fields in a line, without those that hold nothing."""
        parts = []
        for field, value in self:
            if value is True:
                parts.append(field)
            elif field != "name" and value is not None and value is not False and value != []:
                parts.append(f"{field}: {', '.join(map(str, value)) if isinstance(value, list) else value}")
        return "; ".join(parts)


class OpenMoveView(View):
    move: str
    player: str | None
    """Who may make it; `null` for the table as a whole."""


class StateView(View):
    game: str
    move: int
    status: Status
    turn: str | None
    expects: list[str]
    winners: list[str]
    players: Sequence[PlayerView]
    open_moves: list[OpenMoveView]
    """The game's own moves that are open now, those that `expects` leaves out included."""


class Standing(TypedDict):
    """The fields that every game's view shares."""

    move: int
    status: Status
    turn: str | None
    expects: list[str]
    winners: list[str]
    open_moves: list[OpenMoveView]
