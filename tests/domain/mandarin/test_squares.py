"""Rolling, symbols and tolls."""

import pytest

from tests.domain.mandarin.scenes import awaited, mandarin, roll, set_for, yuan

OXEN = ["ox"] * 3


@pytest.mark.parametrize(("start", "die", "square"), [(1, 1, 2), (1, 6, 7), (35, 1, 0), (33, 6, 3)])
def test_a_pawn_moves_round_the_ring_by_one_die(start, die, square):
    table = set_for(Anna={"square": start})

    roll(table, die)

    assert table.each("square")["Anna"] == square
    assert [event.dice for event in table.events if event.stored_as == "mandarin.die_rolled"] == [(die,)]


def test_the_archive_throws_every_face_and_moves_by_what_it_threw():
    faces = set()
    for seed in range(40):
        table = mandarin(seed=seed)

        table.make("roll", "Anna")

        (die,) = table.events[0].dice
        assert (table.events[0].drawn_by, table.each("square")["Anna"]) == ("archive", 1 + die)
        faces.add(die)
    assert faces == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(("dice", "why"), [([1, 2], "`dice` must have at most 1"), ([7], "must be at most 6")])
def test_a_roll_is_one_ordinary_die(dice, why):
    refusal = mandarin().cannot_read("roll", "Anna", dice=dice)

    assert refusal.move == 1
    assert why in refusal.message


def test_nobody_rolls_out_of_turn():
    refusal = mandarin().refuses("roll", "Bruno", dice=[1])

    assert (refusal.rule, refusal.move) == ("turn", 1)
    assert "expects `roll` from Anna" in refusal.message


def test_on_a_symbol_the_bank_pays_100_and_the_turn_passes():
    table = mandarin()

    roll(table, 3)

    assert (yuan(table), awaited(table)) == ((3100, 3000, 3000), ("Bruno", ["roll"]))


@pytest.mark.parametrize("die", [2, 4])
def test_on_a_coloured_square_the_player_must_draw(die):
    table = mandarin()

    roll(table, die)

    assert (yuan(table), awaited(table)) == ((3000, 3000, 3000), ("Anna", ["draw"]))


@pytest.mark.parametrize(
    ("bruno", "carla", "controls"),
    [
        (["ox", "ox*"], [], {}),
        (OXEN, [], {"ox": "Bruno"}),
        (["ox", "ox", "ox*"], [], {"ox": "Bruno"}),
        (["ox"] * 4, ["ox", "ox*"], {"ox": "Bruno"}),
        (OXEN, ["ox", "ox", "ox*"], {"ox": "Carla"}),
        (["ox", "ox", "ox*"], OXEN, {"ox": "Bruno"}),
        (["ox", "ox", "dog"], [], {}),
    ],
)
def test_three_tiles_control_a_wedge_and_the_mark_breaks_a_tie(bruno, carla, controls):
    assert set_for(Bruno={"tiles": bruno}, Carla={"tiles": carla}).state["controls"] == controls


@pytest.mark.parametrize(("die", "then"), [(2, ("Anna", ["draw"])), (3, ("Bruno", ["roll"])), (4, ("Anna", ["draw"]))])
def test_a_stop_anywhere_in_anothers_wedge_costs_400_and_its_symbol_pays_nothing(die, then):
    table = set_for(Carla={"tiles": OXEN})

    roll(table, die)

    assert (yuan(table), awaited(table)) == ((2600, 3000, 3400), then)


@pytest.mark.parametrize("die", [1, 5])
def test_stopping_just_outside_a_wedge_costs_nothing(die):
    table = set_for(Carla={"tiles": OXEN})

    roll(table, die)

    assert yuan(table) == (3000, 3000, 3000)


def test_on_ones_own_symbol_there_is_neither_toll_nor_pay():
    table = set_for(Anna={"tiles": OXEN})

    roll(table, 3)

    assert (yuan(table), awaited(table)) == ((3000, 3000, 3000), ("Bruno", ["roll"]))
    assert "toll" not in table.told


def test_three_tiles_without_the_mark_still_pay_the_three_with_it():
    table = set_for(Anna={"tiles": OXEN}, Bruno={"tiles": ["ox", "ox", "ox*"]})

    roll(table, 3)

    assert yuan(table) == (2600, 3400, 3000)


@pytest.mark.parametrize("cash", [0, 150, 400])
def test_one_who_is_short_pays_all_that_there_is_and_plays_on(cash):
    table = set_for(Anna={"yuan": cash}, Bruno={"tiles": OXEN})

    roll(table, 2)

    assert (yuan(table), awaited(table)) == ((0, 3000 + cash, 3000), ("Anna", ["draw"]))
