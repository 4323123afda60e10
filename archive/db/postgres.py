"""The archive in a PostgreSQL database, which several processes and machines may share."""

import re
import time
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

import psycopg
from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresApplicationRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import tuple_row
from psycopg.types.composite import register_composite

from archive.db import interface, schema
from archive.db.interface import PATIENCE_SECONDS, Clash, Database, Insert, Lock, Match, Parameter, Row, Session
from archive.db.postgres_pool import Connection, Pool, unavailable
from domain.errors import Unavailable

if TYPE_CHECKING:
    from huey import Huey

LOG = (
    "CREATE TYPE stored_event_text AS (originator_id text, originator_version bigint, topic text, state bytea)",
    """CREATE TABLE stored_events (
        originator_id text NOT NULL, originator_version bigint NOT NULL, topic text NOT NULL, state bytea NOT NULL,
        notification_id bigserial UNIQUE, PRIMARY KEY (originator_id, originator_version))""",
    """CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'the log only grows'; END $$""",
    """CREATE TRIGGER events_never_change BEFORE UPDATE OR DELETE OR TRUNCATE ON stored_events
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()""",
    # Held until the commit, the lock makes the order of ids the order of commits, so a reader never skips an event.
    """CREATE FUNCTION wait_for_the_log() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN PERFORM pg_advisory_xact_lock(TG_RELID::int, 0); RETURN NULL; END $$""",
    """CREATE TRIGGER events_in_single_file BEFORE INSERT ON stored_events
        FOR EACH STATEMENT EXECUTE FUNCTION wait_for_the_log()""",
    # The plan is fixed: one made while the table is small would scan it for ever after.
    """CREATE FUNCTION refuse_hole() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
        BEGIN
            IF NEW.originator_version <> 1 AND NOT EXISTS (SELECT FROM public.stored_events
                WHERE originator_id = NEW.originator_id AND originator_version = NEW.originator_version - 1)
            THEN RAISE integrity_constraint_violation USING MESSAGE = 'the log only grows'; END IF;
            RETURN NEW;
        END $$""",
    """CREATE TRIGGER events_only_follow BEFORE INSERT ON stored_events
        FOR EACH ROW EXECUTE FUNCTION refuse_hole()""",
)

# A server that vanishes without a word is given up within 20 s. The URL can say otherwise.
_DEFAULTS: dict[str, Any] = {
    "application_name": "custode",
    "connect_timeout": 3,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "keepalives_count": 5,
    "tcp_user_timeout": 20_000,
}
_ROWS_IN_A_STATEMENT = 40
_EVENT_COLUMNS = "originator_id, originator_version, topic, state"
_PLAIN_INSERT = re.compile(r"INSERT INTO (\w+(?: \([\w, ]+\))?) VALUES \((?:\?(?:::\w+)?(?:, )?)+\)")
"""Many rows of such a statement go faster as one COPY."""
_FRESH_TEXTS = re.compile(r"INSERT INTO (\w+) VALUES \(CAST\(\? AS TEXT\)\) ON CONFLICT DO NOTHING")
"""And those of this one as one array."""
_WORTH_A_COPY = 50
# With no samples of words, the planner guesses how many items match. These keep a wrong guess from reading them all.
_PLANNING = "-c random_page_cost=1.1 -c max_parallel_workers_per_gather=0 -c jit=off"
_LISTED = "= ANY(ARRAY(SELECT json_array_elements_text(?::json)))"
_LISTED_KEYS = "= ANY(ARRAY(SELECT json_array_elements_text(?::json)::bigint))"
_LONG_LISTING = 10_000
_NOT_NUMBERS = """SELECT attname FROM pg_attribute
    WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped
        AND atttypid NOT IN ('integer'::regtype, 'bigint'::regtype)"""
_SMALLEST_FIRST = "SELECT name FROM unnest(string_to_array(?, ' ')) name ORDER BY pg_table_size(to_regclass(name))"
_REWRITTEN_SINCE = "SELECT age(relfrozenxid) <= age(?::xid) FROM pg_class WHERE oid = ?::regclass"
"""VACUUM FULL leaves in `relfrozenxid` the oldest transaction for whose sake it kept deleted rows."""


