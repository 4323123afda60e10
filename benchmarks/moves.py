"""Moves a second beside a bare durable insert, and events a second in a rebuild."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from statistics import median
from time import perf_counter

import psycopg

from api.wiring import Custode
from benchmarks.scripts import script
from domain.access import OPERATOR
from exchange.records import read_move, read_record
from projections.replays import Board
from tests.association import saved

GAMES = 100
ROW = b"x" * 400


@contextmanager
def bare_insert(custode: Custode) -> Iterator[Callable[[], object]]:
    """One row in a transaction of its own, straight through the driver, as durably as the archive writes."""
    if url := custode.settings.database_url:
        with psycopg.connect(url.get_secret_value(), autocommit=True) as server:
            server.execute("CREATE TABLE bare (id bigserial PRIMARY KEY, state bytea)")
            yield lambda: server.execute("INSERT INTO bare (state) VALUES (%s)", [ROW])
    else:
        with closing(sqlite3.connect(custode.settings.data / "bare.sqlite3", isolation_level=None)) as file:
            file.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE bare (state BLOB)")
            yield lambda: file.execute("INSERT INTO bare VALUES (?)", [ROW])


def run(custode: Custode) -> Iterator[tuple[str, str]]:
    count, inserting, moving, showing = 0, 0.0, 0.0, 0.0
    with bare_insert(custode) as insert:
        # Turn about, a game at a time, so that a slow spell of the disk falls on both.
        for set_up, moves in (script("ocanto", seed) for seed in range(GAMES)):
            play = custode.games.add_game(read_record(saved(set_up)), OPERATOR, new_table=True).play
            for number, body in enumerate(map(saved, moves), start=1):
                started = perf_counter()
                receipt = custode.games.make_move(play.evening.id, read_move(play.game, body, number), OPERATOR)
                stored = perf_counter()
                Board(custode.archive, receipt.play, OPERATOR).state().model_dump_json()
                moving, showing = moving + stored - started, showing + perf_counter() - stored
            started = perf_counter()
            for _ in moves:
                insert()
            count, inserting = count + len(moves), inserting + perf_counter() - started
    yield "bare durable inserts a second", f"{count / inserting:,.0f}"
    yield f"moves a second ({count:,} moves)", f"{count / moving:,.0f}"
    yield "  as a share of the insert's rate", f"{inserting / moving:.2f}"
    yield "  with the state written as JSON", f"{count / (moving + showing):,.0f}"

    rebuilds, events = [], custode.archive.log.size()
    for _ in range(3):
        started = perf_counter()
        custode.projector.rebuild()
        rebuilds.append(perf_counter() - started)
    yield f"events a second in a rebuild ({events:,} events)", f"{events / median(rebuilds):,.0f}"
