"""Erasure takes values out of the vault. Its event lists them, so that a missing value is known to be no fault."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.events import Event
from domain.values import Id, Words

Stretch = tuple[Id, tuple[int, int]]
"""A recording, and two times in it, in milliseconds."""


class Piece(NamedTuple):
    """What is erased in one go."""

    item: Id | None
    texts: Sequence[Words] = ()
    wholes: Sequence[str] = ()
    """Streams that lose all their texts and files, and those of their parts."""
    stretches: Sequence[Stretch] = ()
    """Where it is heard in longer recordings. The passages there go too."""


class Erased(Event):
    words: tuple[Words, ...]


class PersonErased(Erased):
    stored_as = "person.erased"


class WordsErased(Erased):
    """One entry or telling, or one text that is neither."""

    stored_as = "erasure.words_erased"
    item: Id | None
