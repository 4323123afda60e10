"""When the table departs from Mandarin's rules."""

import pytest

from tests.domain.mandarin.scenes import ZODIAC, awaited, draw, drawing, mandarin, pagoda_down_to, roll, set_for, yuan


def test_an_adjusted_pawn_overtakes_nobody_and_no_square_acts():
    table = set_for(Bruno={"square": 2, "tiles": ["ox"] * 3}, Anna={"square": 4, "yuan": 50})

    assert (table.each("square")["Anna"], yuan(table), awaited(table)) == (4, (50, 3000, 3000), ("Anna", ["roll"]))


def test_new_tiles_replace_the_old_and_the_pagoda_makes_up_the_difference():
    table = set_for(Anna={"tiles": ["rat*", "ox", "pig"]})

    table.adjust("Anna", tiles=["rat*", "dog"])
    assert (table.each("tiles")["Anna"], table.state["pagoda"]) == (["dog", "rat*"], 70)

    table.adjust("Anna", tiles=[])
    assert (table.each("tiles")["Anna"], table.state["pagoda"]) == ([], 72)


def test_a_winning_hand_wins_even_by_adjustment():
    table = set_for(Bruno={"tiles": list(ZODIAC)})

    assert (table.state["status"], table.state["winners"]) == ("finished", ["Bruno"])


def test_the_turn_passes_when_an_adjustment_leaves_nothing_to_draw():
    table = pagoda_down_to("pig*")
    roll(table, 1)

    table.adjust("Dario", tiles=[*table.each("tiles")["Dario"], "pig*"])

    assert awaited(table) == ("Bruno", ["roll"])


def test_a_draw_that_is_due_stays_due_wherever_the_pawn_is_put():
    table = drawing()

    table.adjust("Anna", square=4)

    assert awaited(table) == ("Anna", ["draw"])


def test_a_mover_who_stays_meets_the_square_where_the_pawn_now_is():
    table = set_for(Bruno={"square": 2})
    roll(table, 2)
    table.adjust("Anna", square=7)

    table.make("stay", "Anna")

    assert (yuan(table), awaited(table)) == ((3100, 3000, 3000), ("Bruno", ["roll"]))


@pytest.mark.parametrize("tiles", [["ox*"], ["pig*"], ["dog*", "dog*"], ["rat"] * 6])
def test_nobody_is_given_a_tile_that_is_held_drawn_or_was_never_made(tiles):
    table = drawing(Bruno={"tiles": ["ox*"]})
    draw(table, "pig*", "up")

    refusal = table.refuses("adjust", "Carla", reason="a slip", set={"tiles": tiles})

    assert (refusal.rule, refusal.move) == ("adjust", 4)
    assert f"The pagoda has no further `{tiles[0]}`" in refusal.message


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"square": 36}, "`set.square` must be from 0 to 35"),
        ({"yuan": -1}, "`set.yuan` must be at least 0"),
        ({"tiles": ["cat"]}, "`set.tiles[1]` must be rat, ox"),
        ({"sign": "ox"}, "Unknown field “sign” in `set`"),
        ({}, "at least one of `square`, `yuan` and `tiles`"),
    ],
)
def test_values_that_no_player_could_have_are_refused(values, why):
    refusal = mandarin().cannot_read("adjust", "Anna", reason="a slip", set=values)

    assert refusal.move == 1
    assert why in refusal.message


def test_a_drawn_tile_can_still_be_kept_when_an_adjustment_empties_the_pagoda():
    table = pagoda_down_to("pig", "pig*")
    roll(table, 1)
    draw(table, "pig", "up")

    table.adjust("Dario", tiles=[*table.each("tiles")["Dario"], "pig*"])

    assert awaited(table) == ("Anna", ["keep"])
