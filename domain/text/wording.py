"""What Custode itself says at the table, in Italian and English: prompts and cards."""

from typing import Literal, NamedTuple

Language = Literal["it", "en"]
Nature = Literal["memory", "tradition", "invented"]


class Wording(NamedTuple):
    """One text in both languages."""

    it: str
    en: str

    def spoken(self, language: Language) -> str:
        return self.it if language == "it" else self.en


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
