"""Auctions and sales."""

import pytest

from tests.domain.mandarin.scenes import at_auction, awaited, draw, drawing, roll, set_for, yuan

HAND = {"tiles": ["ox", "ox", "ox*"]}


@pytest.mark.parametrize(
    ("buyer", "price", "left"),
    [("Carla", 1, (3000, 3000, 2999)), ("Bruno", 3000, (3000, 0, 3000)), ("Anna", 500, (2500, 3000, 3000))],
)
def test_anyone_may_buy_the_lot_the_drawer_too_and_the_bank_takes_the_price(buyer, price, left):
    table = at_auction()

    table.make("auction", buyer=buyer, price=price)

    assert (table.each("tiles")[buyer], yuan(table)) == (["dog", "pig*"], left)
    assert (table.state["drawn"], table.state["pagoda"], awaited(table)) == ([], 70, ("Bruno", ["roll"]))


def test_an_unsold_lot_returns_to_the_pagoda_and_can_fall_again():
    table = at_auction()

    table.make("auction")
    assert (table.state["drawn"], table.state["pagoda"], awaited(table)) == ([], 72, ("Bruno", ["roll"]))

    roll(table, 1)
    draw(table, "pig*", "up")
    assert table.state["drawn"] == ["pig*"]


def test_nobody_pays_more_than_they_have():
    refusal = at_auction().refuses("auction", buyer="Bruno", price=3001)

    assert (refusal.rule, refusal.move) == ("auction", 4)
    assert "The `price` is 3001 yuan, and Bruno has only 3000." in refusal.message


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"buyer": "Bruno", "price": 0}, "`price` must be from 1"),
        ({"buyer": "Bruno"}, "`buyer` and `price` go together"),
        ({"price": 10}, "`buyer` and `price` go together"),
    ],
)
def test_a_sold_lot_has_a_buyer_and_a_price_of_at_least_1(fields, why):
    refusal = at_auction().cannot_read("auction", **fields)

    assert refusal.move == 4
    assert why in refusal.message


@pytest.mark.parametrize("move", ["keep", "draw"])
def test_a_lot_that_is_up_for_auction_is_no_longer_the_drawers(move):
    refusal = at_auction().refuses(move, "Anna")

    assert (refusal.rule, refusal.move) == ("sequence", 4)
    assert "expects `auction` from the table" in refusal.message


def test_a_first_tile_cannot_be_auctioned():
    table = drawing()
    draw(table, "pig", "up")

    refusal = table.refuses("auction")

    assert (refusal.rule, refusal.move) == ("sequence", 3)
    assert "expects `draw` or `keep` from Anna" in refusal.message


@pytest.mark.parametrize(("tile", "cash", "left"), [("ox", 3200, ["ox", "ox*"]), ("ox*", 3400, ["ox", "ox"])])
def test_a_tile_sells_for_200_or_400_with_the_mark_and_the_turn_goes_on(tile, cash, left):
    table = set_for(Anna=HAND)

    table.make("sell", "Anna", tile=tile)

    assert (table.each("yuan")["Anna"], table.each("tiles")["Anna"]) == (cash, left)
    assert (table.state["pagoda"], table.state["controls"], awaited(table)) == (70, {}, ("Anna", ["roll"]))


def test_a_player_may_sell_before_rolling_after_overtaking_and_before_the_first_draw():
    table = set_for(Anna=HAND, Bruno={"square": 2})
    assert {"move": "sell", "player": "Anna"} in table.state["open_moves"]

    table.make("sell", "Anna", tile="ox")
    roll(table, 2)
    table.make("sell", "Anna", tile="ox")
    table.make("stay", "Anna")
    table.make("sell", "Anna", tile="ox*")

    assert (table.each("yuan")["Anna"], awaited(table)) == (3800, ("Anna", ["draw"]))


@pytest.mark.parametrize("faces", [["down"], ["down", "up"]])
def test_nobody_sells_while_tiles_lie_drawn(faces):
    table = drawing(Anna=HAND)
    for face in faces:
        draw(table, "pig", face)

    refusal = table.refuses("sell", "Anna", tile="ox")

    assert (refusal.rule, refusal.move) == ("sequence", 3 + len(faces))
    assert "`sell` is not open now" in refusal.message


@pytest.mark.parametrize(
    ("player", "rule", "why"),
    [("Bruno", "turn", "not Bruno's turn to `sell`"), ("Anna", "tiles", "Anna has no `ox`, and holds no tile")],
)
def test_a_player_sells_only_their_own_tiles_in_their_own_turn(player, rule, why):
    refusal = set_for(Bruno=HAND).refuses("sell", player, tile="ox")

    assert (refusal.rule, refusal.move) == (rule, 2)
    assert why in refusal.message
