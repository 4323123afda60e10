"""Speaking, paying and passing."""

import pytest

from tests.domain.quella_volta.scenes import (
    ACTIONS,
    WORLD,
    act,
    all_pass,
    awaited,
    blunt,
    finish_round,
    new,
    of_each,
    passes,
    seated,
    story,
    talking,
)


@pytest.mark.parametrize("action", ACTIONS)
def test_an_action_costs_its_counter_which_then_rises_for_everybody(action):
    table = talking()

    for name in ("Corda", "Sacco", "Remo"):
        act(table, action, introduces=new(name) if action == "introduce" else None)

    assert of_each(table, "sparks") == (9, 9, 7, 10)
    assert table.state["costs"] == dict.fromkeys(ACTIONS, 1) | {action: 4}


def test_the_elf_may_pay_one_more_and_the_counter_still_rises_by_one():
    table = talking()
    act(table, "plan")

    act(table, "plan", raise_cost=True)

    assert (table.each("sparks")["Bruno"], table.state["costs"]["plan"]) == (8, 3)


@pytest.mark.parametrize(("player", "passed"), [("Anna", 0), ("Carla", 2), ("Dario", 3)])
def test_only_the_elf_raises_a_cost(player, passed):
    table = talking()
    passes(table, passed)

    refusal = table.refuses("act", player, action="plan", text="Partimmo.", raise_cost=True)

    assert (refusal.rule, refusal.move) == ("power", 2 + passed)
    assert "Only the elf" in refusal.message


def test_a_last_spark_may_be_spent():
    table = talking()
    table.adjust("Anna", sparks=1)

    act(table, "plan")

    assert table.each("sparks")["Anna"] == 0


@pytest.mark.parametrize(("sparks", "raised", "price"), [(0, False, "1 Spark"), (1, True, "2 Sparks")])
def test_one_who_cannot_pay_is_still_asked_and_can_only_pass(sparks, raised, price):
    table = talking()
    table.adjust("Bruno", sparks=sparks)
    passes(table)
    assert awaited(table) == ("Bruno", ["act", "pass"])

    refusal = table.refuses("act", "Bruno", action="twist", text="Cademmo.", raise_cost=raised)

    assert (refusal.rule, refusal.move) == ("sparks", 4)
    assert f"This `twist` costs {price}, and Bruno has only {sparks}." in refusal.message


@pytest.mark.parametrize(
    ("action", "changes"),
    [
        ("plan", {"Torre": 3, "Lanterna": 2}),
        ("relation", {"Torre": 3, "Lanterna": 2}),
        ("twist", {"Torre": 3, "Lanterna": 2}),
        ("introduce", {"Corda": 1}),
        ("describe", {}),
    ],
)
def test_each_action_has_its_effect_on_the_world_once_it_is_settled(action, changes):
    table = talking()

    act(table, action, "Torre", "Lanterna")
    assert table.state["world"] == WORLD

    act(table, "describe")
    assert table.state["world"] == WORLD | changes


def test_an_element_named_twice_counts_once():
    table = talking()

    act(table, "plan", "Torre", "torre")
    assert table.state["sentence"]["mentions"] == ["Torre"]

    all_pass(table)
    assert table.state["world"]["Torre"] == 3


def test_the_next_sentence_may_mention_what_the_open_one_introduces():
    table = talking()
    act(table, "introduce")

    act(table, "twist", "Corda")
    all_pass(table)

    assert table.state["world"]["Corda"] == 2


@pytest.mark.parametrize("name", ["torre", "corda"])
def test_what_is_in_the_world_or_about_to_settle_there_cannot_be_introduced(name):
    table = talking()
    act(table, "introduce")
    before = table.state

    refusal = table.refuses("act", "Bruno", action="introduce", text="Eccola.", introduces=new(name))

    assert (refusal.rule, refusal.move) == ("elements", 3)
    assert f"“{name}” is already in the world" in refusal.message
    assert table.state == before


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"action": "introduce"}, "The action `introduce` needs `introduces`"),
        ({"introduces": new("Corda")}, "`introduces` goes only with the action `introduce`"),
        ({"action": "introduce", "introduces": {"name": "Corda"}}, "`introduces.kind` is missing"),
        ({"action": "sing"}, "`action` must be 'plan', 'relation', 'introduce', 'twist' or 'describe'"),
        ({"text": " "}, "`text` must not be blank"),
    ],
)
def test_a_sentence_that_cannot_be_read_is_refused_by_field(fields, why):
    refusal = talking().cannot_read("act", "Anna", **{"action": "plan", "text": "Partimmo."} | fields)

    assert refusal.move == 2
    assert why in refusal.message


def test_a_description_takes_the_token_at_once_but_not_the_turn():
    table = talking()
    act(table, "plan")

    act(table, "describe")

    assert (table.state["first_player"], table.state["turn"]) == ("Bruno", "Carla")


def test_the_last_to_describe_opens_the_next_round_even_if_blunted():
    table = talking()
    act(table, "describe")
    act(table, "describe")
    act(table, "describe")
    blunt(table, "Dario")

    finish_round(table)
    assert awaited(table) == ("Carla", ["story"])

    story(table)
    assert awaited(table) == ("Carla", ["act", "pass"])


def test_one_who_has_passed_is_passed_over_for_the_rest_of_the_round():
    table = talking()
    passes(table)
    turns = []

    for action in ("plan", "twist", "relation", "describe"):
        act(table, action)
        turns.append(table.state["turn"])

    assert turns == ["Carla", "Dario", "Bruno", "Carla"]
    assert of_each(table, "passed") == (True, False, False, False)


def test_the_last_talker_goes_on_alone_until_the_fourth_pass():
    table = talking()
    passes(table, 3)

    act(table, "plan")
    assert awaited(table) == ("Dario", ["act", "pass"])

    passes(table)
    assert awaited(table) == (None, ["score"])


@pytest.mark.parametrize(("move", "fields"), [("act", {"action": "plan", "text": "Partimmo."}), ("pass", {})])
@pytest.mark.parametrize(
    ("scene", "rule", "number", "why"),
    [(talking, "turn", 2, "It is not Bruno's turn"), (seated, "sequence", 1, "expects `story` from Anna")],
)
def test_nobody_speaks_or_passes_out_of_turn_or_before_the_story(scene, rule, number, why, move, fields):
    refusal = scene().refuses(move, "Bruno", **fields)

    assert (refusal.rule, refusal.move) == (rule, number)
    assert why in refusal.message
