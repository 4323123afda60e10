"""Players, their signs and their dates of birth."""

import pytest

from domain.errors import Malformed
from tests.domain.mandarin.scenes import ZODIAC, awaited, mandarin, roll, yuan


def with_anna(**fields):
    return mandarin(players=[{"name": "Anna"} | fields, {"name": "Bruno", "sign": "ox"}])


def test_each_starts_with_3000_yuan_and_no_tile_and_the_first_listed_rolls():
    table = mandarin()

    assert (yuan(table), table.each("tiles")["Anna"]) == ((3000, 3000, 3000), [])
    assert (table.state["pagoda"], table.state["drawn"], table.state["controls"]) == (72, [], {})
    assert (awaited(table), table.events[0].rules_version) == (("Anna", ["roll"]), 1)


@pytest.mark.parametrize(("sign", "square"), list(zip(ZODIAC, range(1, 36, 3), strict=True)))
def test_a_pawn_starts_on_the_symbol_of_its_sign(sign, square):
    table = with_anna(sign=sign)

    assert (table.each("sign")["Anna"], table.each("square")["Anna"]) == (sign, square)


def test_six_may_play_and_share_a_sign_and_the_turn_goes_round():
    table = mandarin(*["rat"] * 6)
    turns = []

    for _ in range(6):
        roll(table, 3)
        turns.append(table.state["turn"])

    assert turns == ["Bruno", "Carla", "Dario", "Elsa", "Fabio", "Anna"]
    assert set(table.each("square").values()) == {4}


@pytest.mark.parametrize(
    ("signs", "set_up", "why"),
    [
        (["rat"], {}, "`players` must have at least 2"),
        (["rat"] * 7, {}, "`players` must have at most 6"),
        (["rat", "cat"], {}, "`players[2].sign` must be 'rat', 'ox'"),
        (["rat", "ox"], {"rules": {"toll": 200}}, "Unknown field “toll” in `rules`"),
    ],
)
def test_a_table_that_the_game_cannot_seat_is_refused_as_move_0(signs, set_up, why):
    with pytest.raises(Malformed) as refusal:
        mandarin(*signs, **set_up)

    assert refusal.value.move == 0
    assert why in refusal.value.message


@pytest.mark.parametrize(
    ("eve", "old", "new_year", "new"),
    [
        ("1944-01-24", "goat", "1944-01-25", "monkey"),
        ("1954-02-02", "snake", "1954-02-03", "horse"),
        ("1966-01-20", "snake", "1966-01-21", "horse"),
        ("1985-02-19", "rat", "1985-02-20", "ox"),
        ("2000-02-04", "rabbit", "2000-02-05", "dragon"),
        ("2007-02-17", "dog", "2007-02-18", "pig"),
        ("2020-01-24", "pig", "2020-01-25", "rat"),
        ("2023-01-21", "tiger", "2023-01-22", "rabbit"),
        ("2025-01-28", "dragon", "2025-01-29", "snake"),
    ],
)
def test_the_sign_changes_on_the_lunar_new_year(eve, old, new_year, new):
    assert [with_anna(born=day).each("sign")["Anna"] for day in (eve, new_year)] == [old, new]


@pytest.mark.parametrize(
    ("fields", "sign"),
    [
        ({"born": "1900-01-31"}, "rat"),
        ({"born": "2100-12-31"}, "monkey"),
        ({"born": "03/02/2000"}, "rabbit"),
        ({"born": "2000-03-02", "sign": ""}, "dragon"),
        ({"born": "", "sign": "Dog"}, "dog"),
    ],
)
def test_a_sign_is_read_from_whichever_field_is_filled_in(fields, sign):
    assert with_anna(**fields).each("sign")["Anna"] == sign


def test_a_date_of_birth_leaves_no_trace_but_the_sign():
    by_birth, by_sign = with_anna(born="1985-02-19"), with_anna(sign="rat")

    assert by_birth.events == by_sign.events
    assert "1985-02-19" not in by_birth.events[0].model_dump_json()
    assert [kept.value for kept in by_birth.clerk.deposit.values] == ["Anna", "Bruno"]


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({}, "needs a `sign`, or a date of birth in `born`"),
        ({"born": " "}, "needs a `sign`, or a date of birth in `born`"),
        ({"born": "1985-02-19", "sign": "rat"}, "gives both `sign` and `born`"),
        ({"born": "1900-01-30"}, "has a `born` that must lie between 1900-01-31 and 2100-12-31"),
        ({"born": "2101-01-01"}, "has a `born` that must lie between 1900-01-31 and 2100-12-31"),
        ({"born": "1985-02-30"}, "has a `born` that must be a date"),
    ],
)
def test_a_player_whose_sign_cannot_be_told_is_refused(fields, why):
    with pytest.raises(Malformed) as refusal:
        with_anna(**fields)

    assert refusal.value.move == 0
    assert f"`players[1]` {why}" in refusal.value.message
