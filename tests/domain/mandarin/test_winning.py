"""All twelve animals, or all six of one."""

import pytest

from tests.domain.mandarin.scenes import ZODIAC, at_auction, awaited, draw, drawing, roll, set_for

lacking_only_the_marked_pig = pytest.mark.parametrize(
    "tiles", [list(ZODIAC[:-1]), ["pig"] * 5], ids=["twelve animals", "six of one"]
)


def outcome(table):
    return table.state["status"], table.state["winners"]


@lacking_only_the_marked_pig
def test_a_drawn_tile_wins_only_once_it_is_kept(tiles):
    table = drawing(Anna={"tiles": tiles})

    draw(table, "pig*", "up")
    assert outcome(table) == ("playing", [])

    table.make("keep", "Anna")
    assert (outcome(table), awaited(table)) == (("finished", ["Anna"]), (None, []))


@lacking_only_the_marked_pig
def test_a_taken_tile_wins_at_once(tiles):
    table = set_for(Anna={"tiles": tiles}, Bruno={"square": 2, "tiles": ["pig*"]})
    roll(table, 3)

    table.make("take", "Anna", from_="Bruno", tile="pig*")

    assert outcome(table) == ("finished", ["Anna"])


@lacking_only_the_marked_pig
def test_a_buyer_wins_even_out_of_turn(tiles):
    table = at_auction(Carla={"tiles": tiles})

    table.make("auction", buyer="Carla", price=1)

    assert outcome(table) == ("finished", ["Carla"])


@pytest.mark.parametrize("tiles", [[*ZODIAC[:-1], "rat*"], ["pig"] * 4 + ["pig*", "dog"]])
def test_twelve_tiles_of_eleven_animals_or_five_of_one_do_not_win(tiles):
    assert outcome(set_for(Anna={"tiles": tiles})) == ("playing", [])


def test_a_stopped_game_has_no_winners():
    table = set_for(Anna={"tiles": list(ZODIAC[:-1]), "yuan": 9000})

    table.make("end")

    assert outcome(table) == ("stopped", [])
