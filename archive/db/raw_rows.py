"""The archive's own rows as they stood at one moment, read raw: a damaged one must not stop the reader."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from archive.db.interface import Database, Row, Session
from archive.db.vault_checksums import checksum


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
    closed_to: str | None = None
    checksum: str = ""

    def due_checksum(self) -> str:
        return checksum(self.digest, self.kind, self.owner, self.move, self.speakers)


class Snapshot:
    def __init__(self, database: Database, session: Session) -> None:
        self._database = database
        self._session = session

    def count(self, table: str) -> int:
        return int(self._session.run(f"SELECT COUNT(*) FROM {table}")[0][0])

    def events(self) -> Iterator[RawEvent]:
        columns = f"originator_id, originator_version, topic, {self._bytes('state')}"
        rows = self._session.stream(f"SELECT {columns} FROM stored_events ORDER BY {self._database.order_column}")
        for stream, position, topic, stored in rows:
            yield RawEvent(_text(stream), _number(position), _text(topic), stored)

    def values(self) -> Iterator[RawValue]:
        columns = f"digest, {self._bytes('salt')}, {self._bytes('value')}, kind, owner, move, speakers, closed_to"
        for row in self._session.stream(f"SELECT {columns}, checksum FROM vault"):
            digest, salt, value, kind, owner, move, speakers, closed_to, summed = row
            move, closed_to = None if move is None else _number(move), None if closed_to is None else _text(closed_to)
            filed = _text(kind), _text(owner), move, _text(speakers)
            yield RawValue(_text(digest), salt, value, *filed, closed_to, _text(summed))

    def rows(self, table: str, columns: Iterable[str]) -> Iterator[Row]:
        return self._session.stream(f"SELECT {', '.join(columns)} FROM {table}")

    def _bytes(self, column: str) -> str:
        return f"CAST({column} AS {self._database.bytes_type})"


# SQLite lets any column hold anything. What it should not hold becomes a value that no check accepts.
def _text(found: object) -> str:
    return found.replace("\x00", "\ufffd") if isinstance(found, str) else f"\ufffd{found!r}"


def _number(found: object) -> int:
    return found if isinstance(found, int) and 0 <= found < 2**31 else -1


@contextmanager
def snapshot(database: Database) -> Iterator[Snapshot]:
    with database.reading(repeatable=True) as session:
        yield Snapshot(database, session)
