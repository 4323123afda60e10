"""The archive in one SQLite file."""

import errno
import os
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from threading import Lock as ThreadLock
from typing import TYPE_CHECKING, ClassVar

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteApplicationRecorder, SQLiteCursor, SQLiteDatastore

from archive.db import disk_errors, interface, schema
from archive.db.interface import PATIENCE_SECONDS, Clash, Database, Insert, Lock, Match, Parameter, Row, Session
from domain.errors import Unavailable

if TYPE_CHECKING:
    from huey import Huey

LOG = (
    # The declared rowid keeps the order of events through a VACUUM.
    """CREATE TABLE stored_events (
        rowid INTEGER PRIMARY KEY, originator_id TEXT NOT NULL, originator_version INTEGER NOT NULL,
        topic TEXT NOT NULL, state BLOB NOT NULL, UNIQUE (originator_id, originator_version))""",
    """CREATE TRIGGER events_never_change BEFORE UPDATE ON stored_events
        BEGIN SELECT RAISE(ABORT, 'the log only grows'); END""",
    """CREATE TRIGGER events_never_go BEFORE DELETE ON stored_events
        BEGIN SELECT RAISE(ABORT, 'the log only grows'); END""",
    # INSERT OR REPLACE fires neither trigger above. NEW.rowid is -1 unless the statement gives one.
    """CREATE TRIGGER events_only_follow BEFORE INSERT ON stored_events
        WHEN NEW.originator_version != 1 + COALESCE(
                (SELECT MAX(originator_version) FROM stored_events WHERE originator_id = NEW.originator_id), 0)
            OR (NEW.rowid != -1 AND NEW.rowid <= (SELECT MAX(rowid) FROM stored_events))
        BEGIN SELECT RAISE(ABORT, 'the log only grows'); END""",
)
WRITE_AHEAD_BYTES = 4 << 20
"""A longer write-ahead log is copied into the database, and then cut back to this."""
_DISK_FAULTS = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)


def _is_frozen(path: Path) -> bool:
    """Whether it lies whole on a read-only disk, from which it can still be verified and backed up."""
    if os.access(path.parent, os.W_OK) or Path(f"{path}-wal").exists():
        return False
    return getattr(disk_errors.obstacle(path.parent), "errno", None) == errno.EROFS


