"""Move 0, and its faults."""

import pytest

from domain.errors import Malformed
from tests.domain.play.scenes import SET_UPS, in_every_game, seated
from tests.table import Table

PERSON = "3f2b8c1e-5d47-4a09-9c66-0e1f2a3b4c5d"


def fault(game="ocanto", /, **set_up):
    with pytest.raises(Malformed) as refusal:
        Table(SET_UPS[game] | set_up)
    assert refusal.value.move == 0
    assert str(refusal.value).startswith("Move 0 (the set-up): ")
    return refusal.value.message


@in_every_game
def test_a_game_starts_at_move_0_with_its_players_in_order_and_no_winners(game):
    state = seated(game).state

    assert (state["game"], state["move"], state["status"], state["winners"]) == (game, 0, "playing", [])
    assert [each["name"] for each in state["players"]] == [each["name"] for each in SET_UPS[game]["players"]]


def test_the_set_up_is_told():
    assert seated("mandarin").told == "Anna and Bruno sit down to Mandarin."


def test_the_first_event_keeps_the_evenings_id_title_day_and_place():
    table = seated(id=PERSON, title="Veglia", played_on="2025-08-10", place="Borgo Esempio")

    evening = table.events[0].evening
    assert (evening.id, str(evening.played_on)) == (PERSON, "2025-08-10")
    assert (table.lens.text(evening.title), table.lens.text(evening.place)) == ("Veglia", "Borgo Esempio")


@in_every_game
def test_two_players_cannot_share_a_name_in_any_spelling(game):
    anna, bruno, *others = SET_UPS[game]["players"]

    assert "Two players are called “ANNA”" in fault(game, players=[anna, bruno | {"name": " ANNA "}, *others])


@in_every_game
def test_an_unknown_field_is_refused_by_name(game):
    assert fault(game, titel="Veglia") == "Unknown field “titel”. Did you mean `title`?"


@pytest.mark.parametrize(
    ("set_up", "why"),
    [
        ({"game": "chess"}, "`game` must be `mandarin`, `ocanto` or `quella_volta`, not “chess”"),
        ({"format": "custode-game/2"}, "`format` must be “custode-game/1”"),
        ({"players": None}, "`players` is missing"),
        ({"players": [{"name": "Anna"}, {"name": " "}]}, "`players[2].name` must not be blank"),
        ({"players": [{"name": "Anna"}, {"name": "Bruno", "sign": "ox"}]}, "Unknown field “sign” in `players[2]`"),
        ({"players": [{"name": name, "person": PERSON} for name in "AB"]}, "Two places at the table are given"),
        ({"players": [{"name": "A"}, {"name": "B", "members": ["C"], "person": PERSON}]}, "`players[2]` is a team"),
        ({"played_on": "2025-02-30"}, "`played_on` must be a date"),
        ({"id": "seven"}, "`id` must be an id"),
        ({"world": "Brumalonga"}, "Unknown field “world”"),
    ],
)
def test_a_fault_in_the_set_up_is_move_0(set_up, why):
    assert why in fault(**set_up)
