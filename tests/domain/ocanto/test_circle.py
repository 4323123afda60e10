"""The set-up and the Circle of Keepers."""

from tests.association import ocanto_record
from tests.domain.ocanto.scenes import THREE, awaited, ocanto
from tests.table import Table


def test_all_pawns_start_free_on_0_with_no_seeds():
    table = ocanto()

    assert table.state["players"] == [
        {"name": "Anna", "square": 0, "seeds": 0, "held": None},
        {"name": "Bruno", "square": 0, "seeds": 0, "held": None},
    ]
    assert table.state["wanderer"] is None


def test_a_game_opens_with_the_circle_unless_the_table_says_otherwise():
    assert awaited(Table(ocanto_record(rules={}))) == (None, ["register"])


def test_without_the_circle_the_first_player_rolls_at_once():
    assert awaited(ocanto(circle=False)) == ("Anna", ["roll"])


def test_the_keepers_register_in_any_order_and_then_the_first_listed_rolls():
    table = ocanto(THREE, circle=True)

    table.make("register", "Carla", title="La questua")
    table.make("register", "Anna", title="Il pane")
    assert awaited(table) == (None, ["register"])
    assert table.state["open_moves"] == [{"move": "register", "player": "Bruno"}]

    table.make("register", "Bruno", title="Il falò")
    assert awaited(table) == ("Anna", ["roll"])


def test_a_second_heritage_does_not_stand_for_another_keepers():
    table = ocanto(circle=True)

    table.make("register", "Anna", title="Il pane")
    table.make("register", "Anna", title="Il falò")

    assert awaited(table) == (None, ["register"])
    assert table.each("seeds") == {"Anna": 0, "Bruno": 0}


def test_nobody_rolls_before_the_circle_is_whole():
    table = ocanto(THREE, circle=True)
    table.make("register", "Anna", title="Il pane")

    refusal = table.refuses("roll", "Anna", dice=[1, 1])

    assert (refusal.rule, refusal.move, refusal.expects) == ("sequence", 2, ("register",))
    assert "expects `register` from Bruno and Carla" in refusal.message


def test_a_team_is_one_player_with_one_pawn():
    table = Table(ocanto_record(players=[{"name": "Le Rondini", "members": ["Bruno", "Carla"]}, {"name": "Anna"}]))

    table.make("roll", "Le Rondini", dice=[1, 2])

    assert table.each("square") == {"Le Rondini": 3, "Anna": 0}
