"""What each square does, and the swap."""

import pytest

from tests.domain.ocanto.scenes import awaited, idle, landed, ocanto, pass_trial, pawn, placed, roll

PLAIN = [2, 3, 4, 7, 10, 11, 12, 13, 16, 20, 21, 24, 25, 26, 28, 30, 33, 34, 37, 39, 40, 43, 46, 47, 49, 51, 53, 55]


@pytest.mark.parametrize(
    ("square", "place", "rests", "held"),
    [
        (6, "bridge", 12, None),
        (15, "poet", 15, None),
        (19, "inn", 19, "inn"),
        (31, "well", 31, "well"),
        (35, "mother", 35, None),
        (42, "maze", 30, None),
        (48, "storyteller", 48, None),
        (52, "prison", 52, "prison"),
        (58, "death", 0, None),
    ],
)
def test_a_special_square_acts_at_once_and_calls_for_the_trial_die(square, place, rests, held):
    table = landed(square)

    assert pawn(table, "Anna") == (rests, held)
    assert awaited(table) == ("Anna", ["trial_die"])
    assert table.state["trial"] == {"place": place, "prompt": None, "prize": None, "trials": 1}
    assert table.state["dice"] is None


@pytest.mark.parametrize("square", [8, 17, 22, 29, 38, 44, 56, 61])
def test_a_heritage_square_offers_a_telling_or_the_challenge(square):
    table = landed(square)

    assert pawn(table, "Anna") == (square, None)
    assert awaited(table) == ("Anna", ["trial", "trial_die"])


def test_on_any_other_square_the_turn_passes():
    for square in [*PLAIN, 57, 60, 62]:
        table = landed(square)

        assert (pawn(table, "Anna"), awaited(table)) == ((square, None), ("Bruno", ["roll"]))
        assert table.state["trial"] is None


def test_a_pawn_that_is_landed_on_goes_to_where_the_mover_began():
    table = placed(10, 13)

    roll(table, "Anna", 1, 2)

    assert table.each("square") == {"Anna": 13, "Bruno": 10}


@pytest.mark.parametrize(
    ("start", "other", "dice"),
    [(4, 12, (1, 1)), (40, 30, (1, 1)), (3, 7, (1, 1)), (0, 29, (6, 3)), (55, 60, (5, 6))],
    ids=["bridge", "maze", "goose", "nine", "bounce"],
)
def test_the_swap_is_where_the_mover_comes_to_rest(start, other, dice):
    table = placed(start, other)

    roll(table, "Anna", *dice)

    assert table.each("square") == {"Anna": other, "Bruno": start}


@pytest.mark.parametrize(("start", "other", "rests"), [(3, 5, 7), (4, 6, 12), (1, 2, 3)])
def test_a_pawn_that_the_mover_only_touches_or_passes_stays(start, other, rests):
    table = placed(start, other)

    roll(table, "Anna", 1, 1)

    assert table.each("square") == {"Anna": rests, "Bruno": other}


@pytest.mark.parametrize(("start", "shared"), [(56, 0), (61, 63)])
def test_the_start_and_the_goal_have_room_for_all(start, shared):
    table = placed(start, shared, 10, ending="all", one_die_from=63)

    roll(table, "Anna", 1, 1)

    assert table.each("square") == {"Anna": shared, "Bruno": shared, "Carla": 10}


@pytest.mark.parametrize(("start", "other"), [(8, 10), (9, 11), (19, 21), (31, 33), (52, 55)])
def test_a_swapped_pawn_sets_off_nothing(start, other):
    table = placed(start, other)

    roll(table, "Anna", 1, other - start - 1)

    assert pawn(table, "Bruno") == (start, None)
    assert awaited(table) == ("Bruno", ["roll"])


@pytest.mark.parametrize(("square", "hold"), [(19, "inn"), (31, "well"), (52, "prison")])
def test_a_second_pawn_frees_the_first_and_is_held_in_its_place(square, hold):
    table = placed(square - 3, square)
    table.adjust("Bruno", held=hold)

    roll(table, "Anna", 1, 2)
    pass_trial(table, "Anna")

    assert (pawn(table, "Anna"), pawn(table, "Bruno")) == ((square, hold), (square - 3, None))
    assert awaited(table) == ("Bruno", ["roll"])


def test_the_inn_costs_one_turn_and_its_hold_ends_as_that_turn_goes_by():
    table = landed(19)
    pass_trial(table, "Anna")
    idle(table, "Bruno")
    assert pawn(table, "Anna") == (19, "inn")

    idle(table, "Carla")
    assert (pawn(table, "Anna"), table.state["turn"]) == ((19, None), "Bruno")

    idle(table, "Bruno")
    idle(table, "Carla")
    assert awaited(table) == ("Anna", ["roll"])


def test_a_player_in_the_well_is_passed_over_turn_after_turn():
    table = landed(31)
    pass_trial(table, "Anna")

    for _ in range(3):
        idle(table, "Bruno")
        idle(table, "Carla")

    assert (pawn(table, "Anna"), table.state["turn"]) == ((31, "well"), "Bruno")


def test_with_the_other_in_the_well_the_one_at_the_inn_plays_again_at_once():
    table = placed(17, 31)
    table.adjust("Bruno", held="well")

    roll(table, "Anna", 1, 1)
    pass_trial(table, "Anna")

    assert (pawn(table, "Anna"), awaited(table)) == ((19, None), ("Anna", ["roll"]))


def test_a_declined_trial_undoes_nothing_that_the_square_did():
    table = ocanto()
    roll(table, "Anna", 3, 3)
    table.make("trial_die", "Anna", die=1)

    table.make("trial", "Anna", outcome="failed")

    assert pawn(table, "Anna") == (12, None)
