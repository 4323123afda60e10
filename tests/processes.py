"""The `custode` command as a process that a test can stop or kill. It is forked with its modules loaded, for speed."""

import multiprocessing
import os
import re
import sys
import tempfile
import time
from contextlib import suppress
from itertools import count
from multiprocessing.connection import wait

import httpx2

from api import cli

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [
        __name__,
        "api.server",
        "archive.db.postgres",
        "exchange.backups.zip_backup",
        "pytest",
        "rich.progress",
        "rich.table",
    ]
)
_NUMBERS = count(1)


def environment(settings):
    url = settings.database_url.get_secret_value() if settings.database_url else ""
    given = {f"CUSTODE_{name.upper()}": str(value) for name, value in settings.model_dump(exclude_none=True).items()}
    return os.environ | given | {"CUSTODE_DATABASE_URL": url, "COLUMNS": "120"}


def until(condition, seconds=60):
    """What the condition gives once that is true."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {condition.__qualname__}"
        time.sleep(0.01)
    return found


def _run(arguments, variables, stem, prepare):
    for stream, suffix in ((sys.stdout, ".out"), (sys.stderr, ".err")):
        os.dup2(os.open(stem.with_suffix(suffix), os.O_WRONLY | os.O_APPEND), stream.fileno())
    # multiprocessing has moved it elsewhere, where a server's workers would not find it.
    os.dup2(os.open(stem.with_suffix(".in"), os.O_RDONLY), 0)
    sys.stdin = os.fdopen(0)
    os.environ.clear()
    os.environ.update(variables)
    tempfile.tempdir = None
    sys.argv = ["custode", *arguments]
    if prepare:
        prepare()
    cli.main()


class Process:
    """`prepare` runs in the new process, before the command."""

    def __init__(self, settings, folder, *arguments, prepare=None, typed="", **variables):
        self._stem = folder / f"process-{next(_NUMBERS)}"
        self._stem.with_suffix(".in").write_text(typed, "utf-8")
        for suffix in (".out", ".err"):
            self._stem.with_suffix(suffix).touch()
        given = ([*map(str, arguments)], environment(settings) | variables, self._stem, prepare)
        self._process = FORKS.Process(target=_run, args=given)
        self._process.start()
        self.pid = self._process.pid

    @property
    def printed(self):
        return self._stem.with_suffix(".out").read_text("utf-8", "replace")

    @property
    def log(self):
        return self._stem.with_suffix(".err").read_text("utf-8", "replace")

    def wait(self, seconds=60):
        """Its exit status, or None if it still runs."""
        self._process.join(seconds)
        return self._process.exitcode

    def signal(self, number):
        # Not by `exitcode`, which only one thread may ask for.
        if not wait([self._process.sentinel], 0):
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def stop(self):
        self._process.terminate()
        return self.wait()

    def kill(self):
        self._process.kill()
        return self.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()


class Server(Process):
    def __init__(self, settings, folder, *arguments, **options):
        super().__init__(settings, folder, "serve", "--port", 0, *arguments, **options)
        self._clients = []

    @property
    def address(self):
        def announced():
            assert self._process.is_alive(), self.log
            return re.search(r"Custode is at (http://\S+)/", self.log)

        return until(announced)[1]

    @property
    def port(self):
        return int(self.address.rpartition(":")[2])

    def client(self, headers=None):
        # With no certificates to load, which would take longer than most tests.
        client = httpx2.Client(base_url=self.address, headers=headers, trust_env=False, verify=False, timeout=60)
        self._clients.append(client)
        return client

    def __exit__(self, *exception):
        super().__exit__()
        for client in self._clients:
            client.close()
