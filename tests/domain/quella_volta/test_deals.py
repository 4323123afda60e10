"""Dealing the objectives, and keeping them secret."""

from dataclasses import replace

import pytest

from domain.privacy.levels import OPERATOR
from tests.association import ARCHIVIST
from tests.domain.quella_volta.scenes import (
    HANDS,
    NAMES,
    all_pass,
    awaited,
    dealt,
    finish_round,
    results,
    seated,
    story,
    undealt,
)

SECOND = {"Anna": [6], "Bruno": [7], "Carla": [8], "Dario": [9]}


def in_second_round():
    """Cards 1 to 4 are discarded, and Dario has kept the 5."""
    table = dealt()
    finish_round(table)
    return table


def hands_seen(table, seat=None):
    table.lens.gate.viewer = replace(ARCHIVIST, seat=None if seat is None else (table.lens.play.evening.id, seat))
    return {name: hand for name, hand in table.each("hand").items() if hand}


def test_each_gets_one_card_and_the_halfling_two_and_then_the_story_is_due():
    table = dealt()

    assert (table.each("hand"), awaited(table)) == (HANDS, ("Anna", ["story"]))
    assert table.events[0].drawn_by == "table"


@pytest.mark.parametrize(("shown", "kept"), [(4, 5), (5, 4)])
def test_the_halfling_picks_a_card_at_the_scoring_and_keeps_the_other(shown, kept):
    table = dealt()

    finish_round(table, 1, 2, 3, shown)
    assert table.each("hand") == {"Anna": [], "Bruno": [], "Carla": [], "Dario": [kept]}
    assert awaited(table) == (None, ["deal"])

    table.make("deal", cards=SECOND)
    assert table.each("hand") == SECOND | {"Dario": [kept, 9]}


def test_the_halfling_may_score_his_kept_card_in_a_later_round():
    table = in_second_round()
    table.make("deal", cards=SECOND)

    finish_round(table, 6, 7, 8, 5)

    assert table.each("hand")["Dario"] == [9]


@pytest.mark.parametrize(
    ("cards", "rule", "why"),
    [
        (HANDS | {"Dario": [4]}, "deal", "Dario gets 2 cards in this round"),
        (HANDS | {"Anna": [1, 6]}, "deal", "Anna gets 1 card in this round"),
        (HANDS | {"Carla": []}, "deal", "Carla gets 1 card in this round"),
        (HANDS | {"Bruno": [1]}, "deal", "No card is dealt twice"),
        (HANDS | {"Dario": [4, 4]}, "deal", "No card is dealt twice"),
        ({"Anna": [1], "Bruno": [2]}, "players", "`cards` leaves out Carla and Dario"),
        ({"Anna": [1], "ANNA": [2]}, "players", "`cards` names Anna twice"),
        ({"Zeno": [1]}, "players", "“Zeno” is not in this game"),
    ],
)
def test_a_misdeal_is_refused(cards, rule, why):
    refusal = undealt().refuses("deal", cards=cards)

    assert (refusal.rule, refusal.move) == (rule, 1)
    assert why in refusal.message


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        pytest.param({"Anna": [2]}, "No card is dealt twice", id="a discarded card"),
        pytest.param({"Anna": [5]}, "No card is dealt twice", id="the halfling's kept card"),
        pytest.param({"Dario": [9, 10]}, "Dario gets 1 card in this round", id="two more for the halfling"),
    ],
)
def test_a_later_deal_remembers_the_first(cards, why):
    refusal = in_second_round().refuses("deal", cards=SECOND | cards)

    assert (refusal.rule, refusal.move) == ("deal", 8)
    assert why in refusal.message


@pytest.mark.parametrize("card", [0, 21])
def test_there_are_twenty_cards(card):
    refusal = undealt().cannot_read("deal", cards=HANDS | {"Anna": [card]})

    assert (refusal.move, refusal.message) == (1, "`cards.Anna[1]` must be from 1 to 20.")


def test_a_table_with_real_cards_has_no_deal():
    refusal = seated().refuses("deal", cards=HANDS)

    assert (refusal.rule, refusal.move) == ("sequence", 1)
    assert "`deal` is not open now. The game expects `story` from Anna." in refusal.message


def test_the_story_waits_for_the_deal():
    refusal = undealt().refuses("story", "Anna", text="Pioveva.")

    assert (refusal.rule, refusal.move) == ("sequence", 1)
    assert "expects `deal` from the table" in refusal.message


def test_the_archive_deals_from_the_whole_deck_and_never_repeats_a_card():
    seen = set()
    for seed in range(20):
        table, cards = undealt(seed), set()
        for _ in range(3):
            table.make("deal")
            hands = table.each("hand")
            assert table.events[0].drawn_by == "archive"
            assert [len(hands[name]) for name in NAMES] == [1, 1, 1, 2]
            cards.update(*hands.values())
            finish_round(table, *(hand[-1] for hand in hands.values()))
        assert len(cards) == 13
        seen |= cards
    assert seen == set(range(1, 21))


@pytest.mark.parametrize(
    ("viewer", "live", "who"), [(OPERATOR, True, "Bruno"), (ARCHIVIST, True, "A player"), (ARCHIVIST, False, "Bruno")]
)
def test_a_card_from_outside_the_hand_is_refused_without_helping_anyone_to_guess(viewer, live, who):
    table = dealt()
    story(table)
    all_pass(table)
    table.lens.gate.viewer, table.clerk.live = viewer, live

    refusal = table.refuses("score", results=results(1, 5, 3, 4))

    assert (refusal.rule, refusal.move) == ("objective", 7)
    assert f"{who} shows a card from outside their hand" in refusal.message


def test_a_dealt_card_is_seen_by_its_holder_alone():
    assert hands_seen(dealt()) == {}
    assert hands_seen(dealt(), seat=3) == {"Dario": [4, 5]}


def test_the_end_shows_every_hand_and_retracting_it_hides_them_again():
    table = dealt()

    table.make("end")
    assert hands_seen(table) == HANDS

    table.make("retract", to=1)
    assert hands_seen(table) == {}


def test_a_card_once_shown_stays_known_when_its_scoring_is_retracted():
    table = in_second_round()

    table.make("retract", to=1)

    assert hands_seen(table) == HANDS | {"Dario": [4]}
