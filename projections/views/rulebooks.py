"""What each game brings to the table: its prompts, and its decks with the association's own cards."""

import secrets
from collections.abc import Iterable
from hashlib import sha256

from archive.archive import Archive
from archive.games.cards import own_cards
from domain.errors import NotFound
from domain.games import GAMES
from domain.play.game import AnyGame
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.text.phrases import listed, quoted
from domain.text.wording import Language, Nature, Wording
from domain.values import Words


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
    reference: Words | None = None
    """Of a card that the association added. To remove it, erase this."""


class Cards(View):
    items: list[CardView]


def rulebook(key: str, language: Language) -> Rulebook:
    game = find_game(key)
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
    return Rulebook(game=key, title=game.title, credit=game.credit.spoken(language), prompts=prompts, decks=decks)


def cards(archive: Archive, viewer: Viewer, key: str, deck: str, language: Language) -> list[CardView]:
    """A whole deck: the game's cards, and then the association's own."""
    game = with_deck(key, deck)
    printed = [
        CardView(
            number=number,
            text=card.wording.spoken(language),
            elements=[CardElement(name=name.spoken(language), kind=kind) for name, kind in card.elements],
            needs=list(card.needs),
        )
        for number, card in enumerate(game.decks[deck], start=1)
    ]
    own = enumerate(own_cards(archive, archive.gate(viewer), game, deck), start=len(printed) + 1)
    return printed + [
        CardView(number=number, text=kept.value, elements=[], needs=[], reference=kept.words) for number, kept in own
    ]


def draw(deck: list[CardView], count: int | None) -> Cards:
    """All of a deck in its order, or `count` different cards at random."""
    return Cards(items=deck if count is None else shuffled(deck)[:count])


def shuffled(deck: Iterable[CardView], seed: str | None = None) -> list[CardView]:
    """One seed gives one order on every screen, and adding a card does not reorder the others."""
    seed = secrets.token_hex() if seed is None else seed
    return sorted(deck, key=lambda card: sha256(f"{seed} {card.reference or card.number}".encode()).digest())


def with_deck(key: str, deck: str) -> AnyGame:
    game = find_game(key)
    if deck not in game.decks:
        raise NotFound(
            Wording(
                f"Questo gioco non ha un mazzo {quoted(deck)}.",
                f"That game has no deck {quoted(deck)}. It has {listed(list(game.decks)) or 'none'}.",
            )
        )
    return game


def find_game(key: str) -> AnyGame:
    if key not in GAMES:
        raise NotFound(
            Wording(
                f"Custode non conosce il gioco {quoted(key)}.",
                f"There is no game {quoted(key)}. Custode knows {listed(list(GAMES))}.",
            )
        )
    return GAMES[key]
