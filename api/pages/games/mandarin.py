"""The ring of the zodiac, its pawns, and each player's tiles."""

from collections.abc import Sequence
from typing import NamedTuple

from api.pages.games.scene import Scene
from api.pages.games.shapes import Pawn, Point, band, points, polar
from domain.mandarin.board import ANIMALS, MARK, SQUARES, is_symbol, wedge_of
from domain.mandarin.events import DieRolled, TileDrawn
from domain.mandarin.state import Market
from domain.mandarin.terms import ANIMAL_NAMES
from domain.play.state import State
from domain.text.messages import _

TRACK, TRACK_WIDTH, WEDGES, WEDGES_WIDTH = 452, 84, 295, 230


def _turn(square: float) -> float:
    """The rat's symbol is at the top."""
    return (square - 1) / SQUARES


class Square(NamedTuple):
    number: int
    symbol: str | None
    outline: str
    centre: Point


class Wedge(NamedTuple):
    animal: str
    outline: str
    centre: Point
    lord: Point
    """Where its controller's token lies."""


class Holding(NamedTuple):
    animal: str
    tiles: int
    marked: bool


class MandarinScene(Scene):
    score_name = _("Yuan")
    animals = ANIMAL_NAMES
    squares = tuple(
        Square(
            number,
            wedge_of(number) if is_symbol(number) else None,
            band(_turn(number - 0.5), _turn(number + 0.5), lambda _: TRACK, TRACK_WIDTH),
            polar(TRACK, _turn(number)),
        )
        for number in range(SQUARES)
    )
    wedges = tuple(
        Wedge(
            wedge_of(symbol),
            band(_turn(symbol - 1.5), _turn(symbol + 1.5), lambda _: WEDGES, WEDGES_WIDTH),
            polar(WEDGES + 38, _turn(symbol)),
            polar(WEDGES - 72, _turn(symbol)),
        )
        for symbol in filter(is_symbol, range(SQUARES))
    )

    @staticmethod
    def scores(state: State) -> Sequence[int]:
        assert isinstance(state, Market)
        return [trader.yuan for trader in state.traders]

    def pawns(self) -> list[Pawn]:
        standing, before = (self._squares(move) for move in (self.step.move, max(self.step.move - 1, 0)))
        pawns = []
        for seat, (name, square) in enumerate(zip(self.names, standing, strict=True)):
            among, steps = standing.count(square), (square - before[seat]) % SQUARES
            inward = (standing[:seat].count(square) - (among > 1) / 3) * 42
            route = [polar(TRACK, _turn(before[seat] + each)) for each in range(steps + 1)] if 0 < steps <= 6 else []
            pawns.append(Pawn(name, polar(TRACK - inward, _turn(square)), points(route)))
        return pawns

    def _squares(self, move: int) -> list[int]:
        market = self.play.steps[move].state
        assert isinstance(market, Market)
        return [trader.square for trader in market.traders]

    @property
    def occasion(self) -> int:
        """All of a turn's draws are one occasion."""
        return self.latest(DieRolled)

    def has_real_pagoda(self) -> bool:
        """By how the last tile was drawn."""
        draws = (event for step in reversed(self.line) for event in step.events if isinstance(event, TileDrawn))
        return next((each.drawn_by == "table" for each in draws), False)

    @staticmethod
    def holdings(tiles: Sequence[str]) -> list[Holding]:
        return [Holding(each, tiles.count(each) + tiles.count(each + MARK), each + MARK in tiles) for each in ANIMALS]