def _rows_of(events: Sequence[StoredEvent]) -> list[Sequence[Parameter]]:
    return [(str(each.originator_id), each.originator_version, each.topic, each.state) for each in events]


class _Datastore(PostgresDatastore):
    """With connections of its own. The library's pool is never opened."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.connections = Pool(options)
        super().__init__("", "", "", "", "", originator_id_type="text")

    @contextmanager
    def get_connection(self) -> Iterator[Connection]:
        held = interface.held_connection.get(None)
        with nullcontext(held) if held else self.connections.connection() as connection:
            for composite in self.psycopg_type_adapters.values():
                if not connection.adapters.types.get(composite.oid):
                    register_composite(composite, connection)
            yield connection

    def close(self) -> None:
        self.connections.close()


def _translated(sql: str) -> str:
    return sql.replace(interface.LISTED, _LISTED).replace(interface.LISTED_KEYS, _LISTED_KEYS).replace("?", "%s")


class _Session:
    def __init__(self, connection: psycopg.Connection[Any], appender: PostgresAggregateRecorder | None = None) -> None:
        self._connection = connection
        self._cursor = connection.cursor(row_factory=tuple_row)
        self._appender = appender

    def run(self, sql: str, parameters: Sequence[Parameter] = ()) -> list[Row]:
        # Never prepared: the best plan for a search depends on its words, and projections' tables come and go.
        self._cursor.execute(_translated(sql), parameters or None, prepare=False)
        return [] if self._cursor.rownumber is None else self._cursor.fetchall()

    def look_up(self, sql: str, parameters: Sequence[Parameter] = ()) -> list[Row]:
        return self._cursor.execute(_translated(sql), parameters or None).fetchall()

    def run_many(self, sql: str, rows: Sequence[Sequence[Parameter]]) -> None:
        if len(rows) > 1 and (fresh := _FRESH_TEXTS.fullmatch(sql)):
            texts = [text for (text,) in rows]
            self._cursor.execute(f"INSERT INTO {fresh[1]} SELECT unnest(%b::text[]) ON CONFLICT DO NOTHING", [texts])
        elif len(rows) == 1:
            self._cursor.execute(sql.replace("?", "%s"), rows[0])
        elif len(rows) > _WORTH_A_COPY and (insert := _PLAIN_INSERT.fullmatch(sql)):
            with self._cursor.copy(f"COPY {insert[1]} FROM STDIN".encode()) as copy:
                for row in rows:
                    copy.write_row(row)
        elif rows:
            self._cursor.executemany(sql.replace("?", "%s"), rows)

    def stream(self, sql: str) -> Iterator[Row]:
        self.run(f"DECLARE streamed NO SCROLL CURSOR FOR {sql}")
        while rows := self.run(f"FETCH {interface.STREAMED_ROWS} FROM streamed"):
            yield from rows
        self.run("CLOSE streamed")

    def drop(self, table: str) -> None:
        self.run(f"DROP TABLE IF EXISTS {table}")

    def lock(self, lock: Lock, *, shared: bool = False) -> None:
        self.look_up(f"SELECT pg_advisory_xact_lock{'_shared' * shared}(?)", [zlib.crc32(f"custode {lock}".encode())])

    def insert_events(self, events: Sequence[StoredEvent], inserts: Sequence[Insert] = ()) -> None:
        assert self._appender
        try:
            for each in inserts:
                self.run_many(f"INSERT INTO {each.table} VALUES {each.marks}", each.rows)
            if len(events) > _WORTH_A_COPY:
                self.run_many(f"INSERT INTO stored_events ({_EVENT_COLUMNS}) VALUES (?, ?, ?, ?)", _rows_of(events))
            else:
                interface.record_within(self._connection, self._appender, events)
        except psycopg.IntegrityError as error:
            raise Clash from error


class _Gin:
    """Terms go in as `tsvector` and `tsquery` literals, so that no parser of PostgreSQL's splits them again."""

    key: ClassVar[str] = "key"

    def create(self, session: Session, table: str) -> None:
        session.run(f"CREATE TABLE {table} (key bigint PRIMARY KEY, terms tsvector NOT NULL)")
        session.run(f"CREATE INDEX ON {table} USING gin (terms)")

    def add(self, session: Session, table: str, documents: Sequence[tuple[int, Sequence[str]]]) -> None:
        rows = [(key, "'{}'".format("' '".join(terms)) if terms else "") for key, terms in documents]
        if len(rows) > _WORTH_A_COPY:
            session.run("SET LOCAL gin_pending_list_limit = '4MB'")
        session.run_many(f"INSERT INTO {table} VALUES (?, ?::tsvector)", rows)

    def matching(self, table: str, match: Match) -> tuple[str, str]:
        def written(groups: interface.Groups) -> str:
            either = (" | ".join(f"'{text}'{':*' * prefix}" for text, prefix in group) for group in groups)
            return f"(({') & ('.join(either)}))"

        return f"{table}.terms @@ ?::tsquery", " & !".join(map(written, [match.wanted, *match.unwanted]))

    def keys(self, table: str, match: Match, within: range | None = None) -> tuple[str, str]:
        condition, query = self.matching(table, match)
        if within is not None:
            # In this form it is hidden from the index, by which every match outside the range would be read too.
            condition = f"COALESCE({condition}, FALSE) AND key >= {within.start} AND key < {within.stop}"
        return f"SELECT string_agg(key::text, ',') FROM {table} WHERE {condition}", query


