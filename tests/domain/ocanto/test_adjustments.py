"""When the table departs from OCAnto's rules."""

import pytest

from tests.domain.ocanto.scenes import awaited, idle, imprisoned, ocanto, pawn, placed, prompted, roll


@pytest.mark.parametrize("square", [5, 6, 8, 19, 31, 42, 52, 58])
def test_no_square_acts_on_an_adjusted_pawn(square):
    table = placed(square, 0)

    assert (pawn(table, "Anna"), awaited(table)) == ((square, None), ("Anna", ["roll"]))


@pytest.mark.parametrize(
    ("values", "becomes"),
    [
        ({"square": 40}, (40, None)),
        ({"held": None}, (52, None)),
        ({"square": 52}, (52, "prison")),
        ({"seeds": 2}, (52, "prison")),
    ],
)
def test_a_hold_lasts_until_the_pawn_is_moved_or_expressly_freed(values, becomes):
    table = imprisoned()

    table.adjust("Anna", **values)

    assert pawn(table, "Anna") == becomes


@pytest.mark.parametrize("values", [{"square": 19, "held": "inn"}, {"square": 31, "held": "well"}, {"square": 63}])
def test_the_turn_passes_from_a_player_who_can_no_longer_roll(values):
    table = ocanto(ending="all")

    table.adjust("Anna", **values)

    assert awaited(table) == ("Bruno", ["roll"])


def test_one_put_at_the_inn_on_their_turn_misses_the_next_as_if_they_had_rolled_there():
    table = ocanto()
    table.adjust("Anna", square=19, held="inn")

    idle(table, "Bruno")

    assert (pawn(table, "Anna"), table.state["turn"]) == ((19, None), "Bruno")


def test_a_trial_that_is_due_stays_due_wherever_the_pawn_is_put():
    table = prompted("poet", 5)

    table.adjust("Anna", square=31, held="well")

    assert (awaited(table), table.state["trial"]["prompt"]) == (("Anna", ["trial"]), "poet.5")


def test_an_escape_from_prison_opens_no_well():
    table = imprisoned()
    table.make("escape", "Anna", level="hard")
    table.adjust("Anna", square=31, held="well")

    table.make("trial", "Anna", outcome="passed")

    assert pawn(table, "Anna") == (31, "well")


def test_a_pawn_put_on_63_has_arrived_even_out_of_turn():
    table = placed(0, 63)

    assert (table.state["status"], table.state["wanderer"]) == ("finished", "Bruno")


def test_a_wanderer_taken_off_63_leaves_the_title_to_the_next_arrival():
    table = placed(0, 63, 63, ending="all")

    table.adjust("Bruno", square=60)
    assert table.state["wanderer"] == "Carla"

    table.adjust("Carla", square=61)
    assert table.state["wanderer"] is None


def test_an_adjustment_does_not_use_up_the_very_first_roll():
    table = placed(10, 0)

    roll(table, "Anna", 6, 3)

    assert pawn(table, "Anna") == (29, None)


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"square": 20}, "A square holds one pawn, and Bruno is on 20."),
        ({"held": "well"}, "Only a pawn on square 31 can have `held` set to `well`."),
        ({"square": 31, "held": "prison"}, "Only a pawn on square 52 can have `held` set to `prison`."),
    ],
)
def test_a_pawn_cannot_be_put_where_no_game_could_leave_it(values, why):
    refusal = placed(10, 20).refuses("adjust", "Anna", reason="a slip", set=values)

    assert (refusal.rule, refusal.move) == ("adjust", 3)
    assert why in refusal.message


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"square": 64}, "`set.square` must be from 0 to 63"),
        ({"square": -1}, "`set.square` must be from 0 to 63"),
        ({"seeds": -1}, "`set.seeds` must be at least 0"),
        ({"held": "maze"}, "`set.held` must be 'inn', 'well' or 'prison'"),
        ({"yuan": 3}, "Unknown field “yuan” in `set`"),
        ({}, "at least one of `square`, `seeds` and `held`"),
    ],
)
def test_values_that_no_pawn_could_have_are_refused(values, why):
    refusal = ocanto().cannot_read("adjust", "Anna", reason="a slip", set=values)

    assert refusal.move == 1
    assert why in refusal.message


def test_a_player_on_63_does_not_arrive_again_when_their_seeds_are_adjusted():
    table = placed(0, 63, ending="all")

    table.adjust("Bruno", seeds=2)

    assert "arrives" not in table.told


@pytest.mark.parametrize(("field", "value"), [("square", 40), ("seeds", 2), ("held", None)])
def test_an_adjustment_remembers_which_values_the_table_named(field, value):
    table = imprisoned()

    table.adjust("Anna", **{field: value})

    assert table.events[0].given == (field,)
