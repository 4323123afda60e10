"""What an adjustment is in every game."""

import pytest

from domain.play.narrator import departs_from_rules
from tests.domain.play.scenes import COUNTS, begun, in_every_game, position, seated


@in_every_game
@pytest.mark.parametrize("seat", [0, 1])
def test_an_adjustment_in_or_out_of_turn_changes_only_what_it_names(game, seat):
    table = begun(game)
    expected = position(table)
    expected["players"][seat][COUNTS[game]] = 7

    table.adjust(expected["players"][seat]["name"], **{COUNTS[game]: 7})

    assert position(table) == expected


@in_every_game
def test_a_replay_flags_the_adjustment_and_no_other_move(game):
    table = begun(game)

    table.adjust("Anna", **{COUNTS[game]: 7})
    table.make("end")

    assert [departs_from_rules(step) for step in table.lens.play.steps] == [False, False, True, False]


@in_every_game
@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"reason": None}, "`reason` is missing."),
        ({"reason": " "}, "`reason` must not be blank."),
        ({"set": None}, "`set` is missing."),
        ({"set": {"name": "Zeno"}}, "Unknown field “name” in `set`."),
    ],
)
def test_an_adjustment_gives_a_reason_and_new_values_but_renames_nobody(game, fields, why):
    refusal = seated(game).cannot_read("adjust", "Anna", **{"reason": "a slip", "set": {COUNTS[game]: 1}} | fields)

    assert refusal.move == 1
    assert why in refusal.message


@in_every_game
def test_only_a_player_can_be_adjusted(game):
    refusal = seated(game).refuses("adjust", "Zeno", reason="a slip", set={COUNTS[game]: 1})

    assert (refusal.rule, refusal.move) == ("players", 1)
    assert "“Zeno” is not in this game" in refusal.message
