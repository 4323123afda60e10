"""What Custode relies on in `eventsourcing`'s recorders and datastores. Run these first when the library changes."""

import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from eventsourcing.persistence import OperationalError, StoredEvent
from eventsourcing.postgres import PostgresDatastore
from psycopg_pool import PoolTimeout

from archive.db.interface import Clash, Insert
from archive.db.raw_rows import snapshot
from domain.errors import ReadOnly, Unavailable
from tests.archives import unguard
from tests.postgres import on_sqlite

TOPIC = "test.noted.v1"
TOLD = "la volpe nel pozzo"
on_postgresql = pytest.mark.parametrize("new_settings", ["postgresql"], indirect=True)


@pytest.fixture
def database(ours):
    return ours.archive.database


@pytest.fixture(params=["append", "session"])
def store(request, database):
    """Each of the two ways in which events and rows are stored together."""

    def in_a_session(events, inserts):
        with database.writing() as session:
            session.insert_events(events, inserts)

    return database.append if request.param == "append" else in_a_session


def event(stream, position=1):
    return StoredEvent(stream, position, TOPIC, b'{"a":"\x00\xff\\"}')


def value(digest):
    return Insert("vault", [(digest, b"salt", TOLD.encode(), "note", "a", None, "", None, "")])


def held(database):
    events = database.recorder.select_notifications(None, 1000)
    digests = database.query("SELECT digest FROM vault ORDER BY digest")
    return [(each.originator_id, each.originator_version) for each in events], [digest for (digest,) in digests]


def test_events_and_vault_rows_are_committed_together_and_unseen_until_then(database):
    with database.writing() as session:
        session.insert_events([event("a"), event("a", 2)], [value("first")])
        session.insert_events([event("b")])
        assert session.run("SELECT COUNT(*) FROM stored_events") == [(3,)]
        assert held(database) == ([], [])

    assert held(database) == ([("a", 1), ("a", 2), ("b", 1)], ["first"])


@pytest.mark.parametrize(
    ("events", "digest"),
    [([event("b"), event("a")], "new"), ([event("b"), event("a", 3)], "new"), ([event("b")], "first")],
    ids=["position-taken", "hole", "key-taken"],
)
def test_a_clash_of_either_stores_neither_and_repeats_no_text(database, store, events, digest):
    store([event("a")], [value("first")])

    with pytest.raises(Clash) as clash:
        store(events, [value(digest)])

    assert held(database) == ([("a", 1)], ["first"])
    told = "".join(traceback.format_exception(clash.value))
    assert TOLD not in told
    assert TOLD.encode().hex() not in told
    store([event("b")], [value("new")])
    assert held(database) == ([("a", 1), ("b", 1)], ["first", "new"])


def test_a_failure_after_the_recorder_has_written_takes_its_events_back(database):
    def write():
        with database.writing() as session:
            session.insert_events([event("a")], [value("first")])
            session.insert_events([], [value("first")])

    with pytest.raises(Clash):
        write()

    assert held(database) == ([], [])


def test_another_thread_does_not_join_the_transaction(database):
    def events():
        yield event("a")
        with ThreadPoolExecutor(1) as pool:
            seen.append(pool.submit(held, database).result())

    class Watched(list):
        """It looks from another thread while the recorder is at work."""

        def __iter__(self):
            return events()

    seen = []
    with database.writing() as session:
        session.insert_events([event("earlier")])
        session.insert_events(Watched([event("a")]))

    assert seen == [([], [])]


def test_the_recorder_reads_back_the_same_bytes_by_stream_and_in_the_order_of_the_log(database, store):
    recorder = database.recorder
    assert recorder.max_notification_id() is None
    written = [event("b"), event("a"), event("b", 2), *(event("c", position) for position in range(1, 51))]
    store(written[:3], [])
    store(written[3:], [])

    log = recorder.select_notifications(1, 100)

    assert [StoredEvent(each.originator_id, each.originator_version, each.topic, each.state) for each in log] == written
    assert [each.id for each in log] == list(range(1, recorder.max_notification_id() + 1))
    assert recorder.select_notifications(2, 100, stop=3) == recorder.select_notifications(2, 2) == log[1:3]
    assert recorder.select_events("b") == [event("b"), event("b", 2)]
    assert recorder.select_events("b", gt=1) == recorder.select_events("b", desc=True, limit=1) == [event("b", 2)]


def test_grown_names_the_streams_between_two_places_even_across_a_gap(ours, database):
    log = ours.archive.log
    database.append([event("a")], [])
    after = log.end()
    with pytest.raises(Clash):
        database.append([event("lost"), event("a")], [])
    database.append([event("b"), event("a", 2), event("b", 2)], [])
    end = log.end()
    database.append([event("later")], [])

    assert log.grown(after, end) == {"a": 2, "b": 2}
    assert log.grown(end, end) == log.grown(end, after) == {}


@on_postgresql
def test_a_writer_holds_the_triggers_lock_and_no_more_of_the_table_than_any_insert(database):
    """So it queues with every other writer, of whichever release, and holds up no reader."""
    with database.writing() as session:
        session.insert_events([event("a")])
        locks = session.run(
            "SELECT locktype, mode FROM pg_locks "
            "WHERE pid = pg_backend_pid() AND 'stored_events'::regclass IN (relation, classid)"
        )

    assert set(locks) - {("relation", "AccessShareLock")} == {
        ("advisory", "ExclusiveLock"),
        ("relation", "RowExclusiveLock"),
    }


@on_postgresql
def test_the_recorder_does_not_try_again_outside_a_transaction_whose_connection_was_lost(database, cluster):
    def write():
        with database.writing() as session:
            session.insert_events([], [value("first")])
            ((connection,),) = session.run("SELECT pg_backend_pid()")
            cluster.execute(f"SELECT pg_terminate_backend({connection}, 60000)")
            session.insert_events([event("a")])

    with pytest.raises(Unavailable, match="PostgreSQL cannot be used"):
        write()

    assert held(database) == ([], [])


@on_postgresql
def test_a_database_that_only_reads_refuses_the_recorder_as_it_does_any_writer(database):
    def write():
        with database.writing() as session:
            session.run("SET TRANSACTION READ ONLY")
            session.insert_events([event("a")])

    with pytest.raises(ReadOnly):
        write()


@on_postgresql
def test_our_pool_refuses_with_the_cause_where_the_librarys_waits_until_its_time_is_up(ours, database, cluster):
    """The reason for `postgres_pool.py`."""
    ((name,),) = ours.sql("SELECT current_database()")
    cluster.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    cluster.execute(f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '{name}'")

    with pytest.raises(Unavailable, match="not currently accepting connections"):
        database.recorder.max_notification_id()
    with (
        closing(PostgresDatastore(name, str(cluster.folder), 5432, "custode", "", connect_timeout=0.2)) as theirs,
        pytest.raises(OperationalError) as refusal,
        theirs.get_connection(),
    ):
        pass
    assert isinstance(refusal.value.__cause__, PoolTimeout)


@on_sqlite
def test_the_raw_reader_goes_past_a_damaged_row_that_stops_the_recorder(ours, database):
    """The reason for `raw_rows.py`."""
    database.append([event("a"), event("b")], [])
    unguard(ours)
    ours.sql("UPDATE stored_events SET topic = CAST(x'ff' AS TEXT) WHERE originator_id = 'a'")

    with pytest.raises(Unavailable, match="UTF-8"):
        database.recorder.select_notifications(1, 10)
    with snapshot(database) as stored:
        assert [each.topic for each in stored.events()] == ["\ufffd", TOPIC]
