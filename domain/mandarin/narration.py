"""Mandarin's events in sentences."""

from collections.abc import Iterator
from typing import assert_never

from domain.mandarin import events as happened
from domain.mandarin.board import wedge_of
from domain.mandarin.events import MandarinEvent
from domain.mandarin.view import HIDDEN, tile_seen
from domain.phrases import Phrase, Said, Who
from domain.play.lens import Lens


def narrate(event: MandarinEvent, lens: Lens) -> Phrase | None:
    match event:
        case happened.TurnPassed():
            return None
        case happened.PhaseBegun():
            return Phrase("The lot goes to auction.") if event.phase == "auction" else None
        case happened.DieRolled():
            by = " (thrown by the archive)" if event.drawn_by == "archive" else ""
            return Phrase("{who} throws {dice}{by}.", who=Who(event.seat), dice=event.dice, by=by)
        case happened.PawnMoved():
            template = "The pawn goes to {to}, in the {animal}’s wedge" + (
                ", past {others}." if event.overtakes else "."
            )
            return Phrase(
                template, to=event.to, animal=wedge_of(event.to), others=[Who(each) for each in event.overtakes]
            )
        case happened.TileTaken():
            return Phrase(
                "{who} takes {tile} from {victim}.", who=Who(event.seat), tile=event.tile, victim=Who(event.victim)
            )
        case happened.PlayerStayed():
            return Phrase("{who} stays.", who=Who(event.seat))
        case happened.TollPaid():
            return Phrase(
                "{who} pays {to} a toll of {yuan} yuan.", who=Who(event.seat), to=Who(event.to), yuan=event.yuan
            )
        case happened.BankPaid():
            return Phrase("The bank pays {who} {yuan} yuan.", who=Who(event.seat), yuan=event.yuan)
        case happened.TileDrawn():
            tile = tile_seen(event.tile, lens).replace(HIDDEN, "a tile")
            return Phrase("{who} draws {tile}, face {face}.", who=Who(event.seat), tile=tile, face=event.face)
        case happened.TilesKept():
            return Phrase("{who} keeps {tiles}.", who=Who(event.seat), tiles=event.tiles)
        case happened.LotAuctioned():
            if event.buyer is None:
                return Phrase("Nobody buys {tiles}, and the lot goes back to the pagoda.", tiles=event.tiles)
            return Phrase(
                "{who} buys {tiles} for {yuan} yuan.", who=Who(event.buyer), tiles=event.tiles, yuan=event.price
            )
        case happened.TileSold():
            return Phrase("{who} sells {tile} for {yuan} yuan.", who=Who(event.seat), tile=event.tile, yuan=event.yuan)
        case happened.TraderAdjusted():
            return Phrase(
                "Outside the rules, {who} now {values}. The reason: {reason}",
                who=Who(event.seat),
                values=list(_new_values(event)),
                reason=Said(event.reason),
            )
    assert_never(event)


def _new_values(event: happened.TraderAdjusted) -> Iterator[Phrase]:
    if event.square is not None:
        yield Phrase("stands on {square}", square=event.square)
    if event.yuan is not None:
        yield Phrase("has {yuan} yuan", yuan=event.yuan)
    if event.tiles is not None:
        yield Phrase("holds {tiles}", tiles=event.tiles or "no tile")
