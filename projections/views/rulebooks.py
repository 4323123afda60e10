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
from domain.text.messages import _, pgettext
from domain.text.phrases import quoted
from domain.text.wording import Nature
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


def rulebook(key: str, language: str) -> Rulebook:
    game = find_game(key)
    prompts = {
        name: PromptView(text=prompt.wording.spoken(language), **prompt._asdict())
        for name, prompt in game.prompts.items()
    }
    decks = {name: len(deck) for name, deck in game.decks.items()}
    return Rulebook(game=key, title=game.title, credit=game.credit.spoken(language), prompts=prompts, decks=decks)


def cards(archive: Archive, viewer: Viewer, key: str, deck: str, language: str) -> list[CardView]:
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
        decks = list(game.decks) or pgettext("decks", "none")
        raise NotFound(_("That game has no deck {deck}. It has {decks}.", deck=quoted(deck), decks=decks))
    return game


def find_game(key: str) -> AnyGame:
    if key not in GAMES:
        raise NotFound(_("There is no game {key}. Custode knows {games}.", key=quoted(key), games=list(GAMES)))
    return GAMES[key]