def _is_damaged(path: str) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=PATIENCE_SECONDS)) as connection:
            return connection.execute("PRAGMA quick_check").fetchall() != [("ok",)]
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class _Datastore(SQLiteDatastore):
    """With connections of its own. The library's cache one statement, leave durability and erasure to the build's
    defaults, and make readers queue behind a waiting writer."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._idle: list[sqlite3.Connection] = []
        # Even a reader needs the write-ahead log's files, unless it is told that nothing can change.
        self._frozen = f"{path.absolute().as_uri()}?immutable=1" if _is_frozen(path) else None
        super().__init__(str(path), originator_id_type="text")

    def _take(self) -> sqlite3.Connection:
        with suppress(IndexError):
            return self._idle.pop()
        connection = sqlite3.connect(
            self._frozen or self._path,
            uri=bool(self._frozen),
            isolation_level=None,
            check_same_thread=False,
            timeout=PATIENCE_SECONDS,
        )
        try:
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA fullfsync = ON")
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA wal_autocheckpoint = 0")
            connection.execute(f"PRAGMA journal_size_limit = {WRITE_AHEAD_BYTES}")
            # Room for all the pages that one batch of entries changes, which would else be written several times.
            connection.execute("PRAGMA cache_size = -24000")
        except sqlite3.Error:
            connection.close()
            raise
        connection.row_factory = sqlite3.Row
        return connection

    @contextmanager
    def raw(self) -> Iterator[sqlite3.Connection]:
        try:
            connection = self._take()
            try:
                yield connection
            finally:
                self._idle.append(connection)
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            raise self._refusal(error) from error

    def _refusal(self, error: sqlite3.DatabaseError) -> Unavailable:
        what, code = f"The database {self._path}", getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_FULL:
            return disk_errors.cannot_write(what, disk_errors.FULL)
        if code in _DISK_FAULTS and (cause := disk_errors.obstacle(self._path.parent)):
            return disk_errors.cannot_write(what, cause)
        return Unavailable(f"{what} cannot be used: {error}.")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        """A recorder's read is one statement. Its write joins a session's transaction, which commits it."""
        source = nullcontext(interface.held_connection.get()) if commit else self.raw()
        with source as connection, closing(connection.cursor()) as cursor:
            yield SQLiteCursor(cursor)


class _Session:
    def __init__(self, connection: sqlite3.Connection, appender: SQLiteAggregateRecorder) -> None:
        self._cursor = connection.cursor()
        self._cursor.row_factory = None
        self._appender = appender

    def run(self, sql: str, parameters: Sequence[Parameter] = ()) -> list[Row]:
        return self._cursor.execute(sql, parameters).fetchall()

    look_up = run

    def run_many(self, sql: str, rows: Sequence[Sequence[Parameter]]) -> None:
        self._cursor.executemany(sql, rows)

    def stream(self, sql: str) -> Iterator[Row]:
        connection = self._cursor.connection
        cursor = connection.cursor()
        cursor.row_factory = None
        cursor.execute(sql)
        while True:
            connection.text_factory = lambda saved: saved.decode(errors="replace")
            try:
                rows = cursor.fetchmany(interface.STREAMED_ROWS)
            finally:
                connection.text_factory = str
            if not rows:
                return
            yield from rows

    def drop(self, table: str) -> None:
        # Overwriting a large table's pages would keep every move waiting for seconds.
        self.run("PRAGMA secure_delete = OFF")
        try:
            self.run(f"DROP TABLE IF EXISTS {table}")
        finally:
            self.run("PRAGMA secure_delete = ON")

    def lock(self, lock: Lock, *, shared: bool = False) -> None:
        """A writer already has the file to itself, and a reader its own snapshot."""

    def insert_events(self, events: Sequence[StoredEvent], inserts: Sequence[Insert] = ()) -> None:
        try:
            for each in inserts:
                self.run_many(f"INSERT INTO {each.table} VALUES {each.marks}", each.rows)
            interface.record_within(self._cursor.connection, self._appender, events)
        except sqlite3.IntegrityError as error:
            raise Clash from error


class _Fts5:
    key: ClassVar[str] = "rowid"

    def create(self, session: Session, table: str) -> None:
        # With no positions or lengths, which nothing asks for, the index is a third the size.
        options = """tokenize="ascii tokenchars '_'", detail=none, columnsize=0"""
        session.run(f"CREATE VIRTUAL TABLE {table} USING fts5(terms, {options})")

    def add(self, session: Session, table: str, documents: Sequence[tuple[int, Sequence[str]]]) -> None:
        rows = [(key, " ".join(terms)) for key, terms in documents]
        session.run_many(f"INSERT INTO {table} (rowid, terms) VALUES (?, ?)", rows)

    def matching(self, table: str, match: Match) -> tuple[str, str]:
        def written(groups: interface.Groups) -> str:
            either = (" OR ".join(f'"{text}"{"*" * prefix}' for text, prefix in group) for group in groups)
            return f"(({') AND ('.join(either)}))"

        return f"{table} MATCH ?", " NOT ".join(map(written, [match.wanted, *match.unwanted]))

    def keys(self, table: str, match: Match, within: range | None = None) -> tuple[str, str]:
        condition, query = self.matching(table, match)
        if within is not None:
            condition += f" AND rowid >= {within.start} AND rowid < {within.stop}"
        return f"SELECT group_concat(rowid) FROM {table} WHERE {condition}", query


@contextmanager
def _unsynced(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("PRAGMA synchronous = NORMAL")
    try:
        yield
    finally:
        connection.execute("PRAGMA synchronous = FULL")


class SQLite(Database):
    name = "sqlite"
    key_type = "INTEGER"
    bytes_type = "BLOB"
    order_column = "rowid"
    row_refusals = (sqlite3.IntegrityError,)
    queue_faults = (sqlite3.Error, OSError)

    def __init__(self, path: Path) -> None:
        self.path = path
        self._write_ahead_log = Path(f"{path}-wal")
        self._datastore = _Datastore(path)
        self.recorder = SQLiteApplicationRecorder(self._datastore)
        self._appender = SQLiteAggregateRecorder(self._datastore)
        # The library's own statement leaves no room for the declared rowid.
        self._appender.insert_events_statement = "INSERT INTO stored_events VALUES (NULL, ?, ?, ?, ?)"
        self.text_index = _Fts5()
        # SQLite makes a second writer sleep and try again; a lock hands over at once.
        self._writer = ThreadLock()
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        with self.reading() as session:
            current = schema.is_current(self._version(session))
        self._use_write_ahead_log()
        if not current:
            with self.writing() as session:
                schema.migrate(session, self._version(session), log=LOG, bytes_type=self.bytes_type)

    def _version(self, session: Session) -> int:
        tables = {name for (name,) in session.run("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if tables and "schema_version" not in tables:
            raise Unavailable(f"{self.path} is some other program's database. It was left untouched.")
        return schema.read_version(session) if tables else 0

    def _use_write_ahead_log(self) -> None:
        # The change of mode does not wait for other processes as statements do.
        deadline = time.monotonic() + PATIENCE_SECONDS
        with self._datastore.raw() as connection:
            while True:
                try:
                    connection.execute("PRAGMA journal_mode = WAL").fetchall()
                    return
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)

    @contextmanager
    def _transaction(self, begin: str, *, synced: bool = True) -> Iterator[Session]:
        with self._datastore.raw() as connection, nullcontext() if synced else _unsynced(connection):
            connection.execute(begin)
            try:
                yield _Session(connection, self._appender)
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    def _checkpoint(self) -> None:
        """Under the write lock, which SQLite's own checkpoints do not take. Before 3.51.3, 3.50.7 and 3.44.6 a commit
        of another process could start the log afresh unnoticed, and later commits were then lost."""
        with suppress(OSError):
            if self._write_ahead_log.stat().st_size > WRITE_AHEAD_BYTES:
                with self._transaction("BEGIN IMMEDIATE"), suppress(Unavailable):
                    self.query("PRAGMA wal_checkpoint(PASSIVE)")

    def reading(self, *, repeatable: bool = False) -> AbstractContextManager[Session]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Session]:
        return self._changing(synced=True)

    def deriving(self) -> AbstractContextManager[Session]:
        return self._changing(synced=False)

    @contextmanager
    def _changing(self, *, synced: bool) -> Iterator[Session]:
        with self._writer:
            self._checkpoint()
            with self._transaction("BEGIN IMMEDIATE", synced=synced) as session:
                yield session

    def query(self, sql: str, parameters: Sequence[Parameter] = ()) -> list[Row]:
        with self._datastore.raw() as connection:
            return _Session(connection, self._appender).run(sql, parameters)

    def forbid_samples(self, session: Session, table: str, but: Collection[str] = ()) -> None:
        """SQLite takes none unless it is told to."""

    def scrub(self, tables: Collection[str]) -> None:
        with self._writer, self._datastore.raw() as connection:
            # A full-text index keeps deleted terms until it is rebuilt, and a page may keep cells that moved away.
            indexes = connection.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE%'")
            for (index,) in indexes.fetchall():
                connection.execute(f"INSERT INTO {index} ({index}) VALUES ('rebuild')")
            connection.execute("VACUUM")
            # It waits for readers and writers by itself, but not for the checkpoint of another process.
            deadline = time.monotonic() + PATIENCE_SECONDS
            while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                if time.monotonic() > deadline:
                    raise Unavailable("Another program is still reading the database, so its log could not be emptied.")
                time.sleep(0.01)

    def queue(self, name: str, **options: object) -> "Huey":
        """In a file of its own, so that no move waits for it, and with no write-ahead log to checkpoint."""
        from huey import SqliteHuey

        path = f"{self.path}.queue"
        if _is_damaged(path):
            for ending in ("", "-journal"):
                Path(path + ending).unlink(missing_ok=True)
        return SqliteHuey(name, filename=path, timeout=PATIENCE_SECONDS, journal_mode="delete", **options)

    def opener(self) -> Callable[[], Database]:
        return partial(SQLite, self.path.absolute())

    def close(self) -> None:
        self._datastore.close()
