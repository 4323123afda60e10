"""The Register's table of items: entries, each wording of a telling, each cue of a transcript, and files."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count, islice, product
from typing import Literal, NamedTuple

from archive.db.interface import Parameter, in_lists
from archive.storage.envelope import Recorded
from domain import streams
from domain.events import Event
from domain.media.cues import CueCorrected, TranscriptSet
from domain.media.recordings import RecordingAdded, SpeakersSet, passage_id
from domain.privacy.closing import WordsClosed
from domain.privacy.erasure import Erased
from domain.privacy.levels import RANK, LevelSet
from domain.privacy.vault_values import Kept
from domain.register.entries import (
    EntryAbsorbed,
    EntryCorrected,
    EntryMerged,
    EntryOpened,
    EntryRestored,
    EntryWithdrawn,
)
from domain.register.heritage import Description, HeritageRegistered, MoveReinstated, TellingCorrected, Told
from domain.register.sheet_imports import ImportBegun, ImportEvent
from domain.values import WITHHELD, Id, Words, words_in
from projections.engine.tables import Projection, Tables
from projections.indexes import register_files, visibility
from projections.indexes import register_terms as content
from projections.indexes.attachments import fiction

Kind = Literal["entry", "telling", "passage", register_files.FileKind]

_NEW = (HeritageRegistered, EntryOpened, Told, RecordingAdded)
_REWORDING = (EntryCorrected, TellingCorrected, CueCorrected, TranscriptSet)
_WORDED = (*_NEW, *_REWORDING)
_CHANGES = (
    *_REWORDING,
    MoveReinstated,
    LevelSet,
    EntryWithdrawn,
    EntryRestored,
    EntryMerged,
    EntryAbsorbed,
    Erased,
    ImportEvent,
    WordsClosed,
    SpeakersSet,
)


class _Item(NamedTuple):
    place: int
    """Among the items of its batch."""
    description: Description
    id: Id
    kind: Kind
    game: Id | None = None
    move: int | None = None
    level: int | None = None
    """None for a telling, which has its game's."""
    prompt: str | None = None
    about: Id | None = None
    batch: Id | None = None
    recording: Id | None = None
    start_ms: int | None = None
    parent: Id | None = None


_Adding = Callable[[Tables, int], None]
"""Stores items, given the key of their batch's first."""


def _items(recorded: Recorded, places: Iterator[int]) -> Iterator[_Item]:
    event, owner = recorded.event, streams.id_of(recorded.stream)
    match event:
        case EntryOpened():
            yield _Item(next(places), event.description, owner, "entry", event.game, event.move, RANK[event.level])
        case HeritageRegistered(seat=None):
            yield _Item(next(places), event.description, owner, "entry", level=RANK[event.level], batch=event.batch)
        case Told():
            told, move = event.telling(), recorded.move or 0
            description = Description(title=WITHHELD, text=told.text, nature=told.nature)
            place, identifier = next(places), told.id(owner, move)
            yield _Item(place, description, identifier, "telling", owner, move, prompt=told.prompt, about=told.about)
        case RecordingAdded():
            kind, level = register_files.kind_of(event.media_type), RANK[event.level]
            for place in islice(places, register_files.ROWS):
                row = _Item(place, register_files.NOTHING_SAID, owner, kind, event.game, event.move, level)
                yield row._replace(recording=owner, parent=event.entry)
        case TranscriptSet():
            for cue in event.cues:
                description, identifier = Description(title=WITHHELD, text=cue.text), passage_id(owner, cue.key)
                passage = _Item(next(places), description, identifier, "passage", event.game, level=RANK[event.level])
                yield passage._replace(recording=owner, start_ms=cue.start_ms, move=event.move, parent=event.entry)


