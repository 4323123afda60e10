"""The board, the house rules that shape it, and where a roll leads."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import model_validator

from domain.errors import Unfit
from domain.input_types import Flag, Keyword, Notation, Whole, between
from domain.text.messages import _

START, GOAL = 0, 63
GEESE = frozenset({5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59})
HERITAGE = frozenset({8, 17, 22, 29, 38, 44, 56, 61})
STORYTELLER = 48
RULE_OF_NINE = {(3, 6): 29, (4, 5): 48}

Place = Literal["bridge", "poet", "inn", "well", "mother", "maze", "storyteller", "prison", "death", "heritage"]
Hold = Literal["inn", "well", "prison"]
Jump = Literal["bridge", "maze", "death"]
Cause = Literal["dice", "goose", "nine", "swap", Jump]

JUMPS: dict[Jump, int] = {"bridge": 12, "maze": 30, "death": START}
HOLDS: tuple[Hold, ...] = ("inn", "well", "prison")

Square = Annotated[Whole, between(1, GOAL - 1)]


class Squares(Notation):
    bridge: Square = 6
    poet: Square = 15
    inn: Square = 19
    well: Square = 31
    mother: Square = 35
    maze: Square = 42
    prison: Square = 52
    death: Square = 58

    @model_validator(mode="after")
    def _lie_apart(self) -> Self:
        taken = {
            **dict.fromkeys(GEESE, _("a goose")),
            **dict.fromkeys(HERITAGE, _("a Heritage square")),
            JUMPS["bridge"]: _("where the Bridge leads"),
            JUMPS["maze"]: _("where the Maze leads"),
            STORYTELLER: _("the Storyteller"),
        }
        named: dict[int, str] = {}
        for name, square in self:
            if square in taken:
                raise Unfit(
                    _(
                        "puts `{name}` on {square}, which is {occupant}",
                        name=name,
                        square=square,
                        occupant=taken[square],
                    )
                )
            if square in named:
                raise Unfit(
                    _(
                        "leaves both `{other}` and `{name}` on {square}; move one of them",
                        other=named[square],
                        name=name,
                        square=square,
                    )
                )
            named[square] = name
        return self


class HouseRules(Notation):
    """Stored whole in the game's first event, and so part of its storage contract."""

    squares: Squares = Squares()
    one_die_from: Annotated[Whole, between(1, GOAL)] = 57
    heritage_seeds: Annotated[Whole, between(0, 3)] = 1
    goose_after_bounce: Keyword[Literal["forward", "back"]] = "forward"
    circle: Flag = True
    ending: Keyword[Literal["first", "all"]] = "first"

    def dice_from(self, square: int) -> int:
        return 1 if square >= self.one_die_from else 2

    def place(self, square: int) -> Place | None:
        """What lies on a square, if it calls for a trial."""
        if square in HERITAGE:
            return "heritage"
        if square == STORYTELLER:
            return "storyteller"
        return next((name for name, lies in self.squares if lies == square), None)  # type: ignore[misc]


class Leg(NamedTuple):
    to: int
    cause: Cause
    bounced: bool = False


def journey(start: int, dice: tuple[int, ...], rules: HouseRules, *, first_roll: bool) -> Iterator[Leg]:
    """Each stretch that a pawn travels before its square acts."""
    if first_roll and (shortcut := RULE_OF_NINE.get((min(dice), max(dice)))):
        yield Leg(shortcut, "nine")
        return
    steps = sum(dice)
    leg = _forward(start, steps, "dice")
    yield leg
    has_bounced, spent_geese = leg.bounced, set()
    while leg.to in GEESE and leg.to not in spent_geese:
        spent_geese.add(leg.to)
        if has_bounced and rules.goose_after_bounce == "back":
            leg = Leg(max(START, leg.to - steps), "goose")
        else:
            leg = _forward(leg.to, steps, "goose")
        has_bounced |= leg.bounced
        yield leg


def _forward(square: int, steps: int, cause: Cause) -> Leg:
    excess = square + steps - GOAL
    return Leg(GOAL - excess, cause, bounced=True) if excess > 0 else Leg(square + steps, cause)
