"""Taking tiles, rolling again and staying."""

import pytest

from tests.domain.mandarin.scenes import awaited, mandarin, roll, set_for, yuan


def past_both():
    """In move 3 Anna has gone from 1 to the ox's symbol, 4, past Bruno and Carla."""
    table = set_for(Bruno={"square": 2, "tiles": ["dog", "dog*", "pig"]}, Carla={"square": 3, "tiles": ["rat"]})
    roll(table, 3)
    return table


@pytest.mark.parametrize(
    ("start", "bruno", "overtaken"),
    [
        (1, 0, False),
        (1, 1, False),
        (1, 2, True),
        (1, 4, True),
        (1, 5, False),
        (1, 6, False),
        (34, 35, True),
        (34, 0, True),
        (34, 1, True),
        (34, 2, False),
    ],
)
def test_a_pawn_is_overtaken_strictly_between_the_start_and_the_end_of_a_roll(start, bruno, overtaken):
    table = set_for(Anna={"square": start}, Bruno={"square": bruno, "tiles": ["dog"]})

    roll(table, 4)

    assert table.state["expects"] == (["roll", "stay", "take"] if overtaken else ["draw"])
    assert table.state["overtaken"] == ["Bruno"] * overtaken
    assert table.each("square")["Bruno"] == bruno


def test_overtaking_a_player_with_no_tile_still_earns_the_choice():
    table = set_for(Bruno={"square": 2})

    roll(table, 3)

    assert (awaited(table), table.state["overtaken"]) == (("Anna", ["roll", "stay"]), [])


def test_the_mover_picks_one_tile_from_each_who_was_overtaken():
    table = past_both()

    table.make("take", "Anna", from_="Carla", tile="rat")
    assert (table.state["expects"], table.state["overtaken"]) == (["roll", "stay", "take"], ["Bruno"])

    table.make("take", "Anna", from_="Bruno", tile="dog*")
    assert table.each("tiles") == {"Anna": ["dog*", "rat"], "Bruno": ["dog", "pig"], "Carla": []}
    assert awaited(table) == ("Anna", ["roll", "stay"])


def test_the_square_acts_only_when_the_mover_stays():
    table = past_both()
    assert yuan(table) == (3000, 3000, 3000)

    table.make("stay", "Anna")

    assert (yuan(table), awaited(table)) == ((3100, 3000, 3000), ("Bruno", ["roll"]))
    assert table.state["overtaken"] == []


def test_rolling_again_skips_the_square_and_its_toll():
    table = set_for(Bruno={"square": 2, "tiles": ["ox"] * 3})
    roll(table, 3)

    roll(table, 2)

    assert (table.each("square")["Anna"], yuan(table)) == (6, (3000, 3000, 3000))
    assert awaited(table) == ("Anna", ["draw"])


def test_a_tile_taken_before_staying_can_break_the_control_of_the_wedge():
    table = set_for(Bruno={"square": 2, "tiles": ["ox"] * 3})
    roll(table, 3)
    table.make("take", "Anna", from_="Bruno", tile="ox")

    table.make("stay", "Anna")

    assert yuan(table) == (3100, 3000, 3000)


def test_a_second_roll_may_overtake_again_and_gives_up_the_first_tile():
    table = set_for(Bruno={"square": 2, "tiles": ["dog"]}, Carla={"square": 5, "tiles": ["rat"]})
    roll(table, 3)
    roll(table, 3)

    refusal = table.refuses("take", "Anna", from_="Bruno", tile="dog")

    assert (refusal.rule, refusal.move) == ("overtaking", 5)
    assert "Bruno was not just overtaken" in refusal.message
    assert "can still be taken from Carla" in refusal.message


def test_staying_gives_up_the_tile():
    table = set_for(Bruno={"square": 2, "tiles": ["dog"]})
    roll(table, 2)
    table.make("stay", "Anna")

    refusal = table.refuses("take", "Anna", from_="Bruno", tile="dog")

    assert (refusal.rule, refusal.move) == ("sequence", 4)
    assert "`take` is not open now. The game expects `draw` from Anna." in refusal.message


@pytest.mark.parametrize(
    ("victim", "tile", "rule", "why"),
    [
        ("Bruno", "dog", "overtaking", "has already lost a tile; one can still be taken from Carla"),
        ("Anna", "pig", "overtaking", "Anna was not just overtaken"),
        ("Carla", "rat*", "tiles", "Carla has no `rat*`, and holds `rat`"),
        ("Zeno", "rat", "players", "“Zeno” is not in this game"),
    ],
)
def test_a_taking_against_the_rules_is_refused(victim, tile, rule, why):
    table = past_both()
    table.make("take", "Anna", from_="Bruno", tile="pig")

    refusal = table.refuses("take", "Anna", from_=victim, tile=tile)

    assert (refusal.rule, refusal.move) == (rule, 5)
    assert why in refusal.message


def test_nobody_stays_without_having_overtaken():
    refusal = mandarin().refuses("stay", "Anna")

    assert (refusal.rule, refusal.move) == ("sequence", 1)
    assert "`stay` is not open now" in refusal.message


def test_no_tile_can_be_taken_once_the_game_is_over():
    table = past_both()

    table.make("end")

    assert table.state["overtaken"] == []
