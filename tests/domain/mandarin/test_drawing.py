"""The pagoda: drawing, keeping and face-down tiles."""

from collections import Counter

import pytest

from tests.association import ARCHIVIST
from tests.domain.mandarin.scenes import ALL_TILES, awaited, draw, drawing, pagoda_down_to, roll


def face_down():
    """The archive has drawn a tile face down, in move 2, and someone other than the operator is looking."""
    for seed in range(50):
        table = drawing(seed)
        table.make("draw", "Anna")
        if table.events[0].face == "down":
            table.lens.gate.viewer = ARCHIVIST
            return table
    raise AssertionError("no tile ever fell face down")


@pytest.mark.parametrize("face", ["up", "down"])
def test_after_the_first_tile_either_way_up_the_player_keeps_or_draws_again(face):
    table = drawing()

    draw(table, "pig", face)

    assert awaited(table) == ("Anna", ["draw", "keep"])
    assert (table.state["drawn"], table.state["pagoda"], table.each("tiles")["Anna"]) == (["pig"], 71, [])


def test_tiles_that_fall_face_down_may_all_be_kept_which_ends_the_turn():
    table = drawing()
    for tile, face in (("rat", "up"), ("dog*", "down"), ("dog", "down")):
        draw(table, tile, face)
    assert table.state["drawn"] == ["rat", "dog*", "dog"]

    table.make("keep", "Anna")

    assert (table.each("tiles")["Anna"], table.state["drawn"]) == (["dog", "dog*", "rat"], [])
    assert (table.state["pagoda"], awaited(table)) == (69, ("Bruno", ["roll"]))


@pytest.mark.parametrize("before", [["up"], ["down"], ["up", "down", "down"]])
def test_a_later_tile_face_up_sends_the_whole_lot_to_auction(before):
    table = drawing()

    for face in [*before, "up"]:
        draw(table, "pig", face)

    assert (awaited(table), table.state["drawn"]) == ((None, ["auction"]), ["pig"] * (len(before) + 1))


@pytest.mark.parametrize("move", ["keep", "roll"])
def test_the_first_draw_cannot_be_declined(move):
    refusal = drawing().refuses(move, "Anna")

    assert (refusal.rule, refusal.move) == ("sequence", 2)
    assert "expects `draw` from Anna" in refusal.message


@pytest.mark.parametrize("tile", ["dog", "dog*", "pig*"])
def test_a_tile_that_is_held_or_already_drawn_cannot_fall(tile):
    table = drawing(Bruno={"tiles": ["dog"] * 4 + ["pig*"]})
    draw(table, "dog", "down")
    draw(table, "dog*", "down")

    refusal = table.refuses("draw", "Anna", tile=tile, face="up")

    assert (refusal.rule, refusal.move) == ("pagoda", 5)
    assert f"The pagoda holds no `{tile}`." in refusal.message


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"tile": "pig"}, "`tile` and `face` go together"),
        ({"face": "up"}, "`tile` and `face` go together"),
        ({"tile": "cat", "face": "up"}, "dog or pig, with * after it for the emperor's mark"),
        ({"tile": "pig", "face": "edge"}, "`face` must be 'up' or 'down'"),
    ],
)
def test_a_draw_that_cannot_be_read_is_refused_by_field(fields, why):
    refusal = drawing().cannot_read("draw", "Anna", **fields)

    assert refusal.move == 2
    assert why in refusal.message


def test_a_tile_is_read_in_any_case_and_spacing():
    table = drawing()

    draw(table, " Dragon *", "UP")

    assert table.state["drawn"] == ["dragon*"]


def test_after_the_last_tile_the_player_can_only_keep():
    table = pagoda_down_to("pig")
    roll(table, 1)

    draw(table, "pig", "down")

    assert (table.state["pagoda"], awaited(table)) == (0, ("Anna", ["keep"]))


def test_at_an_empty_pagoda_the_turn_passes():
    table = pagoda_down_to()

    roll(table, 1)

    assert (table.state["pagoda"], awaited(table)) == (0, ("Bruno", ["roll"]))


def test_the_archive_draws_only_what_is_left_and_never_the_same_tile_twice():
    for seed in range(12):
        table = pagoda_down_to("pig", "dog*", seed=seed)
        roll(table, 1)

        table.make("draw", "Anna")
        table.make("draw", "Anna")

        assert (sorted(table.state["drawn"]), table.events[0].drawn_by) == (["dog*", "pig"], "archive")


def test_the_archive_draws_every_tile_and_each_face_about_as_often():
    table, faces, tiles = drawing(), Counter(), Counter()

    for _ in range(400):
        table.make("draw", "Anna")
        faces[table.events[0].face] += 1
        tiles.update(table.state["drawn"])
        table.make("retract", to=1)

    assert set(tiles) == set(ALL_TILES)
    assert 160 < faces["up"] == 400 - faces["down"] < 240
    assert 40 < sum(times for tile, times in tiles.items() if tile.endswith("*")) < 100


def test_a_tile_that_the_archive_drew_face_down_is_hidden_until_it_is_kept():
    table = face_down()
    assert (table.state["drawn"], table.told) == (["hidden"], "Anna draws a tile, face down.")

    table.make("keep", "Anna")

    assert table.each("tiles")["Anna"][0] in ALL_TILES


def test_a_face_down_tile_is_auctioned_unseen():
    table = face_down()

    draw(table, "pig", "up")

    assert (table.state["expects"], table.state["drawn"]) == (["auction"], ["hidden", "pig"])


def test_a_tile_that_the_table_drew_face_down_is_no_secret():
    table = drawing()
    table.lens.gate.viewer = ARCHIVIST

    draw(table, "pig", "down")

    assert table.state["drawn"] == ["pig"]


def test_an_end_leaves_the_drawn_tiles_where_they_are_and_hidden():
    table = face_down()

    table.make("end")

    assert (table.state["drawn"], table.state["pagoda"]) == (["hidden"], 71)


def test_a_tile_once_kept_stays_known_when_the_keeping_is_retracted():
    table = face_down()
    table.make("keep", "Anna")
    kept = table.each("tiles")["Anna"]

    table.make("retract", to=2)

    assert table.state["drawn"] == kept


def test_a_tile_whose_draw_was_retracted_is_secret_until_the_game_is_over():
    table = face_down()
    secret = table.events[0].tile

    table.make("retract", to=1)
    assert table.lens.read(secret) is None

    table.make("end")
    assert table.lens.text(secret) in ALL_TILES
