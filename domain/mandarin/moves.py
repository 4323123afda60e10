"""Mandarin's set-up and moves, as they are typed."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from domain import limits
from domain.errors import Unfit
from domain.input_types import Count, Day, Keyword, Name, Notation, Pips, Several, Whole, between, clean_day, keyword
from domain.mandarin.board import ANIMALS, SQUARES, TILES, Animal
from domain.mandarin.signs import sign_of
from domain.play.moves import Adjust, Move, NewValues, PlayerMove
from domain.play.set_up import Player, SetUp
from domain.text.messages import Either, _

Face = Literal["up", "down"]


def _tile(given: object) -> str:
    tile = "".join(given.lower().split()) if isinstance(given, str) else ""
    if tile not in TILES:
        raise Unfit(_("must be {animals}, with * after it for the emperor's mark", animals=Either(ANIMALS)))
    return tile


GivenTile = Annotated[str, BeforeValidator(_tile)]


class MandarinRules(Notation):
    """Mandarin has no house rules."""


class SignedPlayer(Player):
    sign: Keyword[Animal] = Field(description="Or give `born`.")
    born: Day = Field(None, description="A date of birth, in place of `sign`. It is not stored.")

    @model_validator(mode="before")
    @classmethod
    def _sign_from_birth(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        # A form sends the field that was not filled in as a blank.
        has_sign = keyword(given.get("sign")) not in (None, "")
        try:
            born = clean_day(given.get("born"))
            sign = born and sign_of(born)
        except Unfit as error:
            raise Unfit(_("has a `born` that {cause}", cause=error.wording)) from None
        if born and has_sign:
            raise Unfit(_("gives both `sign` and `born`; one is enough"))
        if not born and not has_sign:
            raise Unfit(_("needs a `sign`, or a date of birth in `born`"))
        return given | {"sign": sign or given["sign"], "born": None}


class MandarinSetUp(SetUp):
    game: Keyword[Literal["mandarin"]]
    rules: MandarinRules | None = None
    players: Annotated[list[SignedPlayer], Field(min_length=2, max_length=6, fail_fast=True)]


class MandarinRoll(PlayerMove):
    """Throw the die and move. In live play, leave `dice` out and the archive throws."""

    move: Literal["roll"]
    dice: Annotated[list[Pips], Field(min_length=1, max_length=1, fail_fast=True)] | None = None

    def outline(self) -> str:
        return f"roll {self.dice}"


class Take(PlayerMove):
    """Take one tile from a player whose pawn was just overtaken."""

    move: Literal["take"]
    from_: Annotated[Name, Field(alias="from")]
    tile: GivenTile


class Stay(PlayerMove):
    """After overtaking, let the square act instead of rolling again."""

    move: Literal["stay"]


class Draw(PlayerMove):
    """Let a tile fall from the pagoda. In live play, leave `tile` and `face` out and the archive draws."""

    move: Literal["draw"]
    tile: GivenTile | None = None
    face: Keyword[Face] | None = None

    @model_validator(mode="after")
    def _both_or_neither(self) -> Self:
        if (self.tile is None) != (self.face is None):
            raise Unfit(_("`tile` and `face` go together"))
        return self


class Keep(PlayerMove):
    """Keep all the tiles drawn in this turn."""

    move: Literal["keep"]


class Auction(Move):
    """Sell the drawn tiles as one lot. With no `buyer`, they go back to the pagoda."""

    move: Literal["auction"]
    buyer: Name | None = None
    price: Annotated[Whole, between(1, 10 * limits.COUNT)] | None = None

    @model_validator(mode="after")
    def _both_or_neither(self) -> Self:
        if (self.buyer is None) != (self.price is None):
            raise Unfit(_("`buyer` and `price` go together"))
        return self


class Sell(PlayerMove):
    """Return a tile to the pagoda, for yuan."""

    move: Literal["sell"]
    tile: GivenTile


class TraderValues(NewValues):
    square: Annotated[Whole, between(0, SQUARES - 1)] | None = None
    yuan: Count | None = None
    tiles: Several[GivenTile] | None = None


class MandarinAdjust(Adjust):
    """The table departed from the rules: record a player's new values."""

    set: TraderValues


MandarinMove = MandarinRoll | Take | Stay | Draw | Keep | Auction | Sell | MandarinAdjust