def _rewrite(session: Session, table: str, erased_at: str) -> bool:
    """Whether the new file is free of what was deleted before that transaction.

    VACUUM says nothing when it copies deleted rows along. It does so for an older transaction in any database of the
    server, for a prepared one, for autovacuum's ANALYZE, and for a replica that reports its readers.
    """
    try:
        session.run(f"VACUUM (FULL, ANALYZE) {table}")
        return bool(session.run(_REWRITTEN_SINCE, [erased_at, table])[0][0])
    except (psycopg.errors.LockNotAvailable, psycopg.errors.DeadlockDetected):
        return False
    except psycopg.errors.UndefinedTable:
        # A rebuild has dropped this projection's table meanwhile, which empties its file.
        return True


class Postgres(Database):
    name = "postgresql"
    key_type = "BIGINT"
    bytes_type = "bytea"
    order_column = "notification_id"
    row_refusals = (psycopg.DataError, psycopg.IntegrityError, psycopg.errors.DatatypeMismatch)
    queue_faults = (psycopg.Error,)

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except psycopg.Error:
            # Its message would repeat the URL, password and all.
            raise Unavailable("CUSTODE_DATABASE_URL cannot be read. Write it as postgresql://user@host/name.") from None
        options: dict[str, Any] = _DEFAULTS | given
        options["client_encoding"] = "utf8"
        options["options"] = f"{_PLANNING} {given.get('options', '')} -c search_path=public"
        self._url, self._options = url, options
        self._prepare(options)
        self._datastore = _Datastore(options)
        self.recorder = PostgresApplicationRecorder(self._datastore)
        # Unlike that one it neither locks the table nor notifies: the trigger `events_in_single_file` keeps the order.
        self._appender = PostgresAggregateRecorder(self._datastore)
        self.text_index = _Gin()

    def _prepare(self, options: dict[str, Any]) -> None:
        try:
            with psycopg.connect(**options) as connection:
                session = _Session(connection)
                if (encoding := session.run("SHOW server_encoding")[0][0]) != "UTF8":
                    raise Unavailable(f"Custode needs a database in UTF8, and this one is in {encoding}.")
                session.lock("schema")
                exists = session.run(
                    "SELECT 1 FROM pg_tables WHERE schemaname = 'public' AND tablename = 'schema_version'"
                )
                found = schema.read_version(session) if exists else 0
                if not schema.is_current(found):
                    schema.migrate(session, found, log=LOG, bytes_type=self.bytes_type)
                    # A server of 0.1.0 that still runs would store texts without one. SQLite refuses its short rows.
                    session.run("ALTER TABLE vault ALTER checksum SET NOT NULL")
                    for table in schema.SCRUBBED:
                        self.forbid_samples(session, table)
        except psycopg.Error as error:
            raise unavailable(error) from error

    @contextmanager
    def writing(self) -> Iterator[Session]:
        with self._datastore.connections.connection() as connection, connection.transaction():
            yield _Session(connection, self._appender)

    @contextmanager
    def reading(self, *, repeatable: bool = False) -> Iterator[Session]:
        with self.writing() as session:
            if repeatable:
                session.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield session

    @contextmanager
    def deriving(self) -> Iterator[Session]:
        with self.writing() as session:
            # With that memory, a GIN index takes in all its pending terms in one pass. Every search reads through them.
            settings = ("synchronous_commit = off", "work_mem = '32MB'", "gin_pending_list_limit = '64kB'")
            session.run("; ".join(f"SET LOCAL {each}" for each in settings))
            yield session

    def append(self, events: Sequence[StoredEvent], inserts: Sequence[Insert]) -> None:
        tables = [*inserts, Insert("stored_events", _rows_of(events))]
        if not events or any(len(each.rows) > _ROWS_IN_A_STATEMENT for each in tables):
            return super().append(events, inserts)
        # One statement is a transaction already, and holds the log's lock for no round trip.
        *first, last = (
            f"INSERT INTO {each.table} VALUES {', '.join([each.marks] * len(each.rows))}" for each in tables
        )
        beside = ", ".join(f"i{number} AS ({insert})" for number, insert in enumerate(first))
        try:
            self._execute(
                f"WITH {beside} {last}" if first else last,
                [cell for each in tables for row in each.rows for cell in row],
            )
        except psycopg.IntegrityError as error:
            raise Clash from error
        return None

    def query(self, sql: str, parameters: Sequence[Parameter] = ()) -> list[Row]:
        return self._execute(sql, parameters).fetchall()

    def _execute(self, sql: str, parameters: Sequence[Parameter]) -> psycopg.Cursor[Row]:
        # A plan that was kept from when the table was small would compare each of its rows with a whole long list.
        is_long = interface.LISTED in sql and len(str(parameters[0])) > _LONG_LISTING
        with self._datastore.connections.connection() as connection:
            cursor = connection.cursor(row_factory=tuple_row, binary=True)
            return cursor.execute(_translated(sql), parameters, prepare=False if is_long else None)

    def forbid_samples(self, session: Session, table: str, but: Collection[str] = ()) -> None:
        for (column,) in session.run(_NOT_NUMBERS, [table]):
            if column not in but:
                session.run(f"ALTER TABLE {table} ALTER {column} SET STATISTICS 0")

    def scrub(self, tables: Collection[str]) -> None:
        with self._datastore.connections.connection() as connection:
            session = _Session(connection)
            ((erased_at,),) = session.run("SELECT pg_current_xact_id()::xid::text")
            # The smallest table is the cheapest one on which to wait.
            in_order = session.run(_SMALLEST_FIRST, [" ".join(tables)])
            # Everybody else queues behind a VACUUM that waits. It takes a second to make autovacuum give way.
            session.run(f"SET lock_timeout = '{min(2, PATIENCE_SECONDS)}s'")
            try:
                for (table,) in in_order:
                    deadline = time.monotonic() + PATIENCE_SECONDS
                    while not _rewrite(session, table, erased_at):
                        if time.monotonic() > deadline:
                            raise Unavailable("An older transaction is still open, so the tables keep deleted rows.")
                        time.sleep(0.2)
            finally:
                session.run("RESET lock_timeout")

    def queue(self, name: str, **options: object) -> "Huey":
        from huey import PostgresHuey

        # Workers that start together would collide in making its tables.
        with self.writing() as session:
            session.lock("schema")
            return PostgresHuey(name, connection=lambda: psycopg.connect(**self._options), blocking=False, **options)

    def opener(self) -> Callable[[], Database]:
        return partial(Postgres, self._url)

    def close(self) -> None:
        self._datastore.close()
