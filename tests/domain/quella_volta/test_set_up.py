"""Who sits at the table, and in which world."""

import pytest

from domain.errors import Malformed
from tests.association import tale_record
from tests.domain.quella_volta.scenes import ACTIONS, NAMES, WORLD, awaited, new, of_each, seated, undealt
from tests.table import Table


def heroes(*characters):
    return [{"name": name, "character": each} for name, each in zip((*NAMES, "Elsa"), characters, strict=False)]


def test_the_first_round_opens_with_the_set_up():
    table = seated()

    assert (table.state["round"], table.state["costs"]) == (1, dict.fromkeys(ACTIONS, 1))
    assert of_each(table, "sparks") == (10, 11, 10, 10)
    assert of_each(table, "grams") == (0, 0, 0, 0)
    assert of_each(table, "passed") == (False,) * 4


def test_the_dwarf_holds_the_token_wherever_he_sits():
    table = seated(players=heroes("pagi", "duilar", "benin", "dieb"))

    assert (table.state["first_player"], awaited(table)) == ("Carla", ("Carla", ["story"]))
    assert of_each(table, "character") == ("pagi", "duilar", "benin", "dieb")
    assert of_each(table, "sparks") == (10, 10, 10, 11)


def test_objectives_are_dealt_unless_the_table_holds_real_cards():
    table = undealt()

    assert awaited(table) == (None, ["deal"])
    assert (table.events[0].rules_version, table.events[0].rules.model_dump()) == (1, {"objectives": "dealt"})


def test_an_unknown_world_starts_empty_and_the_heroes_are_no_part_of_it():
    assert Table(tale_record()).state["world"] == {}


def test_a_game_starts_with_the_world_that_it_inherits():
    assert seated().state["world"] == WORLD


@pytest.mark.parametrize(
    ("set_up", "why"),
    [
        ({"players": heroes("benin", "dieb", "duilar")}, "`players` must have at least 4"),
        ({"players": heroes("benin", "dieb", "duilar", "pagi", "pagi")}, "`players` must have at most 4"),
        ({"players": heroes("benin", "dieb", "pagi", "pagi")}, "Two players have the character “pagi”"),
        ({"players": heroes("benin", "dieb", "duilar", "orco")}, "`players[4].character` must be 'benin', 'dieb'"),
        ({"players": heroes("benin", "dieb", "duilar", None)}, "`players[4].character` is missing"),
        ({"world": None}, "`world` is missing"),
        ({"world": " "}, "`world` must not be blank"),
        ({"rules": {"objectives": "open"}}, "`rules.objectives` must be 'dealt' or 'table'"),
        ({"rules": {"rounds": 4}}, "Unknown field “rounds” in `rules`"),
        ({"world_before": [new("Torre") | {"links": 0}]}, "`world_before[1].links` must be from 1"),
        ({"world_before": [new("Torre", "idea") | {"links": 1}]}, "must be 'character', 'place' or 'object'"),
        ({"world_before": [new(name) | {"links": 1} for name in ("Torre", "TORRE")]}, "are called “TORRE”"),
    ],
)
def test_a_table_that_the_game_cannot_seat_is_refused_as_move_0(set_up, why):
    with pytest.raises(Malformed) as refusal:
        Table(tale_record(**set_up))

    assert refusal.value.move == 0
    assert why in refusal.value.message
