"""The tables of where tellings are heard, and of the recordings that still hold something erased."""

from collections.abc import Mapping, Sequence

from archive.storage.envelope import Recorded
from domain import streams
from domain.media.recordings import RecordingAdded, RecordingAttached
from domain.media.stretches import Clip, ClipWithdrawn, CutConfirmed, StretchErased, Stretches
from domain.privacy.vault_values import Kept
from domain.values import Id, Words
from projections.engine.tables import Projection, Tables

_CHANGES = (RecordingAdded, RecordingAttached, StretchErased, CutConfirmed, Clip, ClipWithdrawn)


class StretchIndex(Projection):
    version = 1

    def create(self, tables: Tables) -> None:
        times = "recording TEXT NOT NULL, start_ms BIGINT NOT NULL, end_ms BIGINT NOT NULL"
        tables.create("pointed", f"key BIGINT NOT NULL, game TEXT, move INTEGER, clip TEXT, {times}", "recording")
        tables.create("erased_stretches", f"key BIGINT NOT NULL, waits INTEGER NOT NULL, {times}", "recording")
        tables.create("sounds", "id TEXT PRIMARY KEY, length_ms BIGINT NOT NULL, state TEXT NOT NULL")

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        for recorded in batch:
            if recorded.is_of(_CHANGES):
                _change(tables, recorded, streams.id_of(recorded.stream))


def _change(tables: Tables, recorded: Recorded, owner: Id) -> None:
    telling = "recording = ? AND game = ? AND move = ?"
    match event := recorded.event:
        case RecordingAdded(duration_ms=int(length)):
            tables.run("INSERT INTO #sounds VALUES (?, ?, '{}')", (owner, length))
        case RecordingAttached(stretch_ms=(start, end)):
            own = event.recording, owner, event.move
            # A clip of other times was withdrawn just before.
            clip = next(iter(tables.run(f"DELETE FROM #pointed WHERE {telling} RETURNING clip", own)), [None])[0]
            row = (recorded.order, owner, event.move, clip, event.recording, start, end)
            tables.run("INSERT INTO #pointed VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        case Clip():
            tables.run(f"UPDATE #pointed SET clip = ? WHERE {telling}", (event.id, owner, event.game, event.move))
        case ClipWithdrawn():
            tables.run("UPDATE #pointed SET clip = NULL WHERE recording = ? AND clip = ?", (owner, event.clip))
        case StretchErased() | CutConfirmed():
            _erase(tables, owner, event, recorded.order)


def _erase(tables: Tables, recording: Id, event: StretchErased | CutConfirmed, key: int) -> None:
    for length, state in tables.run("SELECT length_ms, state FROM #sounds WHERE id = ?", [recording]):
        now = Stretches.model_validate_json(state).after(event)
        tables.run("UPDATE #sounds SET state = ? WHERE id = ?", (now.model_dump_json(), recording))
        same = "recording = ? AND start_ms = ? AND end_ms = ?"
        tables.run(f"DELETE FROM #erased_stretches WHERE {same}", (recording, *event.stretch_ms))
        tables.run("INSERT INTO #erased_stretches VALUES (?, 0, ?, ?, ?)", (key, recording, *event.stretch_ms))
        tables.run("UPDATE #erased_stretches SET waits = 0 WHERE recording = ?", [recording])
        waiting = [(recording, *each) for each in now.waiting(length)]
        tables.run_many(f"UPDATE #erased_stretches SET waits = 1 WHERE {same}", waiting)
