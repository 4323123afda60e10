"""Sentences about a game whose names are filled in later, for one viewer."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.values import Seat, Words


class Who(NamedTuple):
    """Stands for a player's name."""

    seat: Seat


class Said(NamedTuple):
    """Stands for a text in the vault."""

    words: Words


class Phrase:
    """A template and its facts: numbers, plain strings, `Who`, `Said`, elements, phrases or lists of these."""

    __slots__ = ("facts", "template")

    def __init__(self, template: str, /, **facts: object) -> None:
        self.template = template
        self.facts = facts


class BrokenRule(Exception):
    """Raised by a rule. The referee adds the move's number and what the game expects."""

    def __init__(self, rule: str, template: str, /, **facts: object) -> None:
        super().__init__(rule)
        self.rule = rule
        self.why = Phrase(template, **facts)


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def quoted(typed: str) -> str:
    """Someone's input, short enough to repeat in a message."""
    return f"“{typed if len(typed) <= 80 else typed[:80] + '…'}”"
