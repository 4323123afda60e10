"""The objectives, the Lost Stories and the table's reminders."""

import pytest

from domain.games import GAMES
from domain.text.names import fold
from tests.domain.quella_volta.scenes import ACTIONS, NEEDS, new, seated

PROMPTS, DECKS = GAMES["quella_volta"].prompts, GAMES["quella_volta"].decks
STORIES = DECKS["lost_stories"]
in_both_languages = pytest.mark.parametrize("language", ["it", "en"])


def test_there_are_twenty_objectives_each_with_its_two_needs():
    assert len(DECKS["objectives"]) == 20
    assert {number: tuple(sorted(card.needs)) for number, card in enumerate(DECKS["objectives"], start=1)} == NEEDS


def test_there_are_lost_stories_for_eight_games_with_elements_of_every_kind():
    assert len(STORIES) >= 24
    assert all(card.elements for card in STORIES)
    assert {kind for card in STORIES for _, kind in card.elements} == {"character", "place", "object"}


@in_both_languages
def test_no_card_or_prompt_is_blank_untranslated_or_like_another(language):
    wordings = [card.wording for card in (*PROMPTS.values(), *DECKS["objectives"], *STORIES)]

    assert len({fold(wording.spoken(language)) for wording in wordings} - {""}) == len(wordings)
    assert [wording for wording in wordings if wording.it == wording.en] == []


@in_both_languages
def test_a_lost_story_names_each_element_that_it_highlights(language):
    missing = [
        name
        for card in STORIES
        for name, _ in card.elements
        if name.spoken(language) not in card.wording.spoken(language)
    ]

    assert missing == []


@in_both_languages
def test_no_two_lost_stories_share_an_element(language):
    names = [fold(name.spoken(language)) for card in STORIES for name, _ in card.elements]

    assert len(set(names)) == len(names)


@in_both_languages
def test_every_lost_story_can_be_read_at_the_table(language):
    for card in STORIES:
        table = seated({})
        elements = [new(name.spoken(language), kind) for name, kind in card.elements]

        table.make("story", "Anna", text=card.wording.spoken(language), elements=elements)

        assert table.state["world"] == {element["name"]: 3 for element in elements}


def test_all_that_is_told_has_a_prompt_and_is_invented():
    assert {key: prompt.nature for key, prompt in PROMPTS.items()} == dict.fromkeys(
        ("story", *ACTIONS, "blunt"), "invented"
    )
    assert (PROMPTS["story"].deck, PROMPTS["story"].draws) == ("lost_stories", 1)


@pytest.mark.parametrize(
    ("key", "reminder"),
    [
        *((action, "one simple sentence that fits the tale and repeats nothing") for action in ACTIONS),
        ("describe", "without making anything happen"),
        ("blunt", "must still make sense"),
    ],
)
def test_the_table_is_reminded_of_what_it_must_judge(key, reminder):
    assert reminder in PROMPTS[key].wording.en
