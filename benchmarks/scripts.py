"""Games for the benchmarks, played beforehand so that choosing a move is never timed."""

import random
from typing import Any

from domain.play.record_writer import Scribe
from exchange.game_records import move_fields
from tests import players
from tests.table import Table

Json = dict[str, Any]
MISHAPS = 0.02
"""How often a move is undone, or the like."""


def script(kind: str, seed: int, mishaps: float = MISHAPS) -> tuple[Json, list[Json]]:
    """A set-up and its moves, with all chance given."""
    chance = random.Random(seed)
    set_up = players.set_up(kind, chance)
    table = Table(set_up, seed)

    def send(move: Json) -> Json:
        table.send(move)
        return table.state

    for _ in players.play_out(table.state, send, chance, most=200, mishaps=mishaps):
        pass
    return set_up, [move_fields(move) for move in Scribe(table.lens).record().moves]
