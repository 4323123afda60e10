"""The tables that a backup holds beside the log and the vault: all that the migrations make, unless listed here."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from archive.db import schema
from archive.db.interface import Row
from domain.errors import Malformed
from domain.text.messages import _

_LEFT_OUT = {"schema_version", "vault", "projections", "scrubs_due", "upkeep", "sign_ins", "clock_notes"}
_LEFT_OUT |= {"jobs", "jobs_planned", "job_workers", "autobackup_folders", "autobackup_runs", "keyed_requests"}
_LEFT_OUT |= {"story_cards", "published_here", "site_orders"}


class Column(NamedTuple):
    name: str
    holds_bytes: bool


def plain_tables(version: int | None = None) -> dict[str, list[Column]]:
    """As they were in a version of the schema; by default, as they are now."""
    with closing(sqlite3.connect(":memory:")) as scratch:
        _migrate(scratch, schema.MIGRATIONS[:version])
        found = scratch.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid").fetchall()
        columns = "SELECT name, type = 'BLOB' FROM pragma_table_info(?)"
        return {
            table: list(map(Column._make, scratch.execute(columns, [table])))
            for (table,) in found
            if table not in _LEFT_OUT
        }


def upgraded(tables: Mapping[str, Iterable[Row]], version: int) -> Iterator[tuple[str, Iterable[Row]]]:
    """An earlier schema's rows as today's, by the same migrations that a database goes through."""
    if schema.is_current(version):
        yield from tables.items()
        return
    # With no name, it spills into a file that goes with the process.
    with closing(sqlite3.connect("")) as scratch:
        _migrate(scratch, schema.MIGRATIONS[:version])
        try:
            for table, columns in plain_tables(version).items():
                scratch.execute(f"DELETE FROM {table}")
                scratch.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", tables[table])
            _migrate(scratch, schema.MIGRATIONS[version:])
        except sqlite3.IntegrityError as error:
            raise Malformed(_("The backup holds a row that the database refuses.")) from error
        for table in plain_tables():
            yield table, scratch.execute(f"SELECT * FROM {table}")


def _migrate(scratch: sqlite3.Connection, migrations: Sequence[Sequence[str]]) -> None:
    for migration in migrations:
        for statement in migration:
            scratch.execute(statement.format(bytes="BLOB"))
