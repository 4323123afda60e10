"""Mandarin's rules: which moves are open, and what comes of each."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import assert_never

from domain.events import Event
from domain.mandarin import commands
from domain.mandarin import events as happened
from domain.mandarin.board import MARK, SQUARES, Animal, Tile, animal_of, is_symbol, symbol_of, wedge_of, wins
from domain.mandarin.events import MandarinEvent
from domain.mandarin.moves import MandarinSetUp
from domain.mandarin.state import Market, evolve
from domain.mandarin.terms import tile_name
from domain.play.events import Evening, GameEnded
from domain.play.game import OpenMove, Registered, Stop
from domain.text.messages import _
from domain.text.phrases import BrokenRule, Who
from domain.values import Seat

RULES_VERSION = 1
STARTING_YUAN, TOLL, SYMBOL_PAY = 3000, 400, 100


def open_game(set_up: MandarinSetUp, evening: Evening) -> Iterator[Event]:
    signs = tuple(player.sign for player in set_up.players)
    yield happened.MandarinOpened(
        evening=evening,
        rules_version=RULES_VERSION,
        signs=signs,
        squares=tuple(map(symbol_of, signs)),
        yuan=STARTING_YUAN,
    )


def turn(market: Market) -> Seat | None:
    return None if market.phase == "auction" else market.mover


def open_moves(market: Market) -> list[OpenMove]:
    match market.phase:
        case "auction":
            return [OpenMove("auction", None)]
        case "roll":
            moves = ["roll"]
        case "overtaking":
            moves = ["roll", "stay"] + ["take"] * bool(market.within_reach)
        case "draw":
            moves = ["draw"] * bool(market.pagoda) + ["keep"] * bool(market.drawn)
    selling = [] if market.drawn else [OpenMove("sell", market.mover, awaited=False)]
    return [OpenMove(move, market.mover) for move in moves] + selling


def decide(market: Market, command: commands.Command | Registered | Stop) -> Iterable[Event]:
    match command:
        case commands.Roll():
            return _roll(market, command)
        case commands.TakeTile(seat, victim, tile):
            if victim not in market.overtaken:
                why = _(
                    "{who} was not just overtaken, or has already lost a tile; one can still be taken from {others}.",
                    who=Who(victim),
                    others=[Who(each) for each in market.within_reach],
                )
                raise BrokenRule("overtaking", why)
            _check_holds(market, victim, tile)
            taken = happened.TileTaken(seat=seat, victim=victim, tile=tile)
            return [taken, *_victory(market, taken)]
        case commands.StayPut(seat):
            return [happened.PlayerStayed(seat=seat), *_square_acts(market, market.traders[seat].square)]
        case commands.DrawTile():
            return _draw(market, command)
        case commands.KeepLot(seat, lot):
            kept = happened.TilesKept(seat=seat, tiles=lot)
            return [kept, *(_victory(market, kept) or [_next_turn(market)])]
        case commands.AuctionLot(buyer, price, lot):
            if buyer is not None and (price or 0) > (yuan := market.traders[buyer].yuan):
                why = _(
                    "The `price` is {price} yuan, and {who} has only {yuan}.", price=price, who=Who(buyer), yuan=yuan
                )
                raise BrokenRule("auction", why)
            auctioned = happened.LotAuctioned(tiles=lot, buyer=buyer, price=price)
            return [auctioned, *(_victory(market, auctioned) or [_next_turn(market)])]
        case commands.SellTile(seat, tile):
            _check_holds(market, seat, tile)
            return [happened.TileSold(seat=seat, tile=tile, yuan=400 if tile.endswith(MARK) else 200)]
        case commands.AdjustTrader():
            return _adjust(market, command)
        case Registered():
            return []
        case Stop():
            return [GameEnded(status="stopped", winners=())]
    assert_never(command)


def controller(market: Market, animal: Animal) -> Seat | None:
    """Whoever has three or more of the animal's tiles; at three against three, the one with the mark."""
    claims = [
        seat for seat, each in enumerate(market.traders) if sum(animal_of(tile) == animal for tile in each.tiles) >= 3
    ]
    return max(claims, key=lambda seat: animal + MARK in market.traders[seat].tiles, default=None)


def _roll(market: Market, roll: commands.Roll) -> Iterator[Event]:
    start, steps = market.traders[roll.seat].square, sum(roll.dice)
    to = (start + steps) % SQUARES
    overtakes = tuple(seat for seat, other in enumerate(market.traders) if 0 < (other.square - start) % SQUARES < steps)
    yield happened.DieRolled(seat=roll.seat, dice=roll.dice, drawn_by=roll.drawn_by)
    yield happened.PawnMoved(seat=roll.seat, to=to, overtakes=overtakes)
    yield from [happened.PhaseBegun(phase="overtaking")] if overtakes else _square_acts(market, to)


def _square_acts(market: Market, square: int) -> Iterator[Event]:
    seat, lord = market.mover, controller(market, wedge_of(square))
    if lord is not None and lord != seat:
        yield happened.TollPaid(seat=seat, to=lord, yuan=min(TOLL, market.traders[seat].yuan))
    if is_symbol(square) and lord is None:
        yield happened.BankPaid(seat=seat, yuan=SYMBOL_PAY)
    yield happened.PhaseBegun(phase="draw") if market.pagoda and not is_symbol(square) else _next_turn(market)


def _draw(market: Market, draw: commands.DrawTile) -> Iterator[Event]:
    if draw.tile not in market.in_pagoda(draw.lot):
        raise BrokenRule("pagoda", _("The pagoda holds no `{tile}`.", tile=tile_name(draw.tile)))
    yield happened.TileDrawn(seat=draw.seat, tile=draw.secret or draw.tile, face=draw.face, drawn_by=draw.drawn_by)
    if draw.lot and draw.face == "up":
        yield happened.PhaseBegun(phase="auction")


def _check_holds(market: Market, seat: Seat, tile: Tile) -> None:
    if tile not in (tiles := market.traders[seat].tiles):
        held = [f"`{each}`" for each in dict.fromkeys(tiles)] or "no tile"
        raise BrokenRule(
            "tiles", _("{who} has no `{tile}`, and holds {held}.", who=Who(seat), tile=tile_name(tile), held=held)
        )


def _next_turn(market: Market) -> Event:
    return happened.TurnPassed(seat=(market.mover + 1) % len(market.traders))


def _victory(market: Market, event: MandarinEvent) -> list[Event]:
    winners = tuple(seat for seat, trader in enumerate(evolve(market, event).traders) if wins(trader.tiles))
    return [GameEnded(status="finished", winners=winners)] if winners else []


def _adjust(market: Market, adjust: commands.AdjustTrader) -> Iterator[Event]:
    seat, values = adjust.seat, adjust.values
    if missing := Counter(values.tiles) - market.in_pagoda(adjust.lot) - Counter(market.traders[seat].tiles):
        why = _(
            "The pagoda has no further `{tile}`. If another player holds it, adjust that player first.",
            tile=tile_name(min(missing)),
        )
        raise BrokenRule("adjust", why)
    tiles = None if values.tiles is None else tuple(sorted(values.tiles))
    adjusted = happened.TraderAdjusted(
        seat=seat, reason=adjust.reason, square=values.square, yuan=values.yuan, tiles=tiles
    )
    yield adjusted
    nothing_to_draw = market.phase == "draw" and not market.drawn and not evolve(market, adjusted).pagoda
    yield from _victory(market, adjusted) or [_next_turn(market)] * nothing_to_draw
