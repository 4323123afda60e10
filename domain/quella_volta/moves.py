"""Quella Volta's set-up and moves, as they are typed."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PlainSerializer, model_validator

from domain.errors import Unfit
from domain.input_types import Count, Flag, Keyword, Name, Notation, Several, Text, Whole, between, keyword
from domain.play.moves import Adjust, Move, NewValues, PlayerMove
from domain.play.set_up import NewElement, Player, SetUpInWorld
from domain.text.messages import _, by_reader
from domain.text.phrases import quoted
from domain.text.wording import Wording

Character = Literal["benin", "dieb", "duilar", "pagi"]
Action = Literal["plan", "relation", "introduce", "twist", "describe"]
HERO_NAMES: dict[Character, Wording] = {
    "benin": _("Benin, the dwarf"),
    "dieb": _("Dieb, the elf"),
    "duilar": _("Duilar, the human"),
    "pagi": _("Pagi, the halfling"),
}
CardNumber = Annotated[Whole, between(1, 20)]


class QuellaVoltaRules(Notation):
    """Stored whole in the game's first event, and so part of its storage contract."""

    objectives: Keyword[Literal["dealt", "table"]] = "dealt"


class HeroPlayer(Player):
    character: Keyword[Character]


class QuellaVoltaSetUp(SetUpInWorld):
    game: Keyword[Literal["quella_volta"]]
    rules: QuellaVoltaRules = QuellaVoltaRules()
    players: Annotated[list[HeroPlayer], Field(min_length=4, max_length=4, fail_fast=True)]

    @model_validator(mode="after")
    def _characters_differ(self) -> Self:
        chosen = [player.character for player in self.players]
        if twice := next((each for each in chosen if chosen.count(each) > 1), None):
            name = by_reader(plainly=HERO_NAMES[twice], in_notation=quoted(twice))
            raise Unfit(_("two players have the character {name}", name=name))
        return self


class Deal(Move):
    """Deal the secret objectives. In live play, leave `cards` out and the archive deals."""

    move: Literal["deal"]
    cards: Annotated[dict[str, Several[CardNumber]], Field(max_length=4, fail_fast=True)] | None = None


class Story(PlayerMove):
    """The First Player reads a Lost Story card."""

    move: Literal["story"]
    text: Text
    elements: Several[NewElement] = []  # noqa: RUF012


class Act(PlayerMove):
    """Add a sentence to the tale."""

    move: Literal["act"]
    action: Keyword[Action]
    text: Text
    mentions: Several[Name] = []  # noqa: RUF012
    raise_cost: Flag = False
    introduces: NewElement | None = None

    @model_validator(mode="after")
    def _introduces_when_it_should(self) -> Self:
        if self.action == "introduce" and self.introduces is None:
            raise Unfit(_("the action `introduce` needs `introduces`, with a `name` and a `kind`"))
        if self.action != "introduce" and self.introduces is not None:
            raise Unfit(_("`introduces` goes only with the action `introduce`"))
        return self


class Blunt(PlayerMove):
    """Change one thing in the open sentence."""

    move: Literal["blunt"]
    text: Text
    replace: Name | None = None
    with_: Annotated[Name | None, Field(alias="with")] = None
    introduces: NewElement | None = None

    @model_validator(mode="after")
    def _changes_one_thing(self) -> Self:
        if self.with_ and self.introduces:
            raise Unfit(_("a blunting changes one thing: give `with` or `introduces`, not both"))
        if self.replace and not (self.with_ or self.introduces):
            raise Unfit(_("`replace` needs `with` or `introduces`, to say what comes in"))
        return self


class Pass(PlayerMove):
    """Say no more in this round. Blunting stays open."""

    move: Literal["pass"]


ShownCard = Annotated[
    CardNumber | None,
    BeforeValidator(
        lambda given: None if keyword(given) == "unknown" else given,
        json_schema_input_type=Annotated[int, Field(ge=1, le=20)] | Literal["unknown"],
    ),
    PlainSerializer(lambda card: card or "unknown", return_type=int | Literal["unknown"]),
]
"""The notes of an evening from paper may not say."""


class Verdict(Notation):
    card: ShownCard
    met: Flag


class Score(Move):
    """Each player shows a card, and the table says whether it was met."""

    move: Literal["score"]
    results: Annotated[dict[str, Verdict], Field(max_length=4, fail_fast=True)]


class HeroValues(NewValues):
    sparks: Count | None = None
    grams: Count | None = None
    passed: Flag | None = None


class QuellaVoltaAdjust(Adjust):
    """The table departed from the rules: record a player's new values."""

    set: HeroValues


QuellaVoltaMove = Deal | Story | Act | Blunt | Pass | Score | QuellaVoltaAdjust
