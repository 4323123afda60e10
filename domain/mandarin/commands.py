"""What a player asks of the rules, once names and chance are settled."""

from typing import NamedTuple, assert_never

from domain.mandarin import moves
from domain.mandarin.board import Tile
from domain.mandarin.moves import Face, MandarinMove, TraderValues
from domain.mandarin.state import Market
from domain.play.clerk import Clerk
from domain.play.events import DrawnBy
from domain.values import VAULT, Seat, Words

Lot = tuple[Tile, ...]
"""The tiles drawn so far in this turn, the face-down ones opened for the rules alone."""

FACES: tuple[Face, ...] = ("up", "down")


class Roll(NamedTuple):
    seat: Seat
    dice: tuple[int, ...]
    drawn_by: DrawnBy


class TakeTile(NamedTuple):
    seat: Seat
    victim: Seat
    tile: Tile


class StayPut(NamedTuple):
    seat: Seat


class DrawTile(NamedTuple):
    seat: Seat
    tile: Tile
    secret: Words | None
    face: Face
    drawn_by: DrawnBy
    lot: Lot


class KeepLot(NamedTuple):
    seat: Seat
    lot: Lot


class AuctionLot(NamedTuple):
    buyer: Seat | None
    price: int | None
    lot: Lot


class SellTile(NamedTuple):
    seat: Seat
    tile: Tile


class AdjustTrader(NamedTuple):
    seat: Seat
    reason: Words
    values: TraderValues
    lot: Lot


Command = Roll | TakeTile | StayPut | DrawTile | KeepLot | AuctionLot | SellTile | AdjustTrader


def read(move: MandarinMove, market: Market, clerk: Clerk) -> Command:
    lot = tuple(clerk.opened(tile) if tile.startswith(VAULT) else tile for tile in market.drawn)
    if isinstance(move, moves.Auction):
        return AuctionLot(None if move.buyer is None else clerk.seat(move.buyer), move.price, lot)
    seat = clerk.seat(move.player)
    match move:
        case moves.MandarinRoll():
            return Roll(seat, *clerk.dice(move.dice, 1))
        case moves.Take():
            return TakeTile(seat, clerk.seat(move.from_), move.tile)
        case moves.Stay():
            return StayPut(seat)
        case moves.Draw():
            if move.tile and move.face:
                return DrawTile(seat, move.tile, None, move.face, "table", lot)
            chance = clerk.chance("tile")
            tile, face = chance.choice(list(market.in_pagoda(lot).elements())), chance.choice(FACES)
            return DrawTile(seat, tile, clerk.secret(tile) if face == "down" else None, face, "archive", lot)
        case moves.Keep():
            return KeepLot(seat, lot)
        case moves.Sell():
            return SellTile(seat, move.tile)
        case moves.MandarinAdjust():
            return AdjustTrader(seat, clerk.words(move.reason, seat), move.set, lot)
    assert_never(move)
