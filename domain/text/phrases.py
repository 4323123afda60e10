"""Sentences about a game whose names are filled in later, for one viewer."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.text.wording import Wording
from domain.values import Seat, Words


class Who(NamedTuple):
    """Stands for a player's name."""

    seat: Seat


class Said(NamedTuple):
    """Stands for a text in the vault."""

    words: Words


class Quote(NamedTuple):
    """Ends a sentence with what was told: a colon and the words, or a full stop where those are shown apart."""

    words: Words | None


class Phrase:
    """A template in Italian and in English, and its facts.

    Those are numbers, plain strings, wordings, `Who`, `Said`, `Quote`, elements, phrases or lists of these.
    """

    __slots__ = ("facts", "template")

    def __init__(self, it: str, en: str, /, **facts: object) -> None:
        self.template = Wording(it, en)
        self.facts = facts


class Either(tuple[object, ...]):
    """A list that is joined by “or”."""


class BrokenRule(Exception):
    """Raised by a rule. The referee adds the move's number and what the game expects."""

    def __init__(self, rule: str, it: str, en: str, /, **facts: object) -> None:
        super().__init__(rule)
        self.rule = rule
        self.why = Phrase(it, en, **facts)


class Unit(NamedTuple):
    """What a game counts in."""

    one: Wording
    many: Wording

    def of(self, number: int) -> Wording:
        word = self.one if number == 1 else self.many
        return Wording(f"{dotted(number)} {word.it}", f"{number:,} {word.en}")


def dotted(number: int) -> str:
    """With its thousands marked as in Italian."""
    return f"{number:,}".replace(",", ".")


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def quoted(typed: str) -> str:
    """Someone's input, short enough to repeat in a message."""
    return f"“{typed if len(typed) <= 80 else typed[:80] + '…'}”"
