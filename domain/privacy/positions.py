"""A point on the earth, and how it is rounded for those outside the association."""

from typing import NamedTuple

from domain.privacy.levels import Level

EXACT_FOR: Level = "members"
"""The most open level that is told exactly where a rough place is."""
STEPS_IN_A_DEGREE = 20


class Point(NamedTuple):
    latitude: float
    longitude: float


def point_of(coordinates: str) -> Point:
    return Point(*map(float, coordinates.split(",")))


def rounded(coordinates: str) -> str:
    """To a fixed grid, about 5 km wide. A random shift could be averaged away over several places or exports."""
    return ", ".join(f"{round(each * STEPS_IN_A_DEGREE) / STEPS_IN_A_DEGREE:.2f}" for each in point_of(coordinates))
