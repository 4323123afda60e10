"""Changing one thing in the open sentence."""

import pytest

from tests.domain.quella_volta.scenes import (
    NAMES,
    WORLD,
    act,
    all_pass,
    awaited,
    blunt,
    finish_round,
    new,
    of_each,
    passes,
    story,
    talking,
)

WITHHELD = {"withheld": True}


def spoken(action="plan"):
    """Anna has spoken of the Torre, in move 2, for 1 Spark."""
    table = talking()
    act(table, action, "Torre", text="Salimmo sulla Torre.")
    return table


@pytest.mark.parametrize(("player", "left"), [("Anna", 7), ("Bruno", 8), ("Carla", 7), ("Dario", 7)])
def test_anyone_blunts_for_two_more_than_was_paid_and_the_dwarf_for_one(player, left):
    table = spoken()

    blunt(table, player)

    assert table.each("sparks")[player] == left


def test_a_blunting_moves_no_counter_and_leaves_the_turn():
    table = spoken()
    costs = table.state["costs"]

    blunt(table, "Bruno")

    assert (table.state["costs"], awaited(table)) == (costs, ("Bruno", ["act", "pass"]))


def test_the_state_lists_each_wording_with_who_gave_it_and_at_what_price():
    table = spoken()

    blunt(table, "Dario", text="Cademmo dalla Torre.")
    blunt(table, "Anna", text="Cademmo dalla Lanterna.", replace="Torre", with_="Lanterna")
    blunt(table, "Carla", text="Cademmo dalla Lanterna nel Lago.", introduces=new("Lago", "place"))

    assert table.state["sentence"] == {
        "move": 2,
        "action": "plan",
        "wordings": [
            {"player": "Anna", "text": "Salimmo sulla Torre.", "paid": 1},
            {"player": "Dario", "text": "Cademmo dalla Torre.", "paid": 3},
            {"player": "Anna", "text": "Cademmo dalla Lanterna.", "paid": 4},
            {"player": "Carla", "text": "Cademmo dalla Lanterna nel Lago.", "paid": 6},
        ],
        "mentions": ["Lanterna"],
        "introduces": ["Lago"],
        "blunting_costs": {"Anna": 7, "Bruno": 8, "Carla": 8, "Dario": 8},
    }
    assert of_each(table, "sparks") == (5, 11, 4, 7)


def test_each_blunting_is_one_event_that_points_to_its_sentence():
    table = spoken()

    for player, fields in (("Bruno", {}), ("Carla", {"introduces": new("Lago")}), ("Anna", {"with_": "Oste"})):
        blunt(table, player, **fields)

        assert [(event.stored_as, event.sentence) for event in table.events] == [("quella_volta.sentence_blunted", 2)]


def test_the_elfs_raised_sentence_is_dearer_to_blunt():
    table = talking()
    passes(table)
    act(table, "plan", raise_cost=True)

    blunt(table, "Carla")

    assert table.each("sparks")["Carla"] == 6


def test_a_sentence_stays_open_through_three_passes_even_to_one_who_has_passed():
    table = spoken()
    passes(table, 3)
    assert [each["player"] for each in table.state["open_moves"] if each["move"] == "blunt"] == list(NAMES)

    blunt(table, "Bruno")

    assert (table.each("sparks")["Bruno"], table.each("passed")["Bruno"]) == (8, True)


def test_the_next_act_closes_the_sentence_and_its_price_starts_afresh():
    table = spoken()
    blunt(table, "Dario")
    act(table, "twist")

    blunt(table, "Carla")

    assert [each["paid"] for each in table.state["sentence"]["wordings"]] == [1, 3]
    assert table.state["sentence"]["move"] == 4


def next_round(table):
    finish_round(table)
    story(table)


@pytest.mark.parametrize(("close", "number"), [(all_pass, 7), (next_round, 9)])
def test_after_the_fourth_pass_there_is_nothing_to_blunt(close, number):
    table = spoken()
    close(table)

    refusal = table.refuses("blunt", "Bruno", text="Scendemmo.")

    assert (refusal.rule, refusal.move, table.state["sentence"]) == ("sequence", number, None)
    assert "`blunt` is not open now" in refusal.message


def test_a_lost_story_cannot_be_blunted():
    refusal = talking().refuses("blunt", "Bruno", text="Nevicava.")

    assert (refusal.rule, refusal.move) == ("sequence", 2)
    assert "`blunt` is not open now" in refusal.message


