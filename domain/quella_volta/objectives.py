"""The twenty objectives: what each needs, and what meeting one is worth."""

from collections import Counter
from collections.abc import Iterable

from domain.quella_volta.moves import Action

NEEDS: dict[int, tuple[Action, Action]] = {
    1: ("plan", "twist"),
    2: ("describe", "twist"),
    3: ("twist", "twist"),
    4: ("plan", "twist"),
    5: ("twist", "relation"),
    6: ("plan", "twist"),
    7: ("introduce", "describe"),
    8: ("introduce", "describe"),
    9: ("introduce", "describe"),
    10: ("plan", "twist"),
    11: ("relation", "twist"),
    12: ("introduce", "twist"),
    13: ("plan", "relation"),
    14: ("plan", "describe"),
    15: ("relation", "twist"),
    16: ("introduce", "twist"),
    17: ("introduce", "relation"),
    18: ("plan", "describe"),
    19: ("introduce", "relation"),
    20: ("describe", "relation"),
}

GRAMS = {1: 5, 2: 3, 3: 2, 4: 1}
"""What each gains, by how many players met their objective."""


def lacking(card: int, credits: Iterable[Action]) -> list[Action]:
    return list((Counter(NEEDS[card]) - Counter(credits)).elements())
