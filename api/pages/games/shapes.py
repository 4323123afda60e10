"""Points and outlines for the round boards, whose centre is the origin. Angles are in turns, clockwise from the top."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        return f"{self.x},{self.y}"


def polar(radius: float, turn: float) -> Point:
    return Point(round(radius * math.sin(turn * math.tau), 1), round(-radius * math.cos(turn * math.tau), 1))


def points(outline: Iterable[Point]) -> str:
    return " ".join(map(str, outline))


def band(start: float, end: float, middle: Callable[[float], float], width: float) -> str:
    """The outline of a stretch of track, whose middle lies at a radius that may change along it."""
    count = math.ceil((end - start) * 120)
    turns = [start + (end - start) * step / count for step in range(count + 1)]
    outer, inner = ([polar(middle(turn) + side * width / 2, turn) for turn in turns] for side in (1, -1))
    return points([*outer, *reversed(inner)])


def huddled(centre: Point, place: int, among: int) -> Point:
    """Where one of several pawns on a square stands."""
    offset = polar(0 if among == 1 else min(16 + 4 * among, 60), place / among - 0.25)
    return Point(round(centre.x + offset.x, 1), round(centre.y + offset.y, 1))


class Pawn(NamedTuple):
    name: str
    at: Point
    route: str
    """The points through which it came here in this move."""
