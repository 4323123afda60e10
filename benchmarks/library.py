"""Each piece of Custode's own that `eventsourcing` could replace, beside the same work done the library's way.

Each pair is Custode's time over the library's, in milliseconds of processor time, PostgreSQL's included, as measured
before release 0.2.0 on two cores. The pool's times are elapsed.

- `Log.news`, against a statement for the game, each player and the vault: a move takes 1.17 / 1.16 on SQLite, and
  2.95 / 4.26 on PostgreSQL.
- The one-statement commit, against a transaction of three or four statements: 2.95 / 3.81 on PostgreSQL.
- `Log.streams`, against a statement for each stream: a search takes 4.15 / 4.29, and 15.0 / 17.7.
- `Log.size`, against reading every event, since ids have gaps: 5,029 events take 0.06 / 29, and 0.63 / 44.
- SQLite's connections, against a pool whose connections cache one statement: a move takes 1.17 / 1.52.
- PostgreSQL's pool, against one that reconnects in the background: a refusal during an outage takes 1.3 / 1,000, and
  the first answer after an outage of 4 s takes 17 / 3,249.

Checks and backups also read the log with SQL of their own, because one damaged row stops a recorder. A
rebuild reads its long batches with plain SQL, and PostgreSQL takes a large commit's events by COPY.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import partial
from itertools import cycle, islice
from unittest.mock import patch

from eventsourcing.persistence import OperationalError
from eventsourcing.postgres import PostgresDatastore

from api.wiring import Custode
from archive.db.interface import Database
from archive.storage import vault
from archive.storage.envelope import Recorded
from archive.storage.log import BATCH, Log
from benchmarks import archives
from benchmarks.lore import QUERIES
from benchmarks.moves import MEMBER, sit_down
from benchmarks.rig import Figure, Rig, seconds
from benchmarks.scripts import script
from benchmarks.stopwatch import Lap, Stopwatch, compared
from domain.errors import Unavailable
from domain.events import Event
from domain.privacy.vault_values import Kept
from domain.values import Words
from projections.engine.paging import Page
from tests.association import Association, saved
from tests.postgres import Cluster

EVENTS, GAMES, SEARCHES, OUTAGE_SECONDS = 5000, 8, 60, 4
Step = Callable[[], object]
Way = Callable[[], AbstractContextManager[object]]
"""While it is entered, one piece is the library's."""


def run(rig: Rig) -> Iterator[Figure]:
    with rig.empty() as custode:
        archives.fill(custode, EVENTS, share=EVENTS)
        rig.settle(custode.settings)
        log, database = custode.archive.log, custode.archive.database
        counting = {"`Log.size`": partial(patch.object, Log, "size", _size)}
        searching = {"`Log.streams`": partial(patch.object, Log, "streams", _streams)}
        moving = {"`Log.news`": partial(patch.object, Log, "news", _news)}
        if rig.cluster:
            moving["the one-statement commit"] = partial(patch.object, type(database), "append", Database.append)
        else:
            connections = partial(patch.object, type(database._datastore), "raw", _pooled)
            moving["own connections"] = searching["own connections"] = connections

        yield from _in_turn(f"counting {log.size():,} events", custode, counting, lambda: [lambda: log.size()] * 10)
        yield from _in_turn("a search", custode, searching, partial(_searches, custode))
        yield from _in_turn("a move", custode, moving, partial(_moves, custode))
        if rig.cluster:
            yield from _outage(rig.cluster, database)


def _in_turn(work: str, custode: Custode, ways: Mapping[str, Way], steps: Callable[[], list[Step]]) -> Iterator[Figure]:
    """Our way and each of the others have the same steps, and take turns at them. The first only warms up."""
    every_way = (nullcontext, *ways.values())
    first, *turns = zip(*(steps() for _ in every_way), strict=True)

    def lap(watch: Stopwatch, way: Way, step: Step) -> Lap:
        with way():
            return watch.lap(step)

    def take(watch: Stopwatch, turn: Sequence[Step]) -> list[Lap]:
        return [lap(watch, way, step) for way, step in zip(every_way, turn, strict=True)]

    take(Stopwatch(custode.settings, os.getpid()), first)
    ours, *others = zip(*map(partial(take, Stopwatch(custode.settings, os.getpid())), turns), strict=True)
    for piece, theirs in zip(ways, others, strict=True):
        yield from compared(f"{work}: {piece}", ours, theirs)


def _searches(custode: Custode) -> list[Step]:
    words = islice(cycle(QUERIES["common"]), SEARCHES)
    return [partial(Association(custode).results, word, MEMBER, Page(20)) for word in words]


def _moves(custode: Custode) -> list[Step]:
    tables = [(sit_down(custode, set_up), moves) for set_up, moves in (script("ocanto", seed) for seed in range(GAMES))]
    return [partial(make, saved(move)) for make, moves in tables for move in moves]


def _news(
    log: Log, wanted: Sequence[tuple[Collection[str], int]], words: Collection[Words], beside: None
) -> tuple[list[Recorded], list[Kept]]:
    events = [each for names, after in wanted for name in names for each in log.stream(name, after)]
    return events, list(vault.read(log.database, words).values())


def _streams(log: Log, streams: Collection[str], *, first_and: type[Event] | None = None) -> dict[str, list[Recorded]]:
    found = {name: history for name in streams if (history := log.stream(name))}
    if first_and is None:
        return found
    return {name: [first, *(each for each in rest if each.kind is first_and)] for name, (first, *rest) in found.items()}


def _size(log: Log) -> int:
    size, start = 0, 1
    while found := log.database.recorder.select_notifications(start, BATCH):
        size, start = size + len(found), found[-1].id + 1
    return size


@contextmanager
def _pooled(datastore) -> Iterator[sqlite3.Connection]:
    with datastore.get_connection(commit=False) as connection:
        yield connection.cursor().sqlite_cursor.connection


def _outage(cluster: Cluster, database: Database) -> Iterator[Figure]:
    """The library's pool is given a second to find a connection, a fifth of its default."""
    datastore = PostgresDatastore(
        "postgres", str(cluster.folder), 5432, "custode", "", connect_timeout=1, pre_ping=True
    )

    def pooled() -> None:
        with datastore.cursor() as cursor:
            cursor.execute("SELECT 1")

    def answers(ask: Callable[[], object]) -> bool:
        with suppress(Unavailable, OperationalError):
            ask()
            return True
        return False

    def until_answered(ask: Callable[[], object]) -> None:
        while not answers(ask):
            pass

    both = (partial(database.query, "SELECT 1"), pooled)
    with closing(datastore):
        assert all(map(answers, both))
        cluster.stop()
        try:
            refusals = [1000 * seconds(partial(answers, ask)) for ask in both]
            time.sleep(max(0, OUTAGE_SECONDS - sum(refusals) / 1000))
        finally:
            cluster.start()
        ours, later = (1000 * seconds(partial(until_answered, ask)) for ask in both)
    yield Figure("a refusal during an outage: own pool", refusals[0], "ms", refusals[1])
    yield Figure(f"an answer after one of {OUTAGE_SECONDS} s: own pool", ours, "ms", ours + later)
