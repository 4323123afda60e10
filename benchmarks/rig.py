"""What every benchmark stands on: archives of two sizes on one database, and real processes to run on them."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from threading import Event, Thread
from time import perf_counter
from typing import Any, NamedTuple

import psycopg

from api.settings import Settings
from api.wiring import Custode
from tests import postgres
from tests.command import COMMAND, Command
from tests.processes import environment

LARGE = int(os.environ.get("BENCH_EVENTS", 1_000_000))
"""Another size is only for trying the parts out."""
SMALL = LARGE // 10
LITTLE_MEMORY = 300
"""In MB. Below it, nobody minds how memory grows."""
# The system's own count for a child starts from its parent's size, so the command reports its own.
_MEASURED = """import atexit, sys
from api.cli import main
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
main()"""


class Figure(NamedTuple):
    work: str
    ours: float
    unit: str = ""
    baseline: float | None = None
    least: float | None = None
    most: float | None = None
    """Bounds on the ratio to the baseline; with none, on the figure itself."""

    def __str__(self) -> str:
        judged = self.ours if self.baseline is None else self.ours / self.baseline
        beside = "" if self.baseline is None else f"{_plain(self.baseline):>9}{judged:8.2f}×"
        target = "" if self.least is None else f"≥ {self.least:g}  {'holds' if judged >= self.least else 'MISSED'}"
        target += "" if self.most is None else f"≤ {self.most:.4g}  {'holds' if judged <= self.most else 'MISSED'}"
        return f"  {self.work:<50}{_plain(self.ours):>9} {self.unit:<3}{beside:<18}  {target}".rstrip()


def memory(work: str, megabytes: float, baseline: float, most: float) -> Figure:
    """Its ratio to the baseline has a target only if it is not little."""
    return Figure(work, megabytes, "MB", baseline, most=None if megabytes < LITTLE_MEMORY else most)


def _plain(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 or number == int(number) else f"{number:.3g}"


_SEED = """import sys
from api.settings import Settings
from api.wiring import Custode
from benchmarks.archives import SHARE, fill
with Custode(Settings()) as custode:
    fill(custode, int(sys.argv[1]), min(int(sys.argv[1]), SHARE))"""


def environment_of(settings: Settings, checkout: Path | None) -> dict[str, str]:
    # Or the modules of the current folder would come before the checkout's.
    return environment(settings) | ({"PYTHONPATH": str(checkout), "PYTHONSAFEPATH": "1"} if checkout else {})


class Rig:
    def __init__(self, folder: Path, cluster: postgres.Cluster | None, release: Path | None = None) -> None:
        """`release` is a checkout of the release that some targets are measured against."""
        self.folder = folder
        self.cluster = cluster
        self.release = release
        self.archive, self.released = cache(self._archive), cache(self._released)

    def _archive(self, events: int) -> Settings:
        """An upgraded copy of the release's, so that both are measured on the same events and only one is seeded."""
        made = self.released(events)
        if self.cluster:
            self.cluster.execute(f"CREATE DATABASE upgraded_{events} TEMPLATE seeded_{events}")
            settings = Settings(data=made.data, database_url=self.cluster.url(f"upgraded_{events}"))
        else:
            settings = Settings(data=self.folder / f"upgraded-{events}")
            if not settings.data.exists():
                shutil.copytree(made.data, self.folder / "copying", dirs_exist_ok=True).rename(settings.data)
        with Custode(settings) as custode:
            custode.projector.catch_up()
        self.settle(settings)
        return settings

    def _released(self, events: int) -> Settings:
        """Generated on SQLite, unless the folder has it from an earlier run, and taken to PostgreSQL by a backup."""
        seeded = Settings(data=self.folder / f"seeded-{events}")
        if not (backup := self.folder / f"seeded-{events}.zip").exists():
            shutil.rmtree(seeded.data, ignore_errors=True)
            work = [sys.executable, "-c", _SEED, str(events)]
            subprocess.run(work, env=environment_of(seeded, self.release), check=True)
            measured(seeded, "backup", "--out", backup, checkout=self.release)
        if self.cluster is None:
            return seeded
        self.cluster.execute(f"CREATE DATABASE seeded_{events}")
        settings = Settings(data=self.folder / "media", database_url=self.cluster.url(f"seeded_{events}"))
        for arguments in (("restore", backup), ("search",)):
            measured(settings, *arguments, checkout=self.release)
        self.settle(settings)
        return settings

    def settle(self, settings: Settings) -> None:
        """What autovacuum would do by itself within minutes, in the middle of some measurement."""
        if settings.database_url:
            with psycopg.connect(settings.database_url.get_secret_value(), autocommit=True) as connection:
                connection.execute("VACUUM ANALYZE")
                connection.execute("CHECKPOINT")

    @contextmanager
    def vacant(self) -> Iterator[Settings]:
        """A place where no archive has been opened yet."""
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=self.folder)))
            url = stack.enter_context(self.cluster.database()) if self.cluster else None
            yield Settings(data=folder, database_url=url)

    @contextmanager
    def empty(self) -> Iterator[Custode]:
        with self.vacant() as settings, Custode(settings) as custode:
            yield custode


