"""Older versions of SQLite can lose commits if one process commits just as another begins a checkpoint."""

import sqlite3
from contextlib import closing

from archive.db.sqlite import WRITE_AHEAD_BYTES, SQLite


def test_nobody_can_write_during_a_checkpoint_and_the_log_stays_short(tmp_path, monkeypatch):
    path, connect, could_write, longest = tmp_path / "db", sqlite3.connect, [], 0

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(path, timeout=0, isolation_level=None)) as other:
                try:
                    could_write.append(bool(other.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    could_write.append(False)

    def watched(*arguments, **options):
        (connection := connect(*arguments, **options)).set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(sqlite3, "connect", watched)
    with closing(SQLite(path)) as database:
        with database.writing() as session:
            session.run("CREATE TABLE filler (bytes BLOB)")
        for transaction in [database.writing, database.deriving] * 10:
            with transaction() as session:
                session.run("INSERT INTO filler VALUES (zeroblob(1 << 20))")
            longest = max(longest, (tmp_path / "db-wal").stat().st_size)

        assert database.query("PRAGMA wal_autocheckpoint") == [(0,)]
        assert database.query("PRAGMA fullfsync") == [(1,)]
    assert could_write == [False] * 4
    assert longest < WRITE_AHEAD_BYTES + (2 << 20)
