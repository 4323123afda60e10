"""A correction of throws and draws, as it is typed: for each move, those of its fields that chance gave."""

from functools import partial
from typing import Annotated

from pydantic import Field, JsonValue, StringConstraints

from archive.register.draws import Amendment
from domain import limits
from domain.errors import Malformed
from domain.input_types import FAIL_FAST, Notation
from domain.play.moves import DRAWN_FIELDS, Move
from domain.text.messages import Either, _
from exchange.game_records import move_fields
from exchange.validation_errors import validated

MoveNumber = Annotated[str, StringConstraints(pattern="^(0|[1-9][0-9]{0,8})$")]


class DrawChanges(Notation):
    moves: Annotated[
        dict[MoveNumber, Annotated[dict[str, JsonValue], FAIL_FAST]], Field(max_length=limits.MOVES, fail_fast=True)
    ] = {}  # noqa: RUF012
    """By a move's number: `dice`, `die`, `generated`, `cards`, `results`, `tile` or `face`, as in that move."""

    def amendments(self) -> dict[int, Amendment]:
        return {int(number): partial(_amended, int(number), given) for number, given in self.moves.items()}


def _amended(number: int, given: dict[str, JsonValue], move: Move) -> Move:
    own = [name for name in DRAWN_FIELDS if name in type(move).model_fields]
    if not own:
        raise Malformed(_("Nothing was thrown or drawn for move {move}.", move=number))
    if not given.keys() <= set(own):
        fields = Either(f"`{name}`" for name in own)
        raise Malformed(_("Of move {move}, only {fields} can be corrected here.", move=number, fields=fields))
    return validated(type(move), move_fields(move) | given, move=number)
