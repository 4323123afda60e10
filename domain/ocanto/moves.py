"""OCAnto's set-up and moves, as they are typed."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from domain import limits
from domain.input_types import Count, Flag, Keyword, Name, OptionalText, Pips, Several, Text, Whole, between
from domain.ocanto.board import GOAL, Hold, HouseRules
from domain.play.moves import Adjust, NewValues, PlayerMove
from domain.play.set_up import Player, SetUp

Difficulty = Literal["easy", "medium", "hard"]
Outcome = Literal["passed", "failed"]


class OcantoSetUp(SetUp):
    game: Keyword[Literal["ocanto"]]
    rules: HouseRules = HouseRules()
    players: Annotated[list[Player], Field(min_length=2, max_length=limits.PLAYERS, fail_fast=True)]


class OcantoRoll(PlayerMove):
    """Throw the dice and move. In live play, leave `dice` out and the archive throws."""

    move: Literal["roll"]
    dice: Annotated[list[Pips], Field(min_length=1, max_length=2, fail_fast=True)] | None = None

    def outline(self) -> str:
        return f"roll {self.dice}"


class TrialDie(PlayerMove):
    """Throw the die that picks the prompt. In live play, leave `die` out and the archive throws."""

    move: Literal["trial_die"]
    die: Pips | None = None


def _plain(about: object) -> object:
    return about if isinstance(about, str) else None


class Trial(PlayerMove):
    """Attempt the trial that is due."""

    move: Literal["trial"]
    outcome: Keyword[Outcome]
    helper: Name | None = None
    donate: Flag = False
    text: OptionalText = None
    generated: Several[Text] = []  # noqa: RUF012
    about: Annotated[OptionalText, AfterValidator(_plain)] = None


class Wait(PlayerMove):
    """Stay in Prison for this turn."""

    move: Literal["wait"]


class Escape(PlayerMove):
    """Try to leave Prison by one hard trial, two medium or three easy."""

    move: Literal["escape"]
    level: Keyword[Difficulty]


class PawnValues(NewValues):
    square: Annotated[Whole, between(0, GOAL)] | None = None
    seeds: Count | None = None
    held: Keyword[Hold] | None = None

    @classmethod
    def nullable(cls) -> frozenset[str]:
        return frozenset({"held"})


class OcantoAdjust(Adjust):
    """The table departed from the rules: record a player's new values."""

    set: PawnValues


OcantoMove = OcantoRoll | TrialDie | Trial | Wait | Escape | OcantoAdjust
