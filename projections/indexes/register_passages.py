"""The Register's rows for the cues of transcripts. An edit costs in proportion to the cues that it touches.

A cue keeps its row of `#passages`, and so its key among the items, even when it has left its transcript.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from archive.db.interface import in_lists
from archive.storage import vault
from domain.events import Event
from domain.media.cues import Cue, CueCorrected, TranscriptEdited, TranscriptSet
from domain.media.recordings import passage_id
from domain.privacy.vault_values import Kept
from domain.register.heritage import Description, ExtraField
from domain.values import WITHHELD, Id, Words
from projections.engine.tables import Tables
from projections.indexes import register_terms as content
from projections.indexes import seams, visibility

_INHERITED = "game, move, level, parent, reinstated"


def create(tables: Tables) -> None:
    # `next` is the item that follows it in the transcript, and `person` its speaker.
    columns = "item {key} PRIMARY KEY, id TEXT NOT NULL, recording TEXT NOT NULL, cue INTEGER NOT NULL"
    tables.create(
        "passages", f"{columns}, person TEXT, next BIGINT, translation TEXT", "id", "recording", "next?", "translation?"
    )
    tables.create("transcripts", "recording TEXT PRIMARY KEY, items TEXT NOT NULL")
    seams.create(tables)


class CuePlace(NamedTuple):
    recording: Id
    key: int


def cue_of(tables: Tables, passage: Id) -> CuePlace | None:
    """Of any cue that there ever was. It asks no gate, so the caller must."""
    return next(map(CuePlace._make, tables.run("SELECT recording, cue FROM #passages WHERE id = ?", [passage])), None)


def _edit_in(event: Event) -> TranscriptEdited:
    match event:
        case TranscriptSet(cues=cues):
            return TranscriptEdited(put=cues, places=tuple(range(len(cues))), removed=())
        case CueCorrected():
            return TranscriptEdited(put=(event.cue,), places=(event.index,), removed=())
    assert isinstance(event, TranscriptEdited)
    return event


def needs(event: Event) -> list[Words]:
    return [words for cue in _edit_in(event).put for words in (cue.text, cue.translation) if words]


def _described(cue: Cue) -> Description:
    extra = (ExtraField(name=WITHHELD, text=cue.translation),) if cue.translation else ()
    return Description(title=WITHHELD, text=cue.text, extra=extra)


class Transcripts:
    """Follows the transcripts through one batch."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.touched: set[int] = set()
        """The passages that have come, gone or changed."""
        self.reclosed: set[int] = set()
        """Those whose words were closed or opened."""
        self._before: dict[Id, list[int]] = {}
        self._now: dict[Id, list[int]] = {}

    def order(self, recording: Id) -> list[int]:
        if recording not in self._now:
            stored = self.tables.run("SELECT items FROM #transcripts WHERE recording = ?", [recording])
            self._before[recording] = [int(key) for (keys,) in stored for key in keys.split()]
            self._now[recording] = list(self._before[recording])
        return self._now[recording]

    def drop(self, keys: Collection[int]) -> None:
        for marks, some in in_lists(keys):
            visibility.forget(self.tables, f"key IN ({marks})", some)
        self.tables.run_in("DELETE FROM #items WHERE key IN ({})", keys)
        self.tables.run_in("DELETE FROM #descriptions WHERE item IN ({})", keys)
        self.tables.run_in("UPDATE #passages SET translation = NULL WHERE item IN ({})", keys)
        content.clear(self.tables, keys)
        self.touched.update(keys)

    def purge(self, erased: Sequence[Words], purged: Collection[int]) -> None:
        """A passage that has lost only one of its two texts is still found by the other."""
        tables = self.tables
        translated = tables.run_in("SELECT item FROM #passages WHERE translation IN ({})", erased)
        translated += tables.run_in("SELECT item FROM #passages WHERE item IN ({}) AND translation IS NOT NULL", purged)
        rows = tables.run_in(
            "SELECT item, description FROM #descriptions WHERE item IN ({})", {key for (key,) in translated}
        )
        left = {key: Description.model_validate_json(stored) for key, stored in rows}
        values = vault.read_in(tables.session, [words for each in left.values() for words in each.texts()])
        content.clear(tables, left)
        anchors = [(*content.anchored(each, values), key) for key, each in left.items()]
        tables.run_many("UPDATE #items SET anchor = ?, closed_to = ? WHERE key = ?", anchors)
        content.Content(list(left.values()), values).store(tables, list(left))
        gone = tables.run_in("SELECT item FROM #passages WHERE item IN ({})", purged)
        self.touched.update(left, (key for (key,) in gone))

    def finish(self) -> None:
        changed = set(self.touched)
        for recording, now in self._now.items():
            if now != (before := self._before[recording]):
                was, links = (dict(pairwise([*each, 0])) for each in (before, now))
                moved = [(links.get(key) or None, key) for key in {key for key, _ in was.items() ^ links.items()}]
                changed.update(key for _, key in moved)
                self.tables.run_many("UPDATE #passages SET next = ? WHERE item = ?", moved)
                self.tables.run(
                    "INSERT INTO #transcripts VALUES (?, ?) "
                    "ON CONFLICT (recording) DO UPDATE SET items = excluded.items",
                    (recording, " ".join(map(str, now))),
                )
        seams.follow(self.tables, changed)


def prepare(
    recording: Id, event: Event, places: Iterator[int], values: Mapping[Words, Kept]
) -> Callable[[Transcripts, int], None]:
    """What applies a change to a transcript, given the key of its batch's first item."""
    edit = _edit_in(event)
    ids = {key: passage_id(recording, key) for key in (*edit.removed, *(cue.key for cue in edit.put))}
    spare = [next(places) for _ in edit.put]
    descriptions = list(map(_described, edit.put))
    stored, words = list(map(content.stored, descriptions)), content.Content(descriptions, values)
    rows = [
        (ids[cue.key], cue.start_ms if cue.timed else None, int(cue.checked), *content.anchored(description, values))
        for cue, description in zip(edit.put, descriptions, strict=True)
    ]

    def apply(transcripts: Transcripts, first: int) -> None:
        tables, order = transcripts.tables, transcripts.order(recording)
        known = dict[int, int](tables.run_in("SELECT cue, item FROM #passages WHERE id IN ({})", ids.values()))
        keys = [known.get(cue.key, first + place) for cue, place in zip(edit.put, spare, strict=True)]
        going = set(order if isinstance(event, TranscriptSet) else known.values())
        transcripts.drop(going)
        order[:] = [key for key in order if key not in going]
        for place, key in zip(edit.places, keys, strict=True):
            order.insert(place, key)
        (inherited,) = tables.run(f"SELECT {_INHERITED} FROM #items WHERE id = ? LIMIT 1", [recording])
        tables.run_many(
            f"INSERT INTO #items (kind, key, recording, id, start_ms, checked, anchor, closed_to, {_INHERITED}) "
            f"VALUES ('passage'{', ?' * 12})",
            [(key, recording, *row, *inherited) for key, row in zip(keys, rows, strict=True)],
        )
        tables.run_many("INSERT INTO #descriptions VALUES (?, ?)", list(zip(keys, stored, strict=True)))
        tables.run_many(
            "INSERT INTO #passages (item, id, recording, cue, person, translation) VALUES (?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (item) DO UPDATE SET person = excluded.person, translation = excluded.translation",
            [
                (key, ids[cue.key], recording, cue.key, cue.speaker, cue.translation)
                for key, cue in zip(keys, edit.put, strict=True)
            ],
        )
        words.store(tables, keys)
        transcripts.touched.update(keys)

    return apply
