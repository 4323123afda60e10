"""Waiting in Prison, and escaping."""

import pytest

from tests.domain.ocanto.scenes import awaited, idle, imprisoned, landed, ocanto, pass_trial, pawn, roll


def test_the_trial_on_landing_frees_nobody_and_the_choice_comes_next_turn():
    table = landed(52)
    pass_trial(table, "Anna")

    idle(table, "Bruno")
    idle(table, "Carla")

    assert (pawn(table, "Anna"), awaited(table)) == ((52, "prison"), ("Anna", ["escape", "wait"]))


def test_a_prisoner_who_waits_stays_held_and_chooses_again():
    table = imprisoned()

    table.make("wait", "Anna")
    assert awaited(table) == ("Bruno", ["roll"])

    idle(table, "Bruno")
    assert (pawn(table, "Anna"), awaited(table)) == ((52, "prison"), ("Anna", ["escape", "wait"]))


@pytest.mark.parametrize(("level", "trials", "prize"), [("hard", 1, 3), ("medium", 2, 2), ("easy", 3, 1)])
def test_an_escape_takes_its_trials_in_a_row_with_no_die_and_ends_the_turn(level, trials, prize):
    table = imprisoned()
    table.make("escape", "Anna", level=level)

    for left in range(trials, 0, -1):
        assert (pawn(table, "Anna"), awaited(table)) == ((52, "prison"), ("Anna", ["trial"]))
        assert table.state["trial"] == {"place": "escape", "prompt": f"escape.{level}", "prize": prize, "trials": left}
        table.make("trial", "Anna", outcome="passed")

    assert (pawn(table, "Anna"), awaited(table)) == ((52, None), ("Bruno", ["roll"]))
    assert table.each("seeds")["Anna"] == trials * prize


def test_one_who_escaped_rolls_from_the_prison_square_next_turn():
    table = imprisoned()
    table.make("escape", "Anna", level="hard")
    table.make("trial", "Anna", outcome="passed")
    idle(table, "Bruno")

    roll(table, "Anna", 1, 2)

    assert pawn(table, "Anna") == (55, None)


@pytest.mark.parametrize("passed", [0, 1, 2])
def test_a_failed_trial_ends_the_turn_and_the_seeds_won_stay_won(passed):
    table = imprisoned()
    table.make("escape", "Anna", level="easy")
    for _ in range(passed):
        table.make("trial", "Anna", outcome="passed")

    table.make("trial", "Anna", outcome="failed")

    assert (pawn(table, "Anna"), awaited(table)) == ((52, "prison"), ("Bruno", ["roll"]))
    assert table.each("seeds")["Anna"] == passed


def test_the_next_attempt_starts_afresh():
    table = imprisoned()
    table.make("escape", "Anna", level="medium")
    table.make("trial", "Anna", outcome="passed")
    table.make("trial", "Anna", outcome="failed")
    idle(table, "Bruno")

    table.make("escape", "Anna", level="medium")
    table.make("trial", "Anna", outcome="passed")

    assert (pawn(table, "Anna"), awaited(table)) == ((52, "prison"), ("Anna", ["trial"]))


def test_a_prisoner_may_be_helped_out():
    table = imprisoned()
    table.make("escape", "Anna", level="hard")

    table.make("trial", "Anna", outcome="passed", helper="Bruno")

    assert (pawn(table, "Anna"), table.each("seeds")) == ((52, None), {"Anna": 1, "Bruno": 1})


def test_a_prisoner_cannot_roll():
    refusal = imprisoned().refuses("roll", "Anna", dice=[1, 1])

    assert (refusal.rule, refusal.move) == ("sequence", 4)
    assert "expects `escape` or `wait` from Anna" in refusal.message


@pytest.mark.parametrize(("move", "fields"), [("wait", {}), ("escape", {"level": "hard"}), ("trial_die", {"die": 6})])
def test_an_escape_once_begun_takes_only_trials(move, fields):
    table = imprisoned()
    table.make("escape", "Anna", level="easy")

    refusal = table.refuses(move, "Anna", **fields)

    assert (refusal.rule, refusal.move) == ("sequence", 5)
    assert "expects `trial` from Anna" in refusal.message


@pytest.mark.parametrize(("move", "fields"), [("wait", {}), ("escape", {"level": "hard"})])
def test_only_a_prisoner_waits_or_escapes(move, fields):
    refusal = ocanto().refuses(move, "Anna", **fields)

    assert (refusal.rule, refusal.move) == ("sequence", 1)
    assert f"`{move}` is not open now" in refusal.message


def test_an_escape_has_one_of_three_levels():
    refusal = imprisoned().cannot_read("escape", "Anna", level="trivial")

    assert (refusal.move, refusal.message) == (4, "`level` must be 'easy', 'medium' or 'hard'.")
