"""The prompts and the Generator's decks."""

import pytest

from domain.games import GAMES
from domain.text.names import fold
from tests.domain.ocanto.scenes import SQUARES

PROMPTS, DECKS = GAMES["ocanto"].prompts, GAMES["ocanto"].decks
LEVELS = ("easy", "medium", "hard")


def test_every_square_and_die_has_a_prompt_and_so_has_every_other_trial():
    assert set(PROMPTS) == {
        *(f"{place}.{die}" for place in SQUARES for die in range(1, 7)),
        *(f"{trial}.{level}" for trial in ("challenge", "escape") for level in LEVELS),
        "heritage",
    }


@pytest.mark.parametrize(
    ("deck", "least"), [("words", 200), ("contrasts", 30), ("themes", 30), ("easy", 15), ("medium", 15), ("hard", 15)]
)
def test_the_generator_has_enough_for_an_evening(deck, least):
    assert len(DECKS[deck]) >= least


@pytest.mark.parametrize("language", ["it", "en"])
def test_no_prompt_or_card_is_blank_or_repeats_another(language):
    cards = [*PROMPTS.values(), *(card for deck in DECKS.values() for card in deck)]
    texts = [fold(card.wording.spoken(language)) for card in cards]

    assert all(texts)
    assert {text for text in texts if texts.count(text) > 1} == set()


def test_all_but_single_words_differ_between_the_languages():
    cards = [*PROMPTS.values(), *(card for name, deck in DECKS.items() if name != "words" for card in deck)]

    assert [card.wording for card in cards if card.wording.it == card.wording.en] == []


def test_the_prompts_that_retell_a_heritage_ask_which_entry():
    asking = {key for key, prompt in PROMPTS.items() if prompt.asks_entry}

    assert asking == {"well.6", "maze.4", "prison.6", "death.3", "death.6"}


def test_a_prompt_that_uses_the_generator_draws_what_it_speaks_of():
    assert {key: (prompt.deck, prompt.draws) for key, prompt in PROMPTS.items() if prompt.deck or prompt.draws} == {
        "poet.4": ("contrasts", 1),
        "well.5": ("words", 1),
        "maze.1": ("words", 1),
        "maze.5": ("words", 3),
        "storyteller.2": ("words", 1),
        "storyteller.3": ("words", 2),
        "storyteller.4": ("words", 3),
        **{f"challenge.{level}": ("themes", 3) for level in LEVELS},
        **{f"escape.{level}": (level, 1) for level in LEVELS},
    }


@pytest.mark.parametrize(
    ("key", "nature"),
    [("inn.4", "memory"), ("mother.3", "tradition"), ("inn.6", "invented"), ("heritage", "tradition")],
)
def test_a_prompt_says_whether_it_draws_out_a_memory_a_tradition_or_an_invention(key, nature):
    assert PROMPTS[key].nature == nature
