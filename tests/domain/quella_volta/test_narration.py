"""Quella Volta's moves in sentences."""

import pytest

from domain.quella_volta.objective_cards import OBJECTIVE_WORDINGS
from tests.domain.quella_volta.scenes import act, all_pass, blunt, dealt, new, passes, results, seated, story, talking


def test_the_operator_is_told_the_deal():
    assert dealt().told == "Objectives are dealt: Anna gets 1; Bruno gets 2; Carla gets 3; Dario gets 4 and 5."


def test_a_story_tells_what_it_does_to_the_world():
    table = seated({"Lanterna": 1, "Oste": 3})

    story(table, new("Lago"), new("Lanterna"), new("Oste"))

    assert table.told == (
        "Anna reads a Lost Story: “Quella volta pioveva.” "
        "Lago enters the world with 3 links. Lanterna rises to 3 links."
    )


def test_a_description_tells_of_the_token():
    table = talking()

    act(table, "describe", text="Era buio.")

    assert table.told == "Anna describes, for 1 Spark: “Era buio.” Anna takes the First Player token."


def test_a_blunting_is_told_with_its_price():
    table = talking()
    act(table, "plan")

    blunt(table, "Dario", text="Restammo.")

    assert table.told == "Dario blunts it, for 3 Sparks: “Restammo.”"


def test_the_move_that_closes_a_sentence_tells_how_it_settled():
    table = talking()
    act(table, "introduce")

    passes(table, 4)

    assert table.told == "Anna passes. Corda enters the world with 1 link."


def test_a_scoring_tells_the_verdicts_the_decay_and_the_new_round():
    table = talking()
    act(table, "plan")
    passes(table, 3)
    act(table, "twist")
    all_pass(table)

    table.make("score", results=results(1, 2, 3, 4, met=["Anna"]))

    assert table.told.startswith(f"Scoring. Anna met card 1 for 5 Grams: “{OBJECTIVE_WORDINGS[1].en}”\nBruno missed")
    assert table.told.endswith("Torre fades to 1 link. Lanterna is forgotten. Oste fades to 3 links. Round 2 opens.")


@pytest.mark.parametrize(
    ("values", "told"),
    [
        ({"sparks": 1, "grams": 0, "passed": True}, "has 1 Spark, has 0 Grams and has passed"),
        ({"passed": False}, "may speak"),
    ],
)
def test_an_adjustment_is_told_with_its_reason(values, told):
    table = talking()

    table.make("adjust", "Carla", reason="il gatto", set=values)

    assert table.told == f"Outside the rules, Carla now {told}. The reason: “il gatto”"


def test_the_set_up_tells_what_the_world_remembers():
    assert "The world remembers Torre, Lanterna and Oste." in seated().told


def test_a_price_that_a_power_changed_says_so():
    table = talking()
    passes(table)

    act(table, "plan", raise_cost=True)
    assert "at the elf’s raised cost, for 2 Sparks" in table.told
    blunt(table, "Anna")
    assert "at the dwarf’s price, for 3 Sparks" in table.told