class Client:
    """One connection that is kept alive, with little work of its own."""

    def __init__(self, port: int, headers: Mapping[str, str]) -> None:
        self.port, self.headers = port, headers
        self.server = 0
        """Its process id."""
        self._connection = HTTPConnection("127.0.0.1", port)

    def call(self, path: str, body: bytes | None = None) -> bytes:
        self._connection.request("GET" if body is None else "POST", path, body, dict(self.headers))
        answer = self._connection.getresponse()
        content = answer.read()
        assert answer.status in (200, 201, 202), (path, answer.status, content[:300])
        return content

    def json(self, path: str, body: bytes | None = None) -> Any:
        return json.loads(self.call(path, body))

    def close(self) -> None:
        """The next call connects again. A server drops a connection that lies idle."""
        self._connection.close()


@contextmanager
def listening(
    command: Sequence[object], ready: str, variables: Mapping[str, str] | None = None, headers: Mapping[str, str] = {}
) -> Iterator[Client]:
    """Runs a server whose command ends with `--port`, and waits until it answers at `ready`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryFile() as log, closing(Client(port, headers)) as client:
        server = subprocess.Popen([*map(str, command), str(port)], env=variables, stdout=log, stderr=log)
        client.server = server.pid
        try:
            while True:
                try:
                    client.call(ready)
                    break
                except ConnectionError:
                    assert server.poll() is None, (log.seek(0), log.read())
                    client.close()
                    time.sleep(0.005)
            yield client
        finally:
            server.terminate()
            server.wait()


@contextmanager
def serving(settings: Settings, workers: int = 1) -> Iterator[Client]:
    """`custode serve`, and a member's client of it."""
    token = Command(settings).json("token", "create", "--role", "member")["token"]
    command = [*COMMAND, "serve", "--workers", workers, "--port"]
    with listening(command, "/healthz", environment(settings), {"Authorization": f"Bearer {token}"}) as client:
        yield client


def seconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def milliseconds(rounds: int, *works: Callable[[int], object]) -> list[float]:
    """The median time of each. They take turns, so that a slow spell of the machine falls on all."""
    times = [[seconds(lambda: work(number)) for work in works] for number in range(rounds)]  # noqa: B023
    return [1000 * median(own) for own in zip(*times, strict=True)]


class Run(NamedTuple):
    printed: Any
    seconds: float
    megabytes: float


def measured(settings: Settings, *arguments: object, checkout: Path | None = None) -> Run:
    """One `custode` command. Its peak memory, with that of a second process, comes from /proc, so this needs Linux."""
    command, started = [sys.executable, "-c", _MEASURED, *map(str, arguments), "--json"], perf_counter()
    pipes, ended, together = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}, Event(), [0]
    with subprocess.Popen(command, env=environment_of(settings, checkout), text=True, **pipes) as process:

        def watch() -> None:
            while not ended.wait(0.1):
                together.append(_resident_as_a_pair(process.pid))

        Thread(target=watch, daemon=True).start()
        printed, log = process.communicate()
        ended.set()
    took = perf_counter() - started
    assert process.returncode == 0, log
    (peak,) = re.findall(r"VmHWM:\s+(\d+)", log)
    return Run(json.loads(printed or "null"), took, max(int(peak), *together) * 1024 / 1e6)


def _resident_as_a_pair(first: int) -> int:
    """In kB, or 0 while it works alone."""
    with suppress(OSError):
        for child in Path(f"/proc/{first}/task/{first}/children").read_text().split():
            if re.search(rb"archive\.jobs\.pair|pagefind", Path(f"/proc/{child}/cmdline").read_bytes()):
                both = "".join(Path(f"/proc/{each}/status").read_text() for each in (first, child))
                return sum(map(int, re.findall(r"VmRSS:\s+(\d+)", both)))
    return 0
