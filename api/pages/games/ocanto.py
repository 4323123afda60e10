"""The Game of the Goose's spiral, its pawns, and the trial that is due."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from api.pages.games.scene import Scene, alike
from api.pages.games.shapes import Pawn, Point, band, huddled, points, polar
from domain.ocanto import events
from domain.ocanto.board import GEESE, GOAL, START, HouseRules
from domain.ocanto.narration import AT_PLACE, SEEDS
from domain.ocanto.state import Table
from domain.play.state import State
from domain.text.messages import _

PLACES = {
    "goose": _("Goose"),
    "heritage": _("Heritage"),
    "bridge": _("Bridge"),
    "poet": _("Poet"),
    "inn": _("Inn"),
    "well": _("Well"),
    "mother": _("Singing Mother"),
    "maze": _("Maze"),
    "storyteller": _("Storyteller"),
    "prison": _("Prison"),
    "death": _("Death"),
}
OUTER, INNER, WIDTH, FIRST_TURN = 470, 150, 106, 0.5


class Square(NamedTuple):
    number: int
    kind: str | None
    outline: str
    centre: Point


def _radius(turn: float) -> float:
    return OUTER - WIDTH * (turn - FIRST_TURN)


def _wall() -> str:
    """The line between one winding of the track and the next."""
    turns = [FIRST_TURN + step / 120 for step in range(120 * (OUTER - INNER + WIDTH) // WIDTH + 1)]
    return points(polar(_radius(turn) + WIDTH / 2, turn) for turn in turns)


def _squares(rules: HouseRules) -> list[Square]:
    """Squares 0 to 62 wind inward, the special ones longer than the rest. The goal is what they leave in the middle."""
    kinds = ["goose" if number in GEESE else rules.place(number) for number in range(GOAL)]
    lengths = [1.9, *(0.76 if kind is None else 1 if kind == "goose" else 1.32 for kind in kinds[1:])]

    def turn_at(length: float) -> float:
        return FIRST_TURN + (OUTER - math.sqrt(OUTER**2 - (OUTER**2 - INNER**2) * length / sum(lengths))) / WIDTH

    edges = pairwise(map(turn_at, accumulate(lengths, initial=0.0)))
    squares = [
        Square(number, kind, band(start, end, _radius, WIDTH), polar(_radius((start + end) / 2), (start + end) / 2))
        for number, (kind, (start, end)) in enumerate(zip(kinds, edges, strict=True))
    ]
    return [*squares, Square(GOAL, None, "", Point(-62, 40))]


class Spiral:
    places, wall = PLACES, _wall()

    def __init__(self, rules: HouseRules) -> None:
        self.squares = _squares(rules)


_spiral = lru_cache(maxsize=100)(Spiral)


class OcantoScene(Scene):
    score_name = _("Seeds of Memory")
    places, at_place, seeds = PLACES, AT_PLACE, SEEDS
    shows_prompts = True
    default_rules = HouseRules()

    @staticmethod
    def scores(state: State) -> Sequence[int]:
        assert isinstance(state, Table)
        return [pawn.seeds for pawn in state.pawns]

    @property
    def table(self) -> Table:
        assert isinstance(self.step.state, Table)
        return self.step.state

    @property
    def spiral(self) -> Spiral:
        return _spiral(self.table.rules)

    def pawns(self) -> list[Pawn]:
        standing, squares = [pawn.square for pawn in self.table.pawns], self.spiral.squares
        return [
            Pawn(
                name,
                huddled(squares[square].centre, standing[:seat].count(square), standing.count(square)),
                points(squares[each].centre for each in self._route(seat)),
            )
            for seat, (name, square) in enumerate(zip(self.names, standing, strict=True))
        ]

    def _route(self, seat: int) -> list[int]:
        before = self.play.steps[max(self.step.move - 1, 0)].state
        assert isinstance(before, Table)
        route = [before.pawns[seat].square]
        for leg in self.step.events:
            if isinstance(leg, events.PawnMoved) and leg.seat == seat:
                if leg.cause in ("dice", "goose"):
                    route += range(route[-1] + 1, GOAL + 1 if leg.bounced else leg.to)
                    route += range(route[-1] - 1, max(leg.to, START), -1)
                route.append(leg.to)
        return route if len(route) > 1 else []

    @alike
    def generated(self) -> list[str]:
        """What the Generator gives for the trial that is due. For an evening from paper, nothing."""
        due = self.table.due
        prompt = self.play.game.prompts[due.task.prompt] if due and due.task else None
        if prompt is None or prompt.deck is None or self.play.from_paper:
            return []
        since = self.latest(events.PromptPicked, events.EscapeBegun, events.TrialAttempted)
        return [card.text for card in self.drawn(prompt.deck, since)[: prompt.draws]]
