"""What each game brings to the table: its prompts and its decks. None of it is anyone's own."""

import random

from domain.errors import NotFound
from domain.games import GAMES
from domain.phrases import listed, quoted
from domain.play.game import AnyGame
from domain.play.views import View
from domain.wording import Language, Nature


class PromptView(View):
    text: str
    nature: Nature
    deck: str | None
    """The deck from which the teller first draws `draws` cards."""
    draws: int
    asks_entry: bool


class Rulebook(View):
    game: str
    title: str
    credit: str
    prompts: dict[str, PromptView]
    decks: dict[str, int]
    """How many cards each has."""


class CardElement(View):
    name: str
    kind: str


class CardView(View):
    number: int
    text: str
    elements: list[CardElement]
    needs: list[str]


class Cards(View):
    items: list[CardView]


def rulebook(key: str, language: Language) -> Rulebook:
    game = _game(key)
    prompts = {
        name: PromptView(
            text=prompt.wording.spoken(language),
            nature=prompt.nature,
            deck=prompt.deck,
            draws=prompt.draws,
            asks_entry=prompt.asks_entry,
        )
        for name, prompt in game.prompts.items()
    }
    decks = {name: len(deck) for name, deck in game.decks.items()}
    return Rulebook(game=key, title=game.title, credit=game.credit, prompts=prompts, decks=decks)


def cards(key: str, deck: str, language: Language, draw: int | None = None) -> Cards:
    """A whole deck, or `draw` different cards of it at random."""
    decks = _game(key).decks
    if deck not in decks:
        raise NotFound(f"That game has no deck {quoted(deck)}. It has {listed(list(decks)) or 'none'}.")
    numbered = list(enumerate(decks[deck], start=1))
    return Cards(
        items=[
            CardView(
                number=number,
                text=card.wording.spoken(language),
                elements=[CardElement(name=name.spoken(language), kind=kind) for name, kind in card.elements],
                needs=list(card.needs),
            )
            for number, card in (numbered if draw is None else random.sample(numbered, min(draw, len(numbered))))
        ]
    )


def _game(key: str) -> AnyGame:
    if key not in GAMES:
        raise NotFound(f"There is no game {quoted(key)}. Custode knows {listed(list(GAMES))}.")
    return GAMES[key]
