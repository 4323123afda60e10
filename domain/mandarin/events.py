"""Mandarin's events: a storage contract."""

from typing import Literal

from domain.events import Event
from domain.mandarin.board import Animal, Tile
from domain.mandarin.moves import Face
from domain.play.events import Adjusted, DrawnBy, GameOpened
from domain.values import Seat, Words

Phase = Literal["roll", "overtaking", "draw", "auction"]


class MandarinOpened(GameOpened):
    stored_as = "mandarin.game_opened"
    game = "mandarin"
    signs: tuple[Animal, ...]
    squares: tuple[int, ...]
    yuan: int


class TurnPassed(Event):
    stored_as = "mandarin.turn_passed"
    seat: Seat


class DieRolled(Event):
    stored_as = "mandarin.die_rolled"
    seat: Seat
    dice: tuple[int, ...]
    drawn_by: DrawnBy


class PawnMoved(Event):
    stored_as = "mandarin.pawn_moved"
    seat: Seat
    to: int
    overtakes: tuple[Seat, ...]


class PhaseBegun(Event):
    stored_as = "mandarin.phase_begun"
    phase: Phase


class TileTaken(Event):
    stored_as = "mandarin.tile_taken"
    seat: Seat
    victim: Seat
    tile: Tile


class PlayerStayed(Event):
    stored_as = "mandarin.player_stayed"
    seat: Seat


class TollPaid(Event):
    stored_as = "mandarin.toll_paid"
    seat: Seat
    to: Seat
    yuan: int


class BankPaid(Event):
    stored_as = "mandarin.bank_paid"
    seat: Seat
    yuan: int


class TileDrawn(Event):
    stored_as = "mandarin.tile_drawn"
    seat: Seat
    tile: Tile | Words
    """A secret in the vault if the archive drew it face down."""
    face: Face
    drawn_by: DrawnBy


class TilesKept(Event):
    stored_as = "mandarin.tiles_kept"
    seat: Seat
    tiles: tuple[Tile, ...]


class LotAuctioned(Event):
    stored_as = "mandarin.lot_auctioned"
    tiles: tuple[Tile, ...]
    buyer: Seat | None
    price: int | None


class TileSold(Event):
    stored_as = "mandarin.tile_sold"
    seat: Seat
    tile: Tile
    yuan: int


class TraderAdjusted(Adjusted):
    stored_as = "mandarin.trader_adjusted"
    square: int | None
    yuan: int | None
    tiles: tuple[Tile, ...] | None


MandarinEvent = (
    TurnPassed
    | DieRolled
    | PawnMoved
    | PhaseBegun
    | TileTaken
    | PlayerStayed
    | TollPaid
    | BankPaid
    | TileDrawn
    | TilesKept
    | LotAuctioned
    | TileSold
    | TraderAdjusted
)
