"""Rebuilding every projection, beside the library's usual projection, which takes a transaction for each event."""

import json
from collections.abc import Iterator
from contextlib import closing
from time import perf_counter

from eventsourcing.postgres import PostgresDatastore, PostgresTrackingRecorder
from eventsourcing.sqlite import SQLiteDatastore, SQLiteTrackingRecorder

from api.wiring import Custode
from archive.storage import vault
from benchmarks import archives
from benchmarks.rig import LARGE, LITTLE_MEMORY, Figure, Rig, measured
from projections.engine.tables import Tables
from projections.indexes.registry import PROJECTIONS

SAMPLE = min(10_000, LARGE)


def run(rig: Rig) -> Iterator[Figure]:
    settings = rig.archive(LARGE)
    with Custode(settings) as custode:
        events, usual = custode.archive.log.size(), _usual_rate(rig, custode)
    rebuilt = measured(settings, "rebuild")
    rig.settle(settings)
    yield Figure(f"events in a rebuild of {events:,}", events / rebuilt.seconds, "/s", usual, least=10)
    yield Figure("  beside its own projections, an event at a time", events / rebuilt.seconds, "/s", _singly(rig))
    yield Figure("  its peak memory", rebuilt.megabytes, "MB", most=LITTLE_MEMORY)


def _usual_rate(rig: Rig, custode: Custode) -> float:
    """It only counts the events of each type, saving its position with each, as the library's examples do."""
    with rig.empty() as empty:
        if rig.cluster and (url := empty.settings.database_url):
            name = url.get_secret_value().partition("?")[0].rpartition("/")[2]
            datastore = PostgresDatastore(name, str(rig.cluster.folder), "5432", "custode", "")
            view, mark = PostgresTrackingRecorder(datastore), "%s"
        else:
            datastore = SQLiteDatastore(str(empty.settings.data / "usual.sqlite3"))
            view, mark = SQLiteTrackingRecorder(datastore), "?"
        with closing(datastore):
            view.create_table()
            with datastore.transaction(commit=True) as cursor:
                cursor.execute("CREATE TABLE counts (type TEXT PRIMARY KEY, events INTEGER)")
            count = f"INSERT INTO counts VALUES ({mark}, 1) ON CONFLICT (type) DO UPDATE SET events = counts.events + 1"
            started = perf_counter()
            for notification in custode.archive.database.recorder.select_notifications(1, SAMPLE):
                with datastore.transaction(commit=True) as cursor:
                    position = {"application_name": "custode", "notification_id": notification.id}
                    cursor.execute(view.insert_tracking_statement, position)
                    cursor.fetchone()
                    cursor.execute(count, [json.loads(notification.state)["type"]])
            return SAMPLE / (perf_counter() - started)


def _singly(rig: Rig) -> float:
    """The same work as a rebuild's, with one transaction for each event, over games and entries in the same mix."""
    with rig.empty() as custode:
        archives.fill(custode, SAMPLE // 2, share=SAMPLE // 2)
        database = custode.archive.database
        events = [each for batch in custode.archive.log.everything() for each in batch]
        with database.writing() as session:
            for projection in PROJECTIONS:
                projection.create(Tables(database, session, 99))
        started = perf_counter()
        for recorded in events:
            values = vault.read(database, {words for each in PROJECTIONS for words in each.needs([recorded])})
            with database.writing() as session:
                session.run("UPDATE projections SET position = ?", [recorded.order])
                for projection in PROJECTIONS:
                    projection.prepare([recorded], values)(Tables(database, session, 99))
        return len(events) / (perf_counter() - started)
