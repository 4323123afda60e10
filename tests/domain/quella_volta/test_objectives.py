"""Credits, and the cards that need them."""

import pytest

from tests.domain.quella_volta.scenes import (
    ACTIONS,
    NEEDS,
    act,
    all_pass,
    blunt,
    finish_round,
    new,
    passes,
    results,
    story,
    talking,
)


def earned(table):
    return {name: sorted(credits) for name, credits in table.each("credits").items() if credits}


def after_anna_says(*actions):
    table = talking()
    act(table, actions[0])
    passes(table, 3)
    for action in actions[1:]:
        act(table, action)
    all_pass(table)
    return table


def anna_meets(card):
    return results(card, *[other for other in (1, 2, 3, 4) if other != card][:3], met=["Anna"])


@pytest.mark.parametrize("action", ACTIONS)
def test_a_sentence_gives_its_speaker_a_credit_once_it_is_settled(action):
    table = talking()

    act(table, action)
    assert earned(table) == {}

    all_pass(table)
    assert earned(table) == {"Anna": [action]}


@pytest.mark.parametrize(
    ("action", "bluntings", "credits"),
    [
        pytest.param("plan", [("Bruno", {"with_": "Oste"})], {"Anna": ["plan"]}, id="a blunter earns none"),
        pytest.param(
            "plan",
            [("Carla", {"introduces": new("Lago")})],
            {"Anna": ["introduce", "plan"], "Carla": ["introduce"]},
            id="the human's element counts for both",
        ),
        pytest.param(
            "introduce",
            [("Carla", {"introduces": new("Lago"), "replace": "Corda"})],
            {"Anna": ["introduce"], "Carla": ["introduce"]},
            id="also in place of the speaker's",
        ),
        pytest.param(
            "introduce",
            [("Carla", {"introduces": new("Lago")}), ("Carla", {"introduces": new("Remo")})],
            {"Anna": ["introduce"], "Carla": ["introduce"]},
            id="three new elements give one each",
        ),
        pytest.param(
            "introduce",
            [("Carla", {"introduces": new("Lago")}), ("Bruno", {"replace": "Lago", "with_": "Oste"})],
            {"Anna": ["introduce"]},
            id="the human's element is blunted out",
        ),
        pytest.param(
            "introduce", [("Carla", {"with_": "Oste"})], {"Anna": ["introduce"]}, id="the human brings nothing new"
        ),
    ],
)
def test_credits_follow_the_last_form_of_a_blunted_sentence(action, bluntings, credits):
    table = talking()
    act(table, action)

    for player, fields in bluntings:
        blunt(table, player, **fields)
    all_pass(table)

    assert earned(table) == credits


@pytest.mark.parametrize("blunter", ["Anna", "Bruno", "Carla"])
def test_an_introduction_blunted_into_a_known_element_counts_for_nothing(blunter):
    table = talking()
    act(table, "introduce")

    blunt(table, blunter, replace="Corda", with_="Oste")
    all_pass(table)

    assert earned(table) == {}


def test_the_human_who_blunts_his_own_sentence_gets_one_introduction():
    table = talking()
    passes(table, 2)
    act(table, "twist")

    blunt(table, "Carla", introduces=new("Lago"))
    all_pass(table)

    assert earned(table) == {"Carla": ["introduce", "twist"]}


@pytest.mark.parametrize("card", range(1, 21))
def test_a_card_is_met_with_its_two_credits_in_any_order(card):
    table = after_anna_says(*NEEDS[card])

    table.make("score", results=anna_meets(card))

    assert table.each("grams")["Anna"] == 5


@pytest.mark.parametrize("card", range(1, 21))
def test_one_credit_is_not_enough_for_any_card(card):
    for has, lacks in (NEEDS[card], reversed(NEEDS[card])):
        refusal = after_anna_says(has).refuses("score", results=anna_meets(card))

        assert (refusal.rule, refusal.move) == ("objective", 7)
        assert f"Card {card} needs " in refusal.message
        assert f"Anna lacks a credit for {lacks} in this round" in refusal.message


def test_the_table_may_say_no_to_a_player_who_has_both_credits():
    table = after_anna_says("plan", "twist")

    table.make("score", results=results(1, 2, 3, 4))

    assert table.each("grams")["Anna"] == 0


def test_credits_last_one_round():
    table = after_anna_says("plan", "twist")
    finish_round(table)
    story(table)
    all_pass(table)

    refusal = table.refuses("score", results=results(6, 7, 8, 9, met=["Anna"]))

    assert (refusal.rule, refusal.move, earned(table)) == ("objective", 14, {})
    assert "Anna lacks a credit for plan and twist" in refusal.message
