"""What every move has in common: its number, its player's name and its time."""

import pytest

from domain.errors import IllegalMove, Malformed
from tests.domain.play.scenes import FIRST_MOVES, begun, in_every_game, seated


@in_every_game
def test_a_refused_move_changes_nothing_and_takes_no_number(game):
    table = seated(game)
    before = table.state

    with pytest.raises(IllegalMove) as refusal:
        table.send(FIRST_MOVES[game] | {"player": "Bruno"})

    assert (refusal.value.rule, refusal.value.expects) == ("turn", (FIRST_MOVES[game]["move"],))
    assert str(refusal.value).startswith("Move 1: It is not Bruno's turn")
    assert table.state == before
    table.send(FIRST_MOVES[game])
    assert table.state["move"] == 1


@in_every_game
def test_a_move_of_no_game_is_refused_with_those_of_this_one(game):
    refusal = begun(game).cannot_read("castle", "Anna")

    assert refusal.move == 2
    assert f"`{FIRST_MOVES[game]['move']}`" in refusal.message
    assert refusal.message.endswith("not “castle”.")


def test_a_misspelt_field_is_refused_by_name():
    refusal = seated().cannot_read("roll", "Anna", dices=[1, 2])

    assert (refusal.move, refusal.message) == (1, "Unknown field “dices”. Did you mean `dice`?")


@pytest.mark.parametrize(
    "typed", ["NICCOLÒ D'AMICO", "  Niccolò   D'Amico ", "Niccolo\u0300 D'Amico", "Niccolò D’Amico"]
)
def test_a_players_name_matches_in_any_case_spacing_unicode_form_or_apostrophe(typed):
    table = seated(players=[{"name": "Niccolò D'Amico"}, {"name": "Bruno"}])

    table.make("roll", typed, dice=[1, 2])

    assert table.each("square") == {"Niccolò D'Amico": 3, "Bruno": 0}


@pytest.mark.parametrize("typed", ["Niccolo", "Bruno", "Zeno"])
def test_a_name_without_its_accent_a_teams_member_or_a_stranger_is_no_player(typed):
    table = seated(players=[{"name": "Niccolò"}, {"name": "Le Rondini", "members": ["Bruno", "Carla"]}])

    refusal = table.refuses("roll", typed, dice=[1, 2])

    assert (refusal.rule, refusal.move) == ("players", 1)
    assert f"“{typed}” is not in this game, whose players are Niccolò and Le Rondini." in refusal.message


def test_names_that_differ_by_an_accent_are_two_players():
    table = seated(players=[{"name": "Renè"}, {"name": "René"}])

    table.make("roll", "RENÈ", dice=[1, 2])

    assert table.each("square") == {"Renè": 3, "René": 0}


@pytest.mark.parametrize(
    "move",
    [
        FIRST_MOVES["ocanto"],
        {"move": "register", "player": "Anna", "title": "Il pane"},
        {"move": "adjust", "player": "Anna", "reason": "a slip", "set": {"seeds": 1}},
        {"move": "retract", "to": 0},
        {"move": "end"},
    ],
    ids=lambda move: move["move"],
)
def test_any_move_may_say_when_it_happened(move):
    timed, untimed = seated(), seated()

    timed.send(move | {"at": "2025-08-10T21:30:00+02:00"})
    untimed.send(move)

    assert (timed.lens.play.steps[1].at, untimed.lens.play.steps[1].at) == ("2025-08-10T21:30:00+02:00", None)
    assert timed.state == untimed.state


@pytest.mark.parametrize("at", ["2025-08-10T19:30:00Z", "2025-08-10T21:30", "2025-08-10T21:30:00.250-03:00"])
def test_a_time_is_kept_as_the_table_gave_it(at):
    table = seated()

    table.make("end", at=at)

    assert table.lens.play.steps[1].at == at


@pytest.mark.parametrize("at", ["last night", "21:30", "2025-08-10T25:00", "10/08/2025 21:30"])
def test_a_time_that_is_not_iso_8601_is_refused(at):
    refusal = seated().cannot_read("end", at=at)

    assert refusal.move == 1
    assert "`at` must be an ISO 8601 time" in refusal.message


@pytest.mark.parametrize(
    ("game", "set_up", "moves", "field"),
    [
        ("ocanto", {}, [{"move": "roll", "player": "Anna"}], "dice"),
        ("ocanto", {}, [FIRST_MOVES["ocanto"] | {"dice": [3, 3]}, {"move": "trial_die", "player": "Anna"}], "die"),
        ("quella_volta", {"rules": {}}, [{"move": "deal"}], "cards"),
        ("mandarin", {}, [{"move": "roll", "player": "Anna"}], "dice"),
        ("mandarin", {}, [FIRST_MOVES["mandarin"] | {"dice": [1]}, {"move": "draw", "player": "Anna"}], "tile"),
    ],
)
def test_a_record_never_leaves_its_chance_to_the_archive(game, set_up, moves, field):
    table = seated(game, **set_up)
    table.clerk.live = False
    for move in moves[:-1]:
        table.send(move)

    with pytest.raises(Malformed) as refusal:
        table.send(moves[-1])

    assert refusal.value.move == len(moves)
    assert f"`{field}` is missing" in refusal.value.message
