"""The command that adds a card of the association's own to a deck, and the list of them."""

from archive.archive import Archive, retried
from domain import streams
from domain.errors import Conflict, Forbidden
from domain.play.cards import CardAdded
from domain.play.game import AnyGame
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.privacy.vault_values import Kept
from domain.text.messages import _
from domain.text.names import fold


@retried
def add_card(archive: Archive, viewer: Viewer, game: AnyGame, deck: str, text: str) -> None:
    viewer.require("member")
    if deck == game.secret_deck:
        raise Forbidden(_("The rules fix this deck."))
    head, deposit = archive.log.head(streams.CARDS), archive.deposit(viewer)
    if any(fold(kept.value) == fold(text) for kept in own_cards(archive, deposit.gate, game, deck)):
        raise Conflict(_("The deck has that already."))
    added = CardAdded(game=game.key, deck=deck, text=deposit.keep(text, "note", streams.CARDS, None))
    archive.append(viewer, head, added, deposit)


def own_cards(archive: Archive, gate: Gate, game: AnyGame, deck: str) -> list[Kept]:
    events = (each.event for each in archive.log.stream(streams.CARDS))
    texts = [each.text for each in events if isinstance(each, CardAdded) and (each.game, each.deck) == (game.key, deck)]
    gate.fetch(texts)
    return [kept for words in texts if (kept := gate.read(words))]
