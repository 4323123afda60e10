"""Going back, without losing anything."""

import pytest

from tests.domain.play.scenes import FIRST_MOVES, begun, in_every_game, position, seated


@in_every_game
def test_a_retraction_restores_the_state_and_is_itself_a_move(game):
    table = begun(game)
    first = table.events

    table.make("retract", to=0)

    assert (position(table), table.state["move"]) == (position(seated(game)), 2)
    assert table.lens.play.steps[1].events == first
    assert table.told == "The table goes back to the set-up."


@in_every_game
def test_play_goes_on_from_a_retraction_under_the_next_number(game):
    table = begun(game)
    table.make("retract", to=0)

    table.send(FIRST_MOVES[game])

    assert (position(table), table.state["move"]) == (position(begun(game)), 3)


@in_every_game
def test_the_table_may_go_back_to_a_move_that_was_retracted(game):
    table = begun(game)
    table.make("retract", to=0)
    assert not table.lens.play.counts(1)

    table.make("retract", to=1)

    assert position(table) == position(begun(game))
    assert table.lens.play.counts(1)
    assert table.told == "The table goes back to move 1."


@in_every_game
def test_a_retraction_reopens_a_stopped_game(game):
    table = begun(game)
    table.make("end")

    table.make("retract", to=1)

    assert position(table) == position(begun(game))


def test_a_win_can_be_retracted_and_brought_back():
    table = seated()
    table.adjust("Anna", square=63, seeds=1)
    won = position(table)

    table.make("retract", to=0)
    assert (table.state["status"], table.state["winners"], table.state["wanderer"]) == ("playing", [], None)

    table.make("retract", to=1)
    assert position(table) == won


def test_going_back_to_the_latest_move_changes_nothing():
    table = begun("ocanto")

    table.make("retract", to=1)

    assert position(table) == position(begun("ocanto"))


def test_a_retracted_heritage_no_longer_counts_in_the_circle_but_is_kept():
    table = seated(rules={})
    table.make("register", "Anna", title="Il pane")
    table.make("retract", to=0)

    table.make("register", "Bruno", title="La questua")

    assert table.state["open_moves"] == [{"move": "register", "player": "Anna"}]
    assert [move for move, _ in table.lens.play.entries] == [1, 3]


def test_a_retracted_first_roll_gives_the_rule_of_9_back():
    table = begun("ocanto")
    table.make("retract", to=0)

    table.make("roll", "Anna", dice=[6, 3])

    assert table.each("square")["Anna"] == 29


@pytest.mark.parametrize("to", [2, 3])
def test_nobody_goes_back_to_a_move_that_is_yet_to_be_made(to):
    refusal = begun("ocanto").refuses("retract", to=to)

    assert (refusal.rule, refusal.move) == ("retract", 2)
    assert "`to` must be 0 or an earlier move, at most 1." in refusal.message


@pytest.mark.parametrize(("fields", "why"), [({}, "`to` is missing."), ({"to": -1}, "`to` must be at least 0.")])
def test_a_retraction_says_where_it_goes(fields, why):
    refusal = seated().cannot_read("retract", **fields)

    assert (refusal.move, refusal.message) == (1, why)
