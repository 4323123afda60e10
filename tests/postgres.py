"""A throw-away PostgreSQL cluster, reached through a socket in its own folder."""

import os
import shutil
import subprocess
import tempfile
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg
import pytest

on_sqlite = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
on_postgresql_when_long = pytest.mark.parametrize(
    "new_settings", ["sqlite", pytest.param("postgresql", marks=pytest.mark.long)], indirect=True
)
"""For a slow test whose SQL other tests run on both databases."""
WITH_SQL_FOR_EACH_CASE = ("tests/archive/db/", "tests/projections/")


def with_fewer_repeats(items):
    """Of a test's cases that SQLite also runs, PostgreSQL repeats the first and then every third."""
    ids, repeats = {item.nodeid for item in items}, Counter()
    for item in items:
        twin = item.nodeid.replace("[postgresql", "[sqlite").replace("-postgresql]", "-sqlite]")
        if twin != item.nodeid and twin in ids and not item.nodeid.startswith(WITH_SQL_FOR_EACH_CASE):
            repeats[item.function] += 1
            if repeats[item.function] % 3 != 1:
                continue
        yield item


def programs():
    """The folder of PostgreSQL's server programs, if they are installed."""
    on_path = shutil.which("initdb")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    return Path(on_path).resolve().parent if on_path else debian[-1].parent if debian else None


class Cluster:
    def __init__(self, folder, *, durable):
        self.folder = folder
        self.options = f"-k {folder} -c listen_addresses= -c max_prepared_transactions=1 -c fsync={durable}"
        if durable:
            self.options += " -c shared_buffers=512MB"  # As in deploy/compose.yaml.
        else:
            self.options += " -c full_page_writes=off -c wal_level=minimal -c max_wal_senders=0 -c shared_buffers=32MB"
        self.numbers = count(1)
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self.run("initdb", "-U", "custode", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def run(self, program, *arguments):
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self.run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", self.options)

    def stop(self, mode="fast"):
        """`immediate` is a crash."""
        self.run("pg_ctl", "stop", "-w", "-m", mode)

    def revive(self):
        """Starts it again if it has crashed, and says whether it had."""
        with suppress(psycopg.OperationalError):
            self.execute("SELECT 1")
            return False
        with suppress(subprocess.CalledProcessError):
            self.stop("immediate")
        self.start()
        return True

    def url(self, database):
        return f"postgresql://custode@/{database}?host={self.folder}"

    @contextmanager
    def database(self, options=""):
        name = f"archive_{next(self.numbers)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        try:
            yield self.url(name)
        finally:
            self.execute(f"DROP DATABASE {name} WITH (FORCE)")

    def execute(self, sql):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(sql)


@contextmanager
def running_cluster(*, durable=False):
    with tempfile.TemporaryDirectory(prefix="custode-pg-") as folder:
        cluster = Cluster(Path(folder), durable=durable)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
