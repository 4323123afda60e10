"""What holds in every state of every legal game."""

import random
from collections import Counter

import pytest

from tests import players
from tests.table import Table


def states(kind, seed):
    chance = random.Random(seed)
    table = Table(players.set_up(kind, chance), seed)

    def send(move):
        table.send(move)
        assert table.told
        return table.state

    return list(players.play_out(table.state, send, chance))


@pytest.mark.parametrize("seed", range(60))
def test_a_square_holds_one_pawn_and_the_turn_is_never_with_one_who_cannot_play(seed):
    for state in states("ocanto", seed):
        squares = [player["square"] for player in state["players"] if player["square"] not in (0, 63)]
        assert len(squares) == len(set(squares))
        assert all(0 < square < 63 for square in squares)
        if state["expects"] == ["roll"]:
            (mover,) = (player for player in state["players"] if player["name"] == state["turn"])
            assert (mover["held"], mover["square"] == 63) == (None, False)


@pytest.mark.parametrize("seed", range(40))
def test_sparks_never_go_negative_and_every_element_has_a_link(seed):
    for state in states("quella_volta", seed):
        assert min(player["sparks"] for player in state["players"]) >= 0
        assert min(state["world"].values(), default=1) >= 1


@pytest.mark.parametrize("seed", range(40))
def test_yuan_never_go_negative_and_there_are_always_72_tiles(seed):
    for state in states("mandarin", seed):
        out = Counter(state["drawn"] + [tile for player in state["players"] for tile in player["tiles"]])
        assert min(player["yuan"] for player in state["players"]) >= 0
        assert out.total() + state["pagoda"] == 72
        assert all(copies <= (1 if tile.endswith("*") else 5) for tile, copies in out.items())
