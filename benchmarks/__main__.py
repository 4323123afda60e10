"""Run with `make bench`, or name some: `python -m benchmarks register`. Set TMPDIR to measure another disk."""

import os
import platform
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from api.settings import Settings
from api.wiring import Custode
from benchmarks import bags, moves, register, tampering, uploads, worlds
from tests import postgres


@contextmanager
def empty_archive(cluster: postgres.Cluster | None) -> Iterator[Custode]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(cluster.database()) if cluster else None
        yield stack.enter_context(Custode(Settings(data=folder, database_url=url)))


def measure(cluster: postgres.Cluster | None) -> None:
    print("\nPostgreSQL" if cluster else "\nSQLite")
    for benchmark in (moves, worlds, register, tampering, *([] if cluster else [uploads, bags])):
        if sys.argv[1:] and benchmark.__name__.rpartition(".")[2] not in sys.argv:
            continue
        with empty_archive(cluster) as custode:
            for name, figure in benchmark.run(custode):
                print(f"  {name:<52}{figure:>12}", flush=True)


print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
measure(None)
if postgres.programs():
    with postgres.running_cluster(durable=True) as running:
        measure(running)
else:
    print("\nPostgreSQL is not installed, and was not measured.")
