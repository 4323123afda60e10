"""The archive's own rows as they stood at one moment, read raw: a damaged one must not stop the reader."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from archive.database import Database, Row, Session

PLAIN_TABLES = {
    "accounts": ("id", "username", "folded", "role", "password", "disabled"),
    "credentials": (
        *("digest", "id", "purpose", "account", "role", "game", "seat"),
        *("label", "issued_by", "issued_at", "expires_at"),
    ),
    "idempotency": ("key", "salt", "digest", "game", "move"),
    "imports_open": ("id", "touched_at"),
}
"""What a backup holds beside the log, the vault and the media. All other tables can be made anew."""
_PAGE = 500


class RawEvent(NamedTuple):
    stream: str
    position: int
    topic: str
    stored: bytes


class RawValue(NamedTuple):
    digest: str
    salt: bytes
    value: bytes
    kind: str
    owner: str
    move: int | None
    speakers: str


class Snapshot:
    def __init__(self, database: Database, session: Session) -> None:
        self._database = database
        self._session = session

    def count(self, table: str) -> int:
        return int(self._session.run(f"SELECT COUNT(*) FROM {table}")[0][0])

    def events(self) -> Iterator[RawEvent]:
        columns = f"originator_id, originator_version, topic, {self._bytes('state')}"
        return map(RawEvent._make, self._pages("stored_events", self._database.order_column, columns))

    def values(self) -> Iterator[RawValue]:
        columns = f"digest, {self._bytes('salt')}, {self._bytes('value')}, kind, owner, move, speakers"
        return map(RawValue._make, self._pages("vault", "digest", columns))

    def rows(self, table: str) -> Iterator[Row]:
        return self._pages(table, PLAIN_TABLES[table][0], ", ".join(PLAIN_TABLES[table]))

    def _bytes(self, column: str) -> str:
        return f"CAST({column} AS {self._database.bytes_type})"

    def _pages(self, table: str, key: str, columns: str) -> Iterator[Row]:
        select = f"SELECT {key} AS paged_by, {columns} FROM {table} {{}} ORDER BY paged_by LIMIT {_PAGE}"
        rows = self._session.run(select.format(""))
        while rows:
            yield from (row[1:] for row in rows)
            rows = self._session.run(select.format(f"WHERE {key} > ?"), [rows[-1][0]])


@contextmanager
def snapshot(database: Database) -> Iterator[Snapshot]:
    with database.reading(repeatable=True) as session:
        yield Snapshot(database, session)
