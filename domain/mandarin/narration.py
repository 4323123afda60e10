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
from domain.text.messages import Message, _
from domain.text.phrases import Who
from domain.text.wording import Wording

FACES = {"up": _("face up"), "down": _("face down")}


def narrate(event: MandarinEvent, lens: Lens) -> Message | None:
    match event:
        case happened.TurnPassed():
            return None
        case happened.PhaseBegun():
            return _("The lot goes to auction.") if event.phase == "auction" else None
        case happened.DieRolled():
            facts: dict[str, object] = {"who": Who(event.seat), "dice": event.dice, "by": thrown_by(event.drawn_by)}
            return _("{who} throws {dice}{by}.", **facts)
        case happened.PawnMoved():
            facts = {"to": event.to, "animal": ANIMAL_NAMES[wedge_of(event.to)]}
            if others := [Who(each) for each in event.overtakes]:
                return _("The pawn goes to {to}, in the {animal}’s wedge, past {others}.", others=others, **facts)
            return _("The pawn goes to {to}, in the {animal}’s wedge.", **facts)
        case happened.TileTaken():
            facts = {"who": Who(event.seat), "tile": tile_name(event.tile), "victim": Who(event.victim)}
            return _("{who} takes {tile} from {victim}.", **facts)
        case happened.PlayerStayed():
            return _("{who} stays.", who=Who(event.seat))
        case happened.TollPaid():
            return _("{who} pays {to} a toll of {yuan} yuan.", who=Who(event.seat), to=Who(event.to), yuan=event.yuan)
        case happened.BankPaid():
            return _("The bank pays {who} {yuan} yuan.", who=Who(event.seat), yuan=event.yuan)
        case happened.TileDrawn():
            facts = {"who": Who(event.seat), "tile": tile_name(tile_seen(event.tile, lens)), "face": FACES[event.face]}
            return _("{who} draws {tile}, {face}.", **facts)
        case happened.TilesKept():
            return _("{who} keeps {tiles}.", who=Who(event.seat), tiles=_named(event.tiles))
        case happened.LotAuctioned(buyer=int(buyer)):
            facts = {"who": Who(buyer), "tiles": _named(event.tiles), "yuan": event.price}
            return _("{who} buys {tiles} for {yuan} yuan.", **facts)
        case happened.LotAuctioned():
            return _("Nobody buys {tiles}, and the lot goes back to the pagoda.", tiles=_named(event.tiles))
        case happened.TileSold():
            facts = {"who": Who(event.seat), "tile": tile_name(event.tile), "yuan": event.yuan}
            return _("{who} sells {tile} for {yuan} yuan.", **facts)
        case happened.TraderAdjusted():
            return adjustment(event, list(_new_values(event)))
    assert_never(event)


def _named(tiles: Iterable[str]) -> list[Wording]:
    return [tile_name(tile) for tile in tiles]


def _new_values(event: happened.TraderAdjusted) -> Iterator[Message]:
    if event.square is not None:
        yield _("stands on {square}", square=event.square)
    if event.yuan is not None:
        yield _("has {yuan} yuan", yuan=event.yuan)
    if event.tiles is not None:
        yield _("holds {tiles}", tiles=_named(event.tiles) or _("no tile"))
