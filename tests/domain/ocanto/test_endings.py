"""The Wanderer, and the Keepers of Memory."""

import pytest

from tests.domain.ocanto.scenes import awaited, idle, landed, pass_trial, placed, roll


def outcome(table):
    return table.state["status"], table.state["wanderer"], table.state["winners"]


def test_the_first_to_arrive_is_the_wanderer_but_most_seeds_win():
    table = placed(62, 10)
    table.adjust("Bruno", seeds=1)

    roll(table, "Anna", 1)

    assert outcome(table) == ("finished", "Anna", ["Bruno"])
    assert awaited(table) == (None, [])


def test_keepers_with_as_many_seeds_share_the_title():
    table = placed(62, 10, 11)
    table.adjust("Carla", seeds=4)
    table.adjust("Bruno", seeds=3)
    table.adjust("Anna", seeds=4)

    roll(table, "Anna", 1)

    assert table.state["winners"] == ["Anna", "Carla"]


def test_when_all_play_on_one_who_has_arrived_is_passed_over():
    table = placed(62, 0, 0, ending="all")

    roll(table, "Anna", 1)
    idle(table, "Bruno")
    idle(table, "Carla")

    assert outcome(table) == ("playing", "Anna", [])
    assert awaited(table) == ("Bruno", ["roll"])


def test_when_all_play_on_the_last_arrival_ends_the_game_and_the_first_stays_the_wanderer():
    table = placed(0, 62, ending="all")
    idle(table, "Anna")
    roll(table, "Bruno", 1)
    table.adjust("Anna", square=62, seeds=1)

    roll(table, "Anna", 1)

    assert outcome(table) == ("finished", "Bruno", ["Anna"])


def test_nobody_waits_for_a_player_left_in_the_well():
    table = placed(62, 31, ending="all")
    table.adjust("Bruno", held="well", seeds=2)

    roll(table, "Anna", 1)

    assert outcome(table) == ("finished", "Anna", ["Bruno"])


def test_the_last_player_to_fall_into_the_well_still_has_their_trial():
    table = placed(29, 63, ending="all")

    roll(table, "Anna", 1, 1)
    assert outcome(table) == ("playing", "Bruno", [])

    pass_trial(table, "Anna")
    assert outcome(table) == ("finished", "Bruno", ["Anna"])


@pytest.mark.parametrize(("square", "hold", "expects"), [(19, "inn", ["roll"]), (52, "prison", ["escape", "wait"])])
def test_the_game_waits_for_a_last_player_at_the_inn_or_in_prison(square, hold, expects):
    table = placed(62, square, ending="all")
    table.adjust("Bruno", held=hold)

    roll(table, "Anna", 1)

    assert awaited(table) == ("Bruno", expects)


def test_a_stopped_game_has_its_keeper_but_no_wanderer_and_owes_no_trial():
    table = landed(15)
    table.adjust("Carla", seeds=2)

    table.make("end")

    assert outcome(table) == ("stopped", None, ["Carla"])
    assert table.state["trial"] is None
