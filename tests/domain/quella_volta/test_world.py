"""Lost Stories, decay and the names of elements."""

import pytest

from domain import limits
from tests.domain.quella_volta.scenes import WORLD, act, all_pass, awaited, finish_round, new, seated, story, talking


def test_a_storys_new_elements_enter_with_three_links_and_its_reader_speaks_first():
    table = seated()

    story(table, new("Lago", "place"), new("Strega", "character"))

    assert table.state["world"] == WORLD | {"Lago": 3, "Strega": 3}
    assert awaited(table) == ("Anna", ["act", "pass"])


@pytest.mark.parametrize(("before", "after"), [(1, 3), (2, 3), (3, 3), (5, 5)])
def test_a_known_element_in_a_story_keeps_its_kind_and_spelling_and_has_at_least_three_links(before, after):
    table = seated({"Torre": before})

    story(table, new("TORRE", "character"))

    assert table.state["world"] == {"Torre": after}
    assert [element.kind for element in table.lens.play.state.elements()] == ["object"]


def test_an_element_that_a_story_lists_twice_enters_once_as_first_given():
    table = seated({})

    story(table, new("Lago", "place"), new("lago", "object"))

    assert table.state["world"] == {"Lago": 3}
    assert [element.kind for element in table.lens.play.state.elements()] == ["place"]


def test_only_the_first_player_reads_the_story():
    refusal = seated().refuses("story", "Bruno", text="Pioveva.")

    assert (refusal.rule, refusal.move) == ("turn", 1)
    assert "expects `story` from Anna" in refusal.message


def test_after_each_scoring_the_third_too_every_element_loses_a_link_and_at_none_is_forgotten():
    table = seated()
    worlds = []

    for _ in range(3):
        finish_round(table)
        worlds.append(table.state["world"])

    assert worlds == [{"Torre": 1, "Oste": 3}, {"Oste": 2}, {"Oste": 1}]


def test_an_element_on_its_last_link_is_fading_until_it_is_recalled():
    table = talking()
    act(table, "plan", "Lanterna")
    assert table.state["fading"] == ["Lanterna"]

    all_pass(table)

    assert table.state["fading"] == []


def test_a_forgotten_name_cannot_be_mentioned_but_may_be_introduced_anew():
    table = seated()
    finish_round(table)
    story(table)

    refusal = table.refuses("act", "Anna", action="plan", text="La accendemmo.", mentions=["Lanterna"])
    assert (refusal.rule, refusal.move) == ("elements", 8)
    assert "“Lanterna” is not in the world" in refusal.message

    act(table, "introduce", introduces=new("LANTERNA", "place"))
    all_pass(table)
    assert table.state["world"] == {"Torre": 1, "Oste": 3, "LANTERNA": 1}


@pytest.mark.parametrize(
    "typed", ["CITTÀ D'ORO", "  Città   d'Oro ", "Citta\u0300 d'Oro", "Città d’Oro", "Città d`Oro", "Città\u00a0d'Oro"]
)
def test_a_name_matches_in_any_case_spacing_unicode_form_or_apostrophe(typed):
    table = talking({"Città d'Oro": 1})

    act(table, "plan", typed)
    all_pass(table)

    assert table.state["world"] == {"Città d'Oro": 2}


def test_accents_count():
    table = talking({"Papà": 2})

    act(table, "introduce", introduces=new("Papa", "character"))
    all_pass(table)

    assert table.state["world"] == {"Papà": 2, "Papa": 1}


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Lanterma", "“Lanterma” is not in the world. Did you mean “Lanterna”? "),
        ("Citta", "Did you mean “Città”? "),
        ("Torre Ner", "Did you mean “Torre Nera” or “Torre Bianca”? "),
        ("Ufficio", "“Ufficio” is not in the world. The game expects"),
    ],
)
def test_an_unknown_element_is_refused_with_the_nearest_names(typed, why):
    table = talking({"Torre Bianca": 1, "Torre Nera": 1, "Lanterna": 1, "Città": 1})

    refusal = table.refuses("act", "Anna", action="plan", text="Ci andammo.", mentions=[typed])

    assert (refusal.rule, refusal.move) == ("elements", 2)
    assert why in refusal.message


def test_a_full_world_takes_no_new_element(monkeypatch):
    table = talking()
    monkeypatch.setattr(limits, "ELEMENTS", 3)

    refusal = table.refuses("act", "Anna", action="introduce", text="Una corda.", introduces=new("Corda"))

    assert (refusal.rule, refusal.move) == ("elements", 2)
    assert "at most 3 elements" in refusal.message
