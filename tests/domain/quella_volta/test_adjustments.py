"""When the table departs from Quella Volta's rules."""

import pytest

from tests.domain.quella_volta.scenes import act, all_pass, awaited, of_each, passes, seated, talking


def test_sparks_and_grams_are_set_and_the_sentence_stays_open():
    table = talking()
    act(table, "plan")
    sentence = table.state["sentence"]

    table.adjust("Bruno", sparks=0, grams=7)

    assert (of_each(table, "sparks"), of_each(table, "grams")) == ((9, 0, 10, 10), (0, 7, 0, 0))
    assert (table.state["sentence"], table.state["turn"]) == (sentence, "Bruno")


@pytest.mark.parametrize(("player", "turn"), [("Anna", "Bruno"), ("Bruno", "Anna")])
def test_marking_a_pass_moves_the_turn_only_if_it_was_that_players(player, turn):
    table = talking()

    table.adjust(player, passed=True)

    assert (table.each("passed")[player], table.state["turn"]) == (True, turn)


def test_a_fourth_pass_by_adjustment_ends_the_talking_and_settles_the_sentence():
    table = talking()
    act(table, "plan", "Torre")
    passes(table, 3)

    table.adjust("Anna", passed=True)

    assert (awaited(table), table.state["world"]["Torre"]) == ((None, ["score"]), 3)


def test_a_player_whose_pass_is_undone_speaks_when_the_turn_comes_round():
    table = talking()
    passes(table)

    table.adjust("Anna", passed=False)
    assert table.state["turn"] == "Bruno"

    passes(table, 3)
    assert awaited(table) == ("Anna", ["act", "pass"])


def scoring():
    table = talking()
    all_pass(table)
    return table


@pytest.mark.parametrize(("scene", "passed", "number"), [(seated, True, 1), (scoring, False, 6)])
def test_a_pass_changes_only_while_the_heroes_are_talking(scene, passed, number):
    refusal = scene().refuses("adjust", "Anna", reason="a slip", set={"passed": passed})

    assert (refusal.rule, refusal.move) == ("adjust", number)
    assert "`passed` can change only while the heroes are talking" in refusal.message


def test_restating_a_pass_at_the_scoring_changes_nothing():
    table = scoring()

    table.adjust("Anna", passed=True, grams=2)

    assert (awaited(table), table.each("grams")["Anna"]) == ((None, ["score"]), 2)


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"sparks": -1}, "`set.sparks` must be at least 0"),
        ({"grams": -1}, "`set.grams` must be at least 0"),
        ({"character": "pagi"}, "Unknown field “character” in `set`"),
        ({"hand": [3]}, "Unknown field “hand” in `set`"),
        ({}, "at least one of `sparks`, `grams` and `passed`"),
    ],
)
def test_values_that_no_hero_could_have_are_refused(values, why):
    refusal = seated().cannot_read("adjust", "Anna", reason="a slip", set=values)

    assert refusal.move == 1
    assert why in refusal.message
