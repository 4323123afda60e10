"""Data in Italian and English, which no catalogue changes: prompts, cards and the words of exports."""

from typing import Literal, NamedTuple

from domain.text.catalogues import catalogue

Language = Literal["it", "en"]
Nature = Literal["memory", "tradition", "invented"]


class Wording(NamedTuple):
    """One text in both languages."""

    it: str
    en: str

    def spoken(self, language: str) -> str:
        return self.it if data_language(language) == "it" else self.en


def data_language(language: str) -> Language:
    """In which of the two a reader of this language gets the data."""
    return "it" if language == "it" else "en" if language == "en" else catalogue(language).fallback


WITHHELD_MARK = Wording("[riservato]", "[withheld]")


class Prompt(NamedTuple):
    """What draws a telling out, and so what kind of telling it is."""

    wording: Wording
    nature: Nature
    deck: str | None = None
    """The deck from which the teller first draws `draws` cards."""
    draws: int = 0
    asks_entry: bool = False
    """Whether the teller picks an entry of the Register to speak about."""


class Card(NamedTuple):
    """One card of a deck."""

    wording: Wording
    elements: tuple[tuple[Wording, str], ...] = ()
    """The name and kind of each element that the card brings into a world."""
    needs: tuple[str, ...] = ()
    """The credits without which the card cannot be met."""
