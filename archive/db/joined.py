"""A database seen from inside one open transaction, so that ordinary commands can run in it before it commits."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, NoReturn, cast

from eventsourcing.persistence import ApplicationRecorder, Notification, StoredEvent

from archive.db.interface import Database, Insert, Parameter, Row, Session

_COLUMNS = "originator_id, originator_version, topic, state"


class _Recorder:
    """The three reads that the log makes. The library's own would take another connection, which sees none of this."""

    def __init__(self, session: Session, order: str) -> None:
        self._session, self._order = session, order

    def select_events(self, stream: str, gt: int = 0, desc: bool = False, limit: int = 2**31) -> list[StoredEvent]:
        rows = self._session.run(
            f"SELECT {_COLUMNS} FROM stored_events WHERE originator_id = ? AND originator_version > ? "
            f"ORDER BY originator_version {'DESC' * desc} LIMIT ?",
            (stream, gt, limit),
        )
        return [StoredEvent(*row) for row in rows]

    def select_notifications(
        self, start: int, limit: int, stop: int = 2**62, topics: Sequence[str] = ()
    ) -> list[Notification]:
        only = f"AND topic IN ({','.join('?' * len(topics))})" if topics else ""
        rows = self._session.run(
            f"SELECT {_COLUMNS}, {self._order} FROM stored_events WHERE {self._order} BETWEEN ? AND ? {only} "
            f"ORDER BY {self._order} LIMIT ?",
            (start, stop, *topics, limit),
        )
        return [Notification(*row) for row in rows]

    def max_notification_id(self) -> int | None:
        return cast(int | None, self._session.run(f"SELECT MAX({self._order}) FROM stored_events")[0][0])


class _Command:
    """Its events wait until it ends, since a command's last checks must see the log without them."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.waiting: list[tuple[Sequence[StoredEvent], Sequence[Insert]]] = []

    def insert_events(self, events: Sequence[StoredEvent], inserts: Sequence[Insert] = ()) -> None:
        self.waiting.append((events, inserts))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._session, name)


class Joined(Database):
    def __init__(self, database: Database, session: Session) -> None:
        self._session = session
        self.recorder = cast(ApplicationRecorder, _Recorder(session, database.order_column))

    def reading(self, *, repeatable: bool = False) -> AbstractContextManager[Session]:
        return nullcontext(self._session)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        yield cast(Session, command := _Command(self._session))
        for events, inserts in command.waiting:
            self._session.insert_events(events, inserts)

    def deriving(self) -> AbstractContextManager[Session]:
        return self.writing()

    def query(self, sql: str, parameters: Sequence[Parameter] = ()) -> list[Row]:
        return self._session.run(sql, parameters)

    def forbid_samples(self, session: Session, table: str, but: Collection[str] = ()) -> NoReturn:
        raise TypeError("no table is made inside another's transaction")

    def scrub(self, tables: Collection[str]) -> NoReturn:
        raise TypeError("no file is rewritten inside a transaction")

    def queue(self, name: str, **options: object) -> NoReturn:
        raise TypeError("a queue has a connection of its own")

    def opener(self) -> NoReturn:
        raise TypeError("no other process sees this transaction")

    def close(self) -> None:
        """The transaction is its opener's to end."""
