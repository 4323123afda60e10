import json
import sqlite3
from hashlib import sha256

import pytest
import rfc8785
from eventsourcing.persistence import StoredEvent
from psycopg import IntegrityError

from archive.db.interface import Clash
from archive.storage.envelope import Head, Recorded, Stamp, _kind_of, enclose
from domain import streams
from domain.errors import IllegalMove, Unavailable
from domain.event_types import EVENTS
from domain.events import Event
from domain.privacy.levels import OPERATOR, LevelSet
from tests.association import example, ocanto_record, registers

EXAMPLES = ["ocanto-first", "ocanto-all", "quella-volta-1", "quella-volta-2", "mandarin"]
COLUMNS = "stored_events (originator_id, originator_version, topic, state)"


def stored(association):
    return [each for batch in association.archive.log.everything() for each in batch]


def test_each_event_is_canonical_json_chained_to_the_one_before_it_in_its_stream(ours):
    for name in EXAMPLES:
        ours.add(example(name))
    previous = {}

    for recorded in stored(ours):
        envelope = json.loads(recorded.stored)
        assert recorded.stored == rfc8785.dumps(envelope)
        assert envelope["previous"] == previous.get(recorded.stream)
        assert (envelope["stream"], envelope["position"]) == (recorded.stream, recorded.position)
        assert envelope["recorded_by"] == "operator"
        previous[recorded.stream] = sha256(recorded.stored).hexdigest()
    assert len(previous) > len(EXAMPLES)


def test_no_stored_event_holds_a_name_or_a_told_word(ours):
    for name in EXAMPLES:
        ours.add(example(name))
    log = b"\n".join(each.stored for each in stored(ours)).decode().lower()
    kept = [bytes(value).decode() for (value,) in ours.sql("SELECT value FROM vault WHERE kind != 'secret'")]

    words = {word.strip("«».,:;!?").lower() for text in kept for word in text.split()}

    assert {"pimpinella", "sbrisolo", "roccabruma", "brumalonga"} <= words
    assert [word for word in words if len(word) > 5 and word in log] == []


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE stored_events SET topic = 'game.ended.v1'",
        "DELETE FROM stored_events WHERE originator_version = 2",
        "DELETE FROM stored_events",
        f"INSERT INTO {COLUMNS} SELECT originator_id, originator_version, 'x', state FROM stored_events WHERE true "
        "ON CONFLICT (originator_id, originator_version) DO UPDATE SET topic = 'x'",
        f"INSERT INTO {COLUMNS} SELECT originator_id, originator_version + 9, topic, state FROM stored_events",
        {
            "sqlite": f"INSERT OR REPLACE INTO {COLUMNS} SELECT originator_id, 1, 'x', state FROM stored_events",
            "postgresql": "TRUNCATE stored_events",
        },
        {
            "sqlite": "INSERT OR REPLACE INTO stored_events VALUES (1, 'other', 1, 'x', x'00')",
            "postgresql": "MERGE INTO stored_events e USING (SELECT 1 AS n) s ON e.originator_version = s.n "
            "WHEN MATCHED THEN DELETE",
        },
    ],
    ids=["update", "delete-one", "delete-all", "upsert", "hole", "replace-or-truncate", "replace-or-merge"],
)
def test_sql_cannot_change_the_past(ours, statement):
    ours.add(ocanto_record(registers("Il forno")))
    before = [each.stored for each in stored(ours)]

    with pytest.raises((sqlite3.IntegrityError, IntegrityError), match="the log only grows"):
        ours.sql(statement if isinstance(statement, str) else statement[ours.archive.database.name])

    assert [each.stored for each in stored(ours)] == before


def test_a_clash_on_one_stream_stores_nothing_of_the_command(ours):
    game = ours.add(ocanto_record())
    deposit = ours.archive.deposit(OPERATOR)
    deposit.keep("mai salvato", "note", streams.game(game), None)
    commit = ours.archive.commit(OPERATOR, deposit)
    commit.add(Head("game-another"), [LevelSet(level="public")])
    commit.add(Head(streams.game(game), 1), [LevelSet(level="public")])
    before = len(stored(ours)), ours.sql("SELECT COUNT(*) FROM vault")

    with pytest.raises(Clash):
        ours.archive.log.store(commit)

    assert (len(stored(ours)), ours.sql("SELECT COUNT(*) FROM vault")) == before


def test_a_record_with_an_illegal_move_stores_nothing(ours):
    with pytest.raises(IllegalMove) as refusal:
        ours.add(ocanto_record(registers("Il forno"), {"move": "roll", "player": "Bruno", "dice": [1, 2]}))

    assert str(refusal.value) == "Move 2: It is not Bruno's turn to `roll`. The game expects `roll` from Anna."
    assert (stored(ours), ours.sql("SELECT * FROM vault")) == ([], [])


@pytest.mark.parametrize("topic", ["ocanto.goose_cooked.v1", "ocanto.die_rolled.v2"])
def test_an_unknown_event_stops_every_reader(ours, topic):
    game = ours.add(ocanto_record())
    head = ours.archive.log.head(streams.game(game))
    with ours.archive.database.writing() as session:
        session.insert_events([StoredEvent(head.stream, head.position + 1, topic, b"{}")])

    for read in (lambda: ours.state(game), ours.search, ours.events, ours.custode.projector.rebuild):
        with pytest.raises(Unavailable, match=topic):
            read()


def test_an_older_version_of_an_event_is_upcast_on_reading(monkeypatch):
    class Before(Event):
        stored_as = "test.counted"
        seeds: int

    class Now(Event):
        stored_as = "test.counted"
        version = 2
        prize: int

        @classmethod
        def upcast(cls, data, version):
            return {"prize": data["seeds"]}

    written, _ = enclose(Before(seeds=3), Head("test"), Stamp("2025-08-10T21:00:00.000Z", "operator"), None, None)
    monkeypatch.setitem(EVENTS, "test.counted", Now)

    assert Recorded("test", 1, written.topic, written.state).event == Now(prize=3)
    _kind_of.cache_clear()


def test_an_exported_vault_value_is_the_one_that_its_event_commits_to(ours):
    lines = ours.events(ours.add(example("ocanto-first")))
    values = [(words, kept, line) for line in lines for words, kept in line["vault"].items()]

    assert len(values) > 10
    for words, kept, line in values:
        assert words == "vault:" + sha256(bytes.fromhex(kept["salt"]) + kept["value"].encode()).hexdigest()
        assert words in json.dumps(line["event"])


def test_after_the_projections_have_written_a_connection_is_as_durable_as_before(ours):
    ours.add(ocanto_record())
    ours.custode.projector.rebuild()
    ours.custode.projector.rebuild()

    if ours.custode.settings.database_url:
        assert ours.sql("SHOW synchronous_commit") == [("on",)]
    else:
        assert [ours.sql(f"PRAGMA {each}") for each in ("synchronous", "secure_delete")] == [[(2,)], [(1,)]]
