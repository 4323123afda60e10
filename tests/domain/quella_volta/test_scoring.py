"""Grams, the next round and the end."""

import pytest

from tests.domain.quella_volta.scenes import (
    ACTIONS,
    NAMES,
    WORLD,
    act,
    all_pass,
    awaited,
    blunt,
    finish_round,
    new,
    of_each,
    results,
    seated,
    story,
    talking,
)


def all_plan_and_twist(table):
    for action in ["plan"] * 4 + ["twist"] * 4:
        act(table, action)
    all_pass(table)


@pytest.mark.parametrize(
    ("met", "grams"),
    [(0, (0, 0, 0, 0)), (1, (5, 0, 0, 0)), (2, (3, 3, 0, 0)), (3, (2, 2, 2, 0)), (4, (1, 1, 1, 1))],
)
def test_the_fewer_meet_their_objective_the_more_each_gains(met, grams):
    table = talking()
    all_plan_and_twist(table)

    table.make("score", results=results(1, 4, 6, 10, met=NAMES[:met]))

    assert of_each(table, "grams") == grams


def test_grams_add_up_over_the_rounds():
    table = talking()
    all_plan_and_twist(table)
    table.make("score", results=results(1, 4, 2, 3, met=["Anna", "Bruno"]))
    story(table)
    all_plan_and_twist(table)

    table.make("score", results=results(6, 7, 8, 9, met=["Anna"]))

    assert of_each(table, "grams") == (8, 3, 0, 0)


def test_a_new_round_adds_sparks_to_what_is_left_and_resets_costs_and_passes():
    table = talking()
    all_plan_and_twist(table)

    finish_round(table)

    assert of_each(table, "sparks") == (18, 18, 14, 12)
    assert of_each(table, "passed") == (False,) * 4
    assert (table.state["round"], table.state["costs"]) == (2, dict.fromkeys(ACTIONS, 1))
    assert awaited(table) == ("Anna", ["story"])


def test_the_third_scoring_ends_the_game_and_opens_nothing():
    table = seated()
    finish_round(table)
    finish_round(table)
    story(table)
    all_plan_and_twist(table)

    table.make("score", results=results(9, 10, 11, 12, met=["Bruno"]))

    assert (table.state["status"], table.state["round"], table.state["winners"]) == ("finished", 3, ["Bruno"])
    assert awaited(table) == (None, [])
    assert of_each(table, "sparks") == (28, 29, 24, 22)
    assert of_each(table, "passed") == (True,) * 4
    assert table.state["costs"] == dict.fromkeys(ACTIONS, 1) | {"plan": 5, "twist": 5}


def test_heroes_with_as_many_grams_share_the_win():
    table = seated()
    table.adjust("Dario", grams=3)
    table.adjust("Bruno", grams=3)

    for _ in range(3):
        finish_round(table)

    assert table.state["winners"] == ["Bruno", "Dario"]


def test_an_early_end_settles_the_open_sentence_brings_no_decay_and_names_winners():
    table = talking()
    table.adjust("Carla", grams=1)
    act(table, "plan", "Torre")
    blunt(table, "Carla", introduces=new("Lago"))

    table.make("end")

    assert table.state["world"] == WORLD | {"Torre": 3, "Lago": 1}
    assert (table.state["status"], table.state["winners"], table.state["sentence"]) == ("stopped", ["Carla"], None)


def test_the_scoring_waits_for_the_fourth_pass():
    refusal = talking().refuses("score", results=results(1, 2, 3, 4))

    assert (refusal.rule, refusal.move) == ("sequence", 2)
    assert "expects `act` or `pass` from Anna" in refusal.message


@pytest.mark.parametrize(
    ("shown", "rule", "why"),
    [
        (results(5, 6, 7, 7), "objective", "No card is scored twice in a game, and card 7 would be"),
        (results(5, 6, 7, 2), "objective", "No card is scored twice in a game, and card 2 would be"),
        ({"Anna": {"card": 5, "met": False}}, "players", "`results` leaves out Bruno, Carla and Dario"),
    ],
)
def test_every_player_shows_a_real_card_that_was_not_shown_before(shown, rule, why):
    table = seated()
    finish_round(table)
    story(table)
    all_pass(table)

    refusal = table.refuses("score", results=shown)

    assert (refusal.rule, refusal.move) == (rule, 12)
    assert why in refusal.message


def test_every_card_needs_the_tables_verdict():
    refusal = talking().cannot_read("score", results=results(1, 2, 3, 4) | {"Dario": {"card": 4}})

    assert (refusal.move, refusal.message) == (2, "`results.Dario.met` is missing.")
