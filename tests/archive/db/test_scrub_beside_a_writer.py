"""A scrub leaves a long write-ahead log, which another process may be the first to copy back."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

from archive.db import sqlite
from archive.db.sqlite import SQLite


def test_a_scrub_waits_for_the_checkpoint_of_another_writer(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "WRITE_AHEAD_BYTES", 0)
    done, path = Event(), tmp_path / "archive.sqlite3"
    with closing(SQLite(path)) as own, closing(SQLite(path)) as other, ThreadPoolExecutor(1) as pool:
        with own.writing() as session:
            session.run("CREATE TABLE ballast AS SELECT randomblob(3000000)")

        def write():
            while not done.wait(0.002):
                with other.writing() as session:
                    session.run("UPDATE clock_notes SET notes = random()")

        writing = pool.submit(write)
        try:
            for _ in range(150):
                own.scrub([])
        finally:
            done.set()

        assert writing.result() is None
