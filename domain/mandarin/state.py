"""The table at one moment, and how each event changes it. No rule is applied here."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import assert_never

from domain.mandarin import events as happened
from domain.mandarin.board import TILES, Animal, Tile
from domain.mandarin.events import MandarinEvent, MandarinOpened, Phase
from domain.play.state import State
from domain.values import Seat, Value, Words, replaced, words_in


class Trader(Value):
    sign: Animal
    square: int
    yuan: int
    tiles: tuple[Tile, ...] = ()


class Market(State):
    traders: tuple[Trader, ...]
    mover: Seat = 0
    phase: Phase = "roll"
    overtaken: tuple[Seat, ...] = ()
    """Those from whom the mover has not yet taken."""
    drawn: tuple[Tile | Words, ...] = ()
    last_lot: tuple[Tile | Words, ...] = ()
    """What was last kept or auctioned, and so lies open."""

    @property
    def pagoda(self) -> int:
        return TILES.total() - len(self.drawn) - sum(len(trader.tiles) for trader in self.traders)

    @property
    def within_reach(self) -> tuple[Seat, ...]:
        """The overtaken players who have a tile to lose."""
        return tuple(seat for seat in self.overtaken if self.traders[seat].tiles)

    def in_pagoda(self, drawn: Iterable[Tile]) -> Counter[Tile]:
        """Given what the drawn tiles are."""
        return TILES - Counter(drawn) - Counter(tile for trader in self.traders for tile in trader.tiles)

    def trade(self, seat: Seat, *, yuan: int = 0, gains: Iterable[Tile] = (), loses: Iterable[Tile] = ()) -> "Market":
        trader = self.traders[seat]
        tiles = Counter(trader.tiles) + Counter(gains) - Counter(loses)
        return self.with_trader(seat, yuan=trader.yuan + yuan, tiles=tuple(sorted(tiles.elements())))

    def with_trader(self, seat: Seat, **changes: object) -> "Market":
        return self.but(traders=replaced(self.traders, seat, self.traders[seat].but(**changes)))


def start(opened: MandarinOpened) -> Market:
    places = zip(opened.signs, opened.squares, strict=True)
    return Market(traders=tuple(Trader(sign=sign, square=square, yuan=opened.yuan) for sign, square in places))


def evolve(market: Market, event: MandarinEvent) -> Market:
    match event:
        case happened.TurnPassed():
            return market.but(mover=event.seat, phase="roll")
        case happened.DieRolled():
            return market
        case happened.PawnMoved():
            return market.with_trader(event.seat, square=event.to).but(overtaken=event.overtakes)
        case happened.PhaseBegun():
            return market.but(phase=event.phase)
        case happened.TileTaken():
            market = market.trade(event.victim, loses=[event.tile]).trade(event.seat, gains=[event.tile])
            return market.but(overtaken=tuple(seat for seat in market.overtaken if seat != event.victim))
        case happened.PlayerStayed():
            return market.but(overtaken=())
        case happened.TollPaid():
            return market.trade(event.seat, yuan=-event.yuan).trade(event.to, yuan=event.yuan)
        case happened.BankPaid():
            return market.trade(event.seat, yuan=event.yuan)
        case happened.TileDrawn():
            return market.but(drawn=(*market.drawn, event.tile))
        case happened.TilesKept():
            return market.trade(event.seat, gains=event.tiles).but(drawn=(), last_lot=market.drawn)
        case happened.LotAuctioned():
            if event.buyer is not None:
                market = market.trade(event.buyer, yuan=-(event.price or 0), gains=event.tiles)
            return market.but(drawn=(), last_lot=market.drawn)
        case happened.TileSold():
            return market.trade(event.seat, yuan=event.yuan, loses=[event.tile])
        case happened.TraderAdjusted():
            values = event.model_dump(include={"square", "yuan", "tiles"}, exclude_none=True)
            return market.with_trader(event.seat, **values)
    assert_never(event)


def secrets(markets: Sequence[Market]) -> Mapping[Words, Seat | None]:
    """Nobody sees a face-down tile until it is kept or auctioned. One whose draw was retracted is out at the end."""
    hidden = {
        tile for market in (markets if markets[-1].status == "playing" else markets[-1:]) for tile in market.drawn
    }
    return dict.fromkeys(words_in(list(hidden.difference(*(market.last_lot for market in markets)))))
