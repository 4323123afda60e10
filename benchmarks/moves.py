"""Moves a second, in process and over HTTP, each beside a bare durable insert made the same way."""

import sys
from collections.abc import Callable, Iterator
from functools import partial

from api.wiring import Custode
from benchmarks.bare import bare_insert
from benchmarks.rig import Figure, Rig, listening, seconds, serving
from benchmarks.scripts import Json, script
from domain.games import GAMES
from domain.privacy.levels import Viewer
from exchange.game_records import read_move, read_record
from tests.association import saved
from tests.processes import environment

GAME_COUNT = 60
MEMBER = Viewer("members", account="3f2b8c1e-5d47-4a09-9c66-0e1f2a3b4c5d")
Mover = Callable[[bytes], object]


def run(rig: Rig) -> Iterator[Figure]:
    scripts = [script("ocanto", seed) for seed in range(GAME_COUNT)]
    with rig.empty() as custode, bare_insert(custode.settings) as insert:
        ours, bare = _rates(scripts, partial(sit_down, custode), lambda body: insert())
        yield Figure("moves in process, beside bare inserts", ours, "/s", bare)

        bare_server = [sys.executable, "-m", "uvicorn", "benchmarks.bare:app", "--no-access-log", "--port"]
        with (
            serving(custode.settings) as client,
            listening(
                bare_server, "/docs", environment(custode.settings), {"Content-Type": "application/json"}
            ) as plain,
        ):

            def over_http(set_up: Json) -> Mover:
                return partial(client.call, f"/api/v1/games/{client.json('/api/v1/games', saved(set_up))['id']}/moves")

            client.close()
            ours, bare = _rates(scripts, over_http, partial(plain.call, "/moves"))
        yield Figure("moves over HTTP, beside a bare route", ours, "/s", bare, least=0.5)


def sit_down(custode: Custode, set_up: Json) -> Mover:
    game = custode.games.add_game(read_record(saved(set_up)), MEMBER, new_table=True).play.evening.id
    return lambda body: custode.games.make_move(game, read_move(GAMES["ocanto"], body, 1), MEMBER)


def _rates(scripts: list[tuple[Json, list[Json]]], table: Callable[[Json], Mover], bare: Mover) -> list[float]:
    """Turn about, a game at a time, so that a slow spell of the disk falls on both. The first game only warms up."""
    times = []
    for set_up, moves in scripts:
        bodies = list(map(saved, moves))
        times.append([seconds(partial(list, map(mover, bodies))) for mover in (table(set_up), bare)])
    return [sum(len(moves) for _, moves in scripts[1:]) / sum(own) for own in zip(*times[1:], strict=True)]
