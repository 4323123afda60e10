"""The table of recordings and photographs, with whose consent each follows."""

from collections.abc import Mapping, Sequence

from archive.db.interface import in_lists
from archive.storage.envelope import Recorded
from domain import streams
from domain.media.cues import DoubtSettled, SpeakersDoubted, TranscriptSet
from domain.media.recordings import RecordingAdded, SpeakersSet
from domain.media.stretches import OriginalReplaced
from domain.privacy.erasure import Erased
from domain.privacy.levels import RANK, LevelSet
from domain.privacy.vault_values import Kept
from domain.values import Words
from projections.engine.tables import Projection, Tables

_CHANGES = (
    RecordingAdded,
    OriginalReplaced,
    TranscriptSet,
    SpeakersSet,
    SpeakersDoubted,
    DoubtSettled,
    LevelSet,
    Erased,
)


class RecordingIndex(Projection):
    version = 3

    def create(self, tables: Tables) -> None:
        # `anchor` is its file, until that is erased.
        flags = ", ".join(f"{each} INTEGER NOT NULL DEFAULT 0" for each in ("holds_nobody", "doubted"))
        columns = f"id TEXT PRIMARY KEY, key BIGINT NOT NULL, level INTEGER NOT NULL, anchor TEXT, {flags}"
        tables.create("recordings", columns, "anchor?")
        tables.create("voices", "recording TEXT NOT NULL, person TEXT NOT NULL", "recording", "person")

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        for recorded in batch:
            if recorded.is_of(_CHANGES):
                _change(tables, recorded)


def _change(tables: Tables, recorded: Recorded) -> None:
    recording, event = streams.id_of(recorded.stream), recorded.event
    match event:
        case RecordingAdded():
            row = (recording, recorded.order, RANK[event.level], event.file)
            tables.run("INSERT INTO #recordings (id, key, level, anchor) VALUES (?, ?, ?, ?)", row)
        case LevelSet():
            tables.run("UPDATE #recordings SET level = ? WHERE id = ?", (RANK[event.level], recording))
        case SpeakersSet():
            nobody = not event.speakers and event.inherited is None
            tables.run("UPDATE #recordings SET holds_nobody = ? WHERE id = ?", (int(nobody), recording))
        case OriginalReplaced():
            tables.run("UPDATE #recordings SET anchor = ? WHERE id = ?", (event.file, recording))
        case SpeakersDoubted() | DoubtSettled():
            doubted = isinstance(event, SpeakersDoubted)
            tables.run("UPDATE #recordings SET doubted = ? WHERE id = ?", (int(doubted), recording))
        case Erased():
            for marks, words in in_lists(event.words):
                tables.run(f"UPDATE #recordings SET anchor = NULL WHERE anchor IN ({marks})", words)
    if isinstance(event, RecordingAdded | TranscriptSet | SpeakersSet):
        tables.run("DELETE FROM #voices WHERE recording = ?", [recording])
        tables.run_many("INSERT INTO #voices VALUES (?, ?)", [(recording, each) for each in event.speakers])