@pytest.mark.parametrize(
    ("action", "fields", "changes"),
    [
        ("plan", {}, {"Torre": 3}),
        ("plan", {"with_": "Oste"}, {"Torre": 3, "Oste": 5}),
        ("plan", {"with_": "Oste", "replace": "Torre"}, {"Oste": 5}),
        ("plan", {"introduces": new("Lago")}, {"Torre": 3, "Lago": 1}),
        ("plan", {"introduces": new("Lago"), "replace": "Torre"}, {"Lago": 1}),
        ("describe", {"with_": "Oste"}, {}),
        ("describe", {"introduces": new("Lago")}, {"Lago": 1}),
        ("introduce", {"with_": "Oste", "replace": "Corda"}, {}),
        ("introduce", {"introduces": new("Lago")}, {"Corda": 1, "Lago": 1}),
        ("introduce", {"introduces": new("Lago"), "replace": "corda"}, {"Lago": 1}),
    ],
)
def test_a_sentence_is_settled_in_its_last_form(action, fields, changes):
    table = spoken(action)

    blunt(table, "Carla", **fields)
    assert table.state["world"] == WORLD

    all_pass(table)
    assert table.state["world"] == WORLD | changes


def test_an_element_that_was_blunted_out_may_be_blunted_back_in():
    table = spoken()
    blunt(table, "Bruno", replace="Torre", with_="Oste")

    blunt(table, "Anna", replace="Oste", with_="Torre", text="Salimmo sulla Torre.")
    all_pass(table)

    assert table.state["world"] == WORLD | {"Torre": 3}


def test_the_next_act_cannot_mention_what_was_blunted_out_before_it_entered():
    table = spoken("introduce")
    blunt(table, "Dario", replace="Corda", with_="Oste")

    refusal = table.refuses("act", "Bruno", action="plan", text="La annodammo.", mentions=["Corda"])

    assert (refusal.rule, refusal.move) == ("elements", 4)
    assert "“Corda” is not in the world" in refusal.message


@pytest.mark.parametrize(
    ("player", "fields", "rule", "why"),
    [
        ("Bruno", {"text": "Salimmo sulla Torre."}, "blunting", "must differ from the sentence's latest wording"),
        ("Bruno", {"text": " Salimmo  sulla Torre. "}, "blunting", "must differ from the sentence's latest wording"),
        ("Bruno", {"with_": "torre"}, "blunting", "Torre is already in the sentence"),
        ("Bruno", {"with_": "Torre", "replace": "Torre"}, "blunting", "Torre is already in the sentence"),
        ("Bruno", {"with_": "Lanterma"}, "elements", "“Lanterma” is not in the world. Did you mean “Lanterna”?"),
        ("Bruno", {"with_": "Corda"}, "elements", "“Corda” is not in the world"),
        ("Bruno", {"with_": "Oste", "replace": "Lanterna"}, "elements", "“Lanterna” is not in the sentence"),
        ("Bruno", {"with_": "Oste", "replace": "Cord"}, "elements", "in the sentence. Did you mean “Corda”?"),
        ("Carla", {"introduces": new("oste")}, "elements", "“oste” is already in the world"),
        ("Carla", {"introduces": new("corda")}, "elements", "“corda” is already in the sentence"),
        ("Anna", {"introduces": new("Lago")}, "power", "Only the human"),
        ("Bruno", {"introduces": new("Lago")}, "power", "Only the human"),
        ("Dario", {"introduces": new("Lago")}, "power", "Only the human"),
    ],
)
def test_a_blunting_against_the_rules_is_refused(player, fields, rule, why):
    refusal = spoken("introduce").refuses("blunt", player, **{"text": "Scendemmo."} | fields)

    assert (refusal.rule, refusal.move) == (rule, 3)
    assert why in refusal.message


def test_a_blunting_must_be_paid_in_full():
    table = spoken()
    table.adjust("Dario", sparks=2)

    refusal = table.refuses("blunt", "Dario", text="Scendemmo.")

    assert (refusal.rule, refusal.move) == ("sparks", 4)
    assert "This blunting costs 3 Sparks, and Dario has only 2." in refusal.message


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"replace": "Torre"}, "`replace` needs `with` or `introduces`"),
        ({"with_": "Oste", "introduces": new("Lago")}, "give `with` or `introduces`, not both"),
        ({"text": ""}, "`text` must not be blank"),
    ],
)
def test_a_blunting_gives_a_new_text_and_changes_one_thing(fields, why):
    refusal = spoken().cannot_read("blunt", "Carla", **{"text": "Scendemmo."} | fields)

    assert refusal.move == 3
    assert why in refusal.message


@pytest.mark.parametrize("texts", [[WITHHELD, WITHHELD], [WITHHELD, "Scendemmo."], ["Salimmo.", WITHHELD]])
def test_a_withheld_wording_is_taken_to_differ(texts):
    table = talking()
    act(table, "plan", text=texts[0])

    blunt(table, "Bruno", text=texts[1])

    assert [each["text"] for each in table.state["sentence"]["wordings"]] == texts
