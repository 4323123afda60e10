"""Sentences about a game whose names are filled in later, for one viewer."""

from typing import NamedTuple

from domain.text.messages import Either as Either
from domain.text.messages import Message, _, ngettext
from domain.text.messages import counted as counted
from domain.text.messages import listed as listed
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
    """Like a `Message`, for a program that brings its own Italian and English."""

    __slots__ = ("facts", "template")

    def __init__(self, it: str, en: str, /, **facts: object) -> None:
        self.template = Wording(it, en)
        self.facts = facts


class BrokenRule(Exception):
    """Raised by a rule. The referee adds the move's number and what the game expects."""

    def __init__(self, rule: str, it: Message | str, en: str = "", /, **facts: object) -> None:
        """It takes a message, or else a template in Italian and English."""
        super().__init__(rule)
        self.rule = rule
        self.why = it if isinstance(it, Message) else Phrase(it, en, **facts)


class Unit(NamedTuple):
    """What a game counts in."""

    one: Wording
    many: Wording

    def of(self, number: int) -> Wording:
        word = self.one if number == 1 else self.many
        if isinstance(word, Message):
            word = Message(word.key, word.english, {}, number)
        # Translators: An amount, such as 3 Seeds.
        return _("{number:,} {unit}", number=number, unit=word)


def unit(one: str, many: str) -> Unit:
    """One that the catalogues translate, in as many plural forms as a language has."""
    return Unit(ngettext(one, many, 1), ngettext(one, many, 2))


def dotted(number: int) -> str:
    """With its thousands marked as in Italian."""
    return f"{number:,}".replace(",", ".")


def quoted(typed: str) -> str:
    """Someone's input, short enough to repeat in a message."""
    return f"“{typed if len(typed) <= 80 else typed[:80] + '…'}”"
