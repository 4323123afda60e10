"""Elapsed time, and the processor time of a process and its PostgreSQL sessions, which a busy machine disturbs less."""

import time
from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import NamedTuple

import psycopg

from api.settings import Settings
from benchmarks.rig import Figure

_SESSIONS = """SELECT pid FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""


class Lap(NamedTuple):
    elapsed: float
    processor: float


class Stopwatch:
    def __init__(self, settings: Settings, process: int) -> None:
        """Only the sessions that are open by now are counted."""
        self._processes = [process]
        if settings.database_url:
            with psycopg.connect(settings.database_url.get_secret_value()) as connection:
                self._processes += [pid for (pid,) in connection.execute(_SESSIONS)]

    def lap(self, work: Callable[[], object]) -> Lap:
        used, started = self._used(), time.perf_counter()
        work()
        return Lap(time.perf_counter() - started, self._used() - used)

    def _used(self) -> float:
        return sum(map(used_by, self._processes))


def used_by(process: int) -> float:
    # Linux's `clock_getcpuclockid`, which Python lacks.
    return time.clock_gettime(~process << 3 | 2)


def compared(work: str, ours: Sequence[Lap], theirs: Sequence[Lap]) -> Iterator[Figure]:
    """Medians, in milliseconds."""
    own, other = ([1000 * median(times) for times in zip(*laps, strict=True)] for laps in (ours, theirs))
    yield Figure(work, own[0], "ms", other[0])
    yield Figure("  its processor time", own[1], "ms", other[1])
