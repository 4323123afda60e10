"""Mandarin's events in sentences."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from domain.mandarin import events as happened
from domain.mandarin.board import wedge_of
from domain.mandarin.events import MandarinEvent
from domain.mandarin.terms import ANIMAL_NAMES, tile_name
from domain.mandarin.view import tile_seen
from domain.play.lens import Lens
from domain.play.narrator import adjustment, thrown_by
from domain.text.phrases import Phrase, Who
from domain.text.wording import Wording

FACES = {"up": Wording("a faccia in su", "face up"), "down": Wording("a faccia in giù", "face down")}


def narrate(event: MandarinEvent, lens: Lens) -> Phrase | None:
    match event:
        case happened.TurnPassed():
            return None
        case happened.PhaseBegun():
            return Phrase("Il lotto va all’asta.", "The lot goes to auction.") if event.phase == "auction" else None
        case happened.DieRolled():
            facts: dict[str, object] = {"who": Who(event.seat), "dice": event.dice, "by": thrown_by(event.drawn_by)}
            return Phrase("{who} tira {dice}{by}.", "{who} throws {dice}{by}.", **facts)
        case happened.PawnMoved():
            past = Phrase(", e supera {others}", ", past {others}", others=[Who(each) for each in event.overtakes])
            return Phrase(
                "La pedina va alla casella {to}, nello spicchio «{animal}»{past}.",
                "The pawn goes to {to}, in the {animal}’s wedge{past}.",
                to=event.to,
                animal=ANIMAL_NAMES[wedge_of(event.to)],
                past=past if event.overtakes else "",
            )
        case happened.TileTaken():
            facts = {"who": Who(event.seat), "tile": tile_name(event.tile), "victim": Who(event.victim)}
            return Phrase("{who} prende a {victim} una tessera: {tile}.", "{who} takes {tile} from {victim}.", **facts)
        case happened.PlayerStayed():
            return Phrase("{who} si ferma.", "{who} stays.", who=Who(event.seat))
        case happened.TollPaid():
            facts = {"who": Who(event.seat), "to": Who(event.to), "yuan": event.yuan}
            return Phrase(
                "{who} paga a {to} un pedaggio di {yuan} yuan.", "{who} pays {to} a toll of {yuan} yuan.", **facts
            )
        case happened.BankPaid():
            return Phrase(
                "La banca paga {yuan} yuan a {who}.",
                "The bank pays {who} {yuan} yuan.",
                who=Who(event.seat),
                yuan=event.yuan,
            )
        case happened.TileDrawn():
            facts = {"who": Who(event.seat), "tile": tile_name(tile_seen(event.tile, lens)), "face": FACES[event.face]}
            return Phrase("{who} pesca una tessera {face}: {tile}.", "{who} draws {tile}, {face}.", **facts)
        case happened.TilesKept():
            return Phrase(
                "{who} tiene ciò che ha pescato: {tiles}.",
                "{who} keeps {tiles}.",
                who=Who(event.seat),
                tiles=_named(event.tiles),
            )
        case happened.LotAuctioned(buyer=int(buyer)):
            facts = {"who": Who(buyer), "tiles": _named(event.tiles), "yuan": event.price}
            return Phrase(
                "{who} compra il lotto per {yuan} yuan: {tiles}.", "{who} buys {tiles} for {yuan} yuan.", **facts
            )
        case happened.LotAuctioned():
            return Phrase(
                "Nessuno compra il lotto, che torna nella pagoda: {tiles}.",
                "Nobody buys {tiles}, and the lot goes back to the pagoda.",
                tiles=_named(event.tiles),
            )
        case happened.TileSold():
            facts = {"who": Who(event.seat), "tile": tile_name(event.tile), "yuan": event.yuan}
            return Phrase(
                "{who} vende una tessera per {yuan} yuan: {tile}.", "{who} sells {tile} for {yuan} yuan.", **facts
            )
        case happened.TraderAdjusted():
            return adjustment(event, list(_new_values(event)))
    assert_never(event)


def _named(tiles: Iterable[str]) -> list[Wording]:
    return [tile_name(tile) for tile in tiles]


def _new_values(event: happened.TraderAdjusted) -> Iterator[Phrase]:
    if event.square is not None:
        yield Phrase("sta alla casella {square}", "stands on {square}", square=event.square)
    if event.yuan is not None:
        yield Phrase("ha {yuan} yuan", "has {yuan} yuan", yuan=event.yuan)
    if event.tiles is not None:
        yield Phrase("ha {tiles}", "holds {tiles}", tiles=_named(event.tiles) or Wording("zero tessere", "no tile"))
