"""A chart of lines that step from value to value, laid out for an SVG of fixed size."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

WIDTH, HEIGHT = 640, 220


class Line(NamedTuple):
    path: str
    x: float
    y: float
    """Where its label stands: at its end, moved apart from the others'."""


class Chart:
    width, height = WIDTH, HEIGHT

    def __init__(self, series: Sequence[Sequence[int]]) -> None:
        """All the series have one length."""
        self._series = series
        self._last = max(len(series[0]) - 1, 1)
        highest = max(1, *map(max, series))
        power = 10 ** max(0, math.floor(math.log10(highest / 4)))
        self._gap: int = next(power * each for each in (1, 2, 5, 10) if power * each * 5 >= highest)
        self._top: int = math.ceil(highest / self._gap) * self._gap

    def x(self, index: int) -> float:
        return round(WIDTH * index / self._last, 1)

    def y(self, value: int) -> float:
        return round(HEIGHT * (1 - value / self._top), 1)

    def ticks(self) -> range:
        return range(0, self._top + 1, self._gap)

    def path(self, values: Sequence[int]) -> str:
        changes = enumerate(pairwise(values), start=1)
        steps = "".join(f"H{self.x(index)}V{self.y(new)}" for index, (old, new) in changes if new != old)
        return f"M0,{self.y(values[0])}{steps}H{WIDTH}"

    def lines(self) -> list[Line]:
        labels: list[tuple[float, float]] = []
        for values in self._series:
            x, y = WIDTH + 18.0, self.y(values[-1])
            while any(x == other_x and abs(y - other_y) < 26 for other_x, other_y in labels):
                x += 28
            labels.append((x, y))
        return [Line(self.path(values), *label) for values, label in zip(self._series, labels, strict=True)]