class RegisterIndex(Projection):
    version = 6

    def create(self, tables: Tables) -> None:
        tables.create(
            "items",
            "key {key} PRIMARY KEY, id TEXT NOT NULL, kind TEXT NOT NULL, game TEXT, move INTEGER, level INTEGER, "
            "prompt TEXT, about TEXT, batch TEXT, recording TEXT, start_ms BIGINT, parent TEXT, anchor TEXT, "
            "closed_to INTEGER NOT NULL, untitled INTEGER NOT NULL DEFAULT 0, "
            "as_voice INTEGER NOT NULL DEFAULT 0, as_words INTEGER NOT NULL DEFAULT 1, "
            "reinstated INTEGER NOT NULL DEFAULT 0, withdrawn INTEGER NOT NULL DEFAULT 0, merged_into TEXT",
            "id",
            *("game, move?", "about?", "recording?", "batch?", "parent?", "merged_into?"),
        )
        # Apart from the items, whose narrow rows a search reads by the thousand.
        tables.create("descriptions", "item {key} PRIMARY KEY, description TEXT NOT NULL")
        tables.create(
            "imports", "id TEXT PRIMARY KEY, key BIGINT, state TEXT, entries INTEGER, at TEXT, file_name TEXT"
        )
        content.create(tables)
        register_files.create(tables)
        visibility.create(tables)

    def needs(self, batch: Sequence[Recorded]) -> Iterable[Words]:
        return words_in([each.event for each in batch if each.is_of(_WORDED)])

    def prepare(self, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> Callable[[Tables], None]:
        places, new, transcripts = count(), list[_Item](), dict[int, _Adding]()
        for recorded in batch:
            if recorded.is_of(_NEW):
                new += _items(recorded, places)
            elif recorded.is_of(TranscriptSet):
                transcripts[recorded.order] = _adding(list(_items(recorded, places)), values)
        add = _adding(new, values)

        def apply(tables: Tables) -> None:
            # In the log's order, and with no gaps: SQLite finds a row that follows the last in half the time.
            ((first,),) = tables.run("SELECT COALESCE(MAX(key), 0) + 1 FROM #items")
            add(tables, first)
            for recorded in batch:
                if recorded.order in transcripts:
                    _transcribe(tables, recorded, partial(transcripts[recorded.order], tables, first))
                elif recorded.is_of(_REWORDING):
                    _reword(tables, recorded, values)
                elif recorded.is_of(_CHANGES):
                    _change(tables, recorded)
            files = register_files.follow(tables, batch)
            _mark_fiction(tables, {*files, *(streams.id_of(each.stream) for each in batch if each.is_of(_REWORDING))})
            visibility.follow(tables, batch, first, files)

        return apply


def _anchored(description: Description, values: Mapping[Words, Kept]) -> tuple[Words | None, int]:
    anchor = content.anchor(description, values)
    return anchor, RANK[values[anchor].closed_to] if anchor else 0


def _adding(items: Sequence[_Item], values: Mapping[Words, Kept]) -> _Adding:
    columns = ["key", *_Item._fields[2:], "anchor", "closed_to"]
    insert = f"INSERT INTO #items ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    rows = [(*item[2:], *_anchored(item.description, values)) for item in items]
    descriptions = [content.stored(item.description) for item in items]
    words = content.Content([item.description for item in items], values)

    def add(tables: Tables, first: int) -> None:
        keys = [first + item.place for item in items]
        tables.run_many(insert, [(key, *row) for key, row in zip(keys, rows, strict=True)])
        tables.run_many("INSERT INTO #descriptions VALUES (?, ?)", list(zip(keys, descriptions, strict=True)))
        words.store(tables, keys)

    return add


def _transcribe(tables: Tables, recorded: Recorded, add_passages: Callable[[], None]) -> None:
    recording, event = streams.id_of(recorded.stream), recorded.event
    assert isinstance(event, TranscriptSet)
    passages = "recording = ? AND kind = 'passage'"
    visibility.forget(tables, passages, [recording])
    replaced = [key for (key,) in tables.run(f"DELETE FROM #items WHERE {passages} RETURNING key", [recording])]
    tables.run_many("DELETE FROM #descriptions WHERE item = ?", [(key,) for key in replaced])
    content.clear(tables, replaced)
    add_passages()
    if tables.run("SELECT 1 FROM #items WHERE game = ? AND move = ? AND reinstated = 1", (event.game, event.move)):
        tables.run("UPDATE #items SET reinstated = 1 WHERE recording = ?", [recording])


def _reword(tables: Tables, recorded: Recorded, values: Mapping[Words, Kept]) -> None:
    owner = streams.id_of(recorded.stream)

    def redescribe(condition: str, parameters: Sequence[Parameter], new: Description | Words) -> None:
        select = f"SELECT key, description FROM #items JOIN #descriptions ON item = key WHERE {condition}"
        ((key, stored),) = tables.run(select, parameters)
        description = new if isinstance(new, Description) else Description.model_validate_json(stored).but(text=new)
        content.clear(tables, [key])
        tables.run("UPDATE #items SET anchor = ?, closed_to = ? WHERE key = ?", (*_anchored(description, values), key))
        tables.run("UPDATE #descriptions SET description = ? WHERE item = ?", (content.stored(description), key))
        content.Content([description], values).store(tables, [key])

    match event := recorded.event:
        case EntryCorrected():
            redescribe("id = ?", [owner], event.description)
        case TellingCorrected():
            redescribe("game = ? AND move = ? AND kind = 'telling'", [owner, event.move], event.text)
        case CueCorrected():
            redescribe("id = ?", [passage_id(owner, event.cue.key)], event.cue.text)


def _mark_fiction(tables: Tables, reworded: set[Id]) -> None:
    """For the filters: a file and its passages are invented if what it was added to is."""
    for column in ("recording", "parent"):
        for marks, ids in in_lists(reworded):
            select = f"SELECT key, recording FROM #items WHERE {column} IN ({marks}) AND anchor IS NOT NULL"
            passages = tables.run(select, ids)
            invented = fiction(tables, {recording for _, recording in passages})
            marked = f"item IN (SELECT key FROM #items WHERE {column} IN ({marks}))"
            tables.run(f"DELETE FROM #facets WHERE {marked} AND facet || '' = 'nature'", ids)
            rows = [(key, "nature", "invented", None) for key, recording in passages if recording in invented]
            tables.run_many("INSERT INTO #facets VALUES (?, ?, ?, ?)", rows)


def _change(tables: Tables, recorded: Recorded) -> None:
    owner, event = streams.id_of(recorded.stream), recorded.event
    match event:
        case MoveReinstated():
            tables.run("UPDATE #items SET reinstated = 1 WHERE game = ? AND move = ?", (owner, event.move))
        case LevelSet() if column := {"entry": "id", "recording": "recording"}.get(streams.kind_of(recorded.stream)):
            tables.run(f"UPDATE #items SET level = ? WHERE {column} = ?", (RANK[event.level], owner))
        case EntryWithdrawn() | EntryRestored():
            tables.run("UPDATE #items SET withdrawn = ? WHERE id = ?", (int(isinstance(event, EntryWithdrawn)), owner))
        case EntryMerged():
            tables.run("UPDATE #items SET merged_into = ? WHERE id = ?", (event.into, owner))
        case EntryAbsorbed():
            tables.run("UPDATE #items SET merged_into = NULL WHERE id = ?", [owner])
        case WordsClosed():
            keys = _anchored_in(tables, recorded.stream, event.words)
            tables.run_many("UPDATE #items SET closed_to = ? WHERE key = ?", [(RANK[event.level], key) for key in keys])
        case SpeakersSet():
            keys = _anchored_in(tables, recorded.stream, event.words)
            tables.run_many("DELETE FROM #speakers WHERE item = ?", [(key,) for key in keys])
            tables.run_many("INSERT INTO #speakers VALUES (?, ?)", list(product(keys, event.speakers)))
        case ImportBegun():
            row = (owner, recorded.order, event.state, event.entries, recorded.stamp.recorded_at, event.file_name)
            tables.run("INSERT INTO #imports VALUES (?, ?, ?, ?, ?, ?)", row)
        case ImportEvent():
            tables.run("UPDATE #imports SET state = ? WHERE id = ?", (event.state, owner))
        case Erased():
            _purge(tables, event)


def _anchored_in(tables: Tables, stream: str, words: Sequence[Words]) -> list[int]:
    column, among = {"game": "game", "entry": "id", "recording": "recording"}[streams.kind_of(stream)], set(words)
    items = tables.run(f"SELECT key, anchor FROM #items WHERE {column} = ?", [streams.id_of(stream)])
    return [key for key, anchor in items if anchor in among]


def _purge(tables: Tables, erasure: Event) -> None:
    purged = tables.run_in("UPDATE #items SET anchor = NULL WHERE anchor IN ({}) RETURNING key, id", words_in(erasure))
    content.clear(tables, [key for key, _ in purged])
    for marks, ids in in_lists({identifier for _, identifier in purged}):
        visibility.restate(tables, f"id IN ({marks})", ids)
