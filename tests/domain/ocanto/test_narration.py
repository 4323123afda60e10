"""OCAnto's moves in sentences."""

import pytest

from tests.domain.ocanto.scenes import imprisoned, landed, ocanto, pass_trial, placed, prompted, roll


@pytest.mark.parametrize(
    ("start", "dice", "told"),
    [
        (0, (1, 2), "Anna throws 1 and 2. The pawn goes to 3."),
        (0, (6, 3), "By the Rule of 9 the pawn goes straight to 29. A trial is due at a Heritage square."),
        (62, (4,), "The pawn bounces back to 60."),
        (51, (4, 4), "The pawn goes to 59. A goose takes it on, and it bounces back to 59."),
        (4, (1, 1), "The Bridge leads to 12. A trial is due at the Bridge."),
        (40, (1, 1), "The Maze leads to 30."),
        (57, (1,), "Death sends it back to the start."),
        (17, (1, 1), "Anna is held at the Inn."),
        (62, (1,), "The pawn goes to 63. Anna arrives first, and is the Wanderer. The game is over."),
    ],
)
def test_a_roll_is_told_stretch_by_stretch(start, dice, told):
    table = placed(start, 0)

    roll(table, "Anna", *dice)

    assert told in table.told


def test_a_swap_in_the_well_tells_who_is_free():
    table = placed(28, 31)
    table.adjust("Bruno", held="well")

    roll(table, "Anna", 1, 2)

    assert "Anna is held at the Well. Bruno was there, and goes to 28. Bruno is free." in table.told


def test_a_missed_turn_is_told_though_nobody_records_it():
    table = placed(0, 19)
    table.adjust("Bruno", held="inn")

    roll(table, "Anna", 1, 1)

    assert table.told.endswith("Bruno misses a turn at the Inn.")


def test_a_later_arrival_is_no_wanderer():
    table = placed(62, 63, 0, ending="all")

    roll(table, "Anna", 1)

    assert table.told.endswith("Anna arrives.")


def test_the_archive_owns_up_to_its_throws():
    table = ocanto()

    table.make("roll", "Anna")

    assert "(thrown by the archive)" in table.told


def test_the_trial_die_tells_the_prompt_and_its_prize():
    assert prompted("poet", 3).told.startswith("Anna’s trial die shows 3. For 2 Seeds: Make up two rhyming lines")


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"outcome": "failed"}, "Anna declines the trial."),
        ({"text": "C’era {una} volta."}, "Anna passes the trial: “C’era {una} volta.” Anna earns 1 Seed."),
        (
            {"helper": "Carla", "donate": True},
            "Anna passes the trial with the help of Carla, to whom the prize goes. Carla earns 1 Seed.",
        ),
        ({"generated": ["lupo", "luna"]}, "Anna passes the trial, given “lupo” and “luna”. Anna earns 1 Seed."),
    ],
)
def test_a_trial_is_told_with_all_that_went_into_it(fields, told):
    table = landed(8)

    table.make("trial", "Anna", **{"outcome": "passed"} | fields)

    assert table.told == told


def test_a_prisoners_turns_are_told():
    table = imprisoned()

    table.make("wait", "Anna")
    assert table.told == "Anna waits in Prison."

    roll(table, "Bruno", 3, 3)
    pass_trial(table, "Bruno")
    table.make("escape", "Anna", level="hard")
    assert table.told == "Anna tries to escape by 1 hard trial."

    table.make("trial", "Anna", outcome="passed")
    assert table.told.endswith("Anna earns 3 Seeds. Anna is out of Prison.")


def test_an_adjustment_is_told_with_its_reason():
    table = ocanto()

    table.make("adjust", "Bruno", reason="il gatto", set={"square": 31, "held": "well"})

    assert table.told == "Outside the rules, Bruno is now on 31 with 0 Seeds, held at the Well. The reason: “il gatto”"


def test_a_retelling_names_its_entry():
    table = landed(8)
    table.make("register", "Bruno", title="Il forno")

    table.make("trial", "Anna", outcome="passed", about="il forno")

    assert table.told.startswith("Anna passes the trial, retelling “Il forno”.")


def test_the_singing_mothers_six_announces_everyones_seed():
    assert "For 2 Seeds, and 1 for everyone: " in prompted("mother", 6).told
