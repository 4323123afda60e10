"""Mandarin's moves in sentences."""

import pytest

from tests.domain.mandarin.scenes import at_auction, draw, drawing, mandarin, roll, set_for


def test_a_roll_tells_the_wedge_and_the_banks_pay():
    table = mandarin()

    roll(table, 3)

    assert table.told == "Anna throws 3. The pawn goes to 4, in the ox’s wedge. The bank pays Anna 100 yuan."


def test_an_overtaking_is_told_through_to_the_toll_that_was_really_paid():
    table = set_for(Anna={"yuan": 150}, Bruno={"square": 2, "tiles": ["ox"] * 4}, Carla={"square": 3})

    roll(table, 3)
    assert table.told.endswith("past Bruno and Carla.")

    table.make("take", "Anna", from_="Bruno", tile="ox")
    assert table.told == "Anna takes ox from Bruno."

    table.make("stay", "Anna")
    assert table.told == "Anna stays. Anna pays Bruno a toll of 150 yuan."


@pytest.mark.parametrize(
    ("sale", "told"),
    [
        ({"buyer": "Carla", "price": 700}, "Carla buys dog and pig* for 700 yuan."),
        ({}, "Nobody buys dog and pig*, and the lot goes back to the pagoda."),
    ],
)
def test_an_auction_is_told_from_the_tile_that_calls_it(sale, told):
    table = at_auction()
    assert table.told == "Anna draws pig*, face up. The lot goes to auction."

    table.make("auction", **sale)

    assert table.told == told


def test_a_sale_is_told_with_its_price():
    table = set_for(Anna={"tiles": ["ox*"]})

    table.make("sell", "Anna", tile="ox*")

    assert table.told == "Anna sells ox* for 400 yuan."


def test_the_winning_tile_ends_the_tale():
    table = drawing(Anna={"tiles": ["pig"] * 5})
    draw(table, "pig*", "up")

    table.make("keep", "Anna")

    assert table.told == "Anna keeps pig*. The game is over. Anna wins."


@pytest.mark.parametrize(
    ("values", "told"),
    [
        ({"square": 0, "yuan": 0, "tiles": ["ox", "dog"]}, "stands on 0, has 0 yuan and holds dog and ox"),
        ({"tiles": []}, "holds no tile"),
    ],
)
def test_an_adjustment_is_told_with_its_reason(values, told):
    table = mandarin()

    table.make("adjust", "Carla", reason="il gatto", set=values)

    assert table.told == f"Outside the rules, Carla now {told}. The reason: “il gatto”"
