"""Stopping early, and what is closed once a game is over."""

import pytest

from tests.domain.play.scenes import COUNTS, FIRST_MOVES, begun, in_every_game, seated


@in_every_game
@pytest.mark.parametrize("scene", [seated, begun])
def test_the_table_may_stop_at_any_time_and_the_game_then_waits_for_nobody(game, scene):
    table = scene(game)
    players = table.state["players"]

    table.make("end")

    state = table.state
    assert (state["status"], state["turn"], state["expects"], state["open_moves"]) == ("stopped", None, [], [])
    assert state["players"] == players


@pytest.mark.parametrize(
    ("game", "told"),
    [
        (
            "ocanto",
            "The table stops early. Anna and Bruno share the win, with most Seeds and the title of Keeper of Memory.",
        ),
        ("mandarin", "The table stops early."),
    ],
)
def test_an_end_is_told_with_its_winners(game, told):
    table = seated(game)

    table.make("end")

    assert table.told == told


@in_every_game
@pytest.mark.parametrize("kind", ["own", "register", "adjust", "end"])
def test_a_stopped_game_takes_no_move_but_a_retraction(game, kind):
    table = seated(game)
    table.make("end")
    move = {
        "own": FIRST_MOVES[game],
        "register": {"move": "register", "player": "Anna", "title": "Il pane"},
        "adjust": {"move": "adjust", "player": "Anna", "reason": "a slip", "set": {COUNTS[game]: 1}},
        "end": {"move": "end"},
    }[kind]

    refusal = table.refuses(**move)

    assert (refusal.rule, refusal.move, refusal.expects) == ("over", 2, ())
    assert f"The game has stopped, so `{move['move']}` comes too late." in refusal.message
    assert "only `retract` is open" in refusal.message


def test_a_finished_game_cannot_be_stopped():
    table = seated()
    table.adjust("Anna", square=63)

    refusal = table.refuses("end")

    assert (refusal.rule, refusal.move) == ("over", 2)
    assert "The game has finished" in refusal.message
