"""The Register's table of items: entries, each wording of a telling, each cue of a transcript, and files."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice, product
from typing import Literal, NamedTuple

from archive.db.interface import Parameter, in_lists
from archive.storage.envelope import Recorded, among
from domain import streams
from domain.events import Event
from domain.media.cues import TRANSCRIPT_CHANGES, CuesHeldBack, DraftsReleased, TranscriptSet
from domain.media.recordings import RecordingAdded, SpeakersSet
from domain.play.events import DrawCorrected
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
from projections.indexes import register_files, register_passages, visibility
from projections.indexes import register_terms as content
from projections.indexes.attachments import fiction

Kind = Literal["entry", "telling", "passage", register_files.FileKind]

_NEW = (HeritageRegistered, EntryOpened, Told, RecordingAdded)
_REWORDING = (EntryCorrected, TellingCorrected)
_WORDED = (*_NEW, *_REWORDING)
_CHANGES = (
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
    RecordingAdded,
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


class RegisterIndex(Projection):
    version = 14

    def create(self, tables: Tables) -> None:
        tables.create(
            "items",
            "key {key} PRIMARY KEY, id TEXT NOT NULL, kind TEXT NOT NULL, game TEXT, move INTEGER, level INTEGER, "
            "prompt TEXT, about TEXT, batch TEXT, recording TEXT, start_ms BIGINT, parent TEXT, anchor TEXT, "
            "closed_to INTEGER NOT NULL, untitled INTEGER NOT NULL DEFAULT 0, checked INTEGER NOT NULL DEFAULT 1, "
            "as_voice INTEGER NOT NULL DEFAULT 0, as_words INTEGER NOT NULL DEFAULT 1, "
            "reinstated INTEGER NOT NULL DEFAULT 0, withdrawn INTEGER NOT NULL DEFAULT 0, merged_into TEXT",
            "id",
            *("game, move?", "about?", "recording, anchor?", "batch?", "parent?", "merged_into?"),
        )
        # Apart from the items, whose narrow rows a search reads by the thousand.
        tables.create("descriptions", "item {key} PRIMARY KEY, description TEXT NOT NULL")
        tables.create(
            "imports", "id TEXT PRIMARY KEY, key BIGINT, state TEXT, entries INTEGER, at TEXT, file_name TEXT"
        )
        tables.create("next_item", "key BIGINT NOT NULL")
        tables.run("INSERT INTO #next_item VALUES (1)")
        content.create(tables)
        register_files.create(tables)
        register_passages.create(tables)
        visibility.create(tables)

    def needs(self, batch: Sequence[Recorded]) -> Iterable[Words]:
        cues = (register_passages.needs(each.event) for each in among(batch, TRANSCRIPT_CHANGES))
        return chain(*(each.words for each in among(batch, _WORDED)), *cues)

    def prepare(self, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> Callable[[Tables], None]:
        places, new, edits = count(), list[_Item](), {}
        for recorded in among(batch, (*_NEW, *TRANSCRIPT_CHANGES)):
            if recorded.is_of(_NEW):
                new += _items(recorded, places)
            elif recorded.is_of(TRANSCRIPT_CHANGES):
                recording = streams.id_of(recorded.stream)
                edits[recorded.order] = register_passages.prepare(recording, recorded.event, places, values)
        add, taken = _adding(new, values), next(places)
        changes = among(batch, (*TRANSCRIPT_CHANGES, *_REWORDING, DrawCorrected, *_CHANGES))
        reworded = {streams.id_of(each.stream) for each in among(changes, _REWORDING)}

        def apply(tables: Tables) -> None:
            # In the log's order, and with few gaps: SQLite finds a row that follows the last in half the time.
            ((first,),) = tables.run("UPDATE #next_item SET key = key + ? RETURNING key - ?", (taken, taken))
            add(tables, first)
            transcripts = register_passages.Transcripts(tables)
            for recorded in changes:
                if recorded.order in edits:
                    edits[recorded.order](transcripts, first)
                elif recorded.is_of(_REWORDING):
                    _reword(tables, recorded, values)
                elif recorded.kind is DrawCorrected:
                    _prompt_anew(tables, recorded)
                elif recorded.is_of(_CHANGES):
                    _change(tables, recorded, transcripts)
            transcripts.finish()
            wider = [each for each in batch if not _concerns_only_cues(tables, each)]
            files = register_files.follow(tables, wider)
            reworded.update(files)
            for column, ids in (("recording", reworded), ("parent", reworded), ("key", transcripts.touched)):
                _mark_fiction(tables, column, ids)
            visibility.follow(tables, wider, first, files, transcripts.touched | transcripts.reclosed)

        return apply


def _concerns_only_cues(tables: Tables, recorded: Recorded) -> bool:
    """Then the rest of its recording need not be worked out again."""
    if not recorded.stream.startswith("recording-") or recorded.is_of(TranscriptSet):
        return False
    if isinstance(event := recorded.event, WordsClosed):
        return not tables.run_in("SELECT 1 FROM #file_values WHERE anchor IN ({})", event.words)
    return recorded.is_of((*TRANSCRIPT_CHANGES, CuesHeldBack, DraftsReleased))


def _adding(items: Sequence[_Item], values: Mapping[Words, Kept]) -> _Adding:
    columns = ["key", *_Item._fields[2:], "anchor", "closed_to"]
    insert = f"INSERT INTO #items ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    rows = [(*item[2:], *content.anchored(item.description, values)) for item in items]
    descriptions = [content.stored(item.description) for item in items]
    games = [item.game if item.kind == "entry" else None for item in items]
    words = content.Content([item.description for item in items], values, games)

    def add(tables: Tables, first: int) -> None:
        keys = [first + item.place for item in items]
        tables.run_many(insert, [(key, *row) for key, row in zip(keys, rows, strict=True)])
        tables.run_many("INSERT INTO #descriptions VALUES (?, ?)", list(zip(keys, descriptions, strict=True)))
        words.store(tables, keys)

    return add


def _reword(tables: Tables, recorded: Recorded, values: Mapping[Words, Kept]) -> None:
    owner = streams.id_of(recorded.stream)

    def redescribe(condition: str, parameters: Sequence[Parameter], new: Description | Words) -> None:
        select = f"SELECT key, kind, game, description FROM #items JOIN #descriptions ON item = key WHERE {condition}"
        ((key, kind, game, stored),) = tables.run(select, parameters)
        description = new if isinstance(new, Description) else Description.model_validate_json(stored).but(text=new)
        content.clear(tables, [key])
        tables.run(
            "UPDATE #items SET anchor = ?, closed_to = ? WHERE key = ?", (*content.anchored(description, values), key)
        )
        tables.run("UPDATE #descriptions SET description = ? WHERE item = ?", (content.stored(description), key))
        content.Content([description], values, [game if kind == "entry" else None]).store(tables, [key])

    match event := recorded.event:
        case EntryCorrected():
            redescribe("id = ?", [owner], event.description)
        case TellingCorrected():
            redescribe("game = ? AND move = ? AND kind = 'telling'", [owner, event.move], event.text)


def _prompt_anew(tables: Tables, recorded: Recorded) -> None:
    game, event = streams.id_of(recorded.stream), recorded.event
    assert isinstance(event, DrawCorrected)
    change = "UPDATE #items SET prompt = ? WHERE game = ? AND move = ? AND kind = 'telling' RETURNING key"
    ((key,),) = tables.run(change, [event.prompt, game, event.move])
    ((stored,),) = tables.run("SELECT description FROM #descriptions WHERE item = ?", [key])
    description = Description.model_validate_json(stored).but(nature=event.nature)
    tables.run("UPDATE #descriptions SET description = ? WHERE item = ?", (content.stored(description), key))
    tables.run("UPDATE #facets SET value = ? WHERE item = ? AND facet || '' = 'nature'", [event.nature, key])
    heard = tables.run("SELECT recording FROM #attachments WHERE owner = ? AND move = ?", [game, event.move])
    _mark_fiction(tables, "recording", [recording for (recording,) in heard])


def _mark_fiction(tables: Tables, column: str, owners: Collection[Parameter]) -> None:
    """For the filters: a file and its passages are invented if what it was added to is."""
    for marks, ids in in_lists(owners):
        passages = tables.run(
            f"SELECT key, recording FROM #items WHERE {column} IN ({marks}) AND anchor IS NOT NULL", ids
        )
        invented = fiction(tables, {recording for _, recording in passages})
        marked = f"item IN (SELECT key FROM #items WHERE {column} IN ({marks}))"
        tables.run(f"DELETE FROM #facets WHERE {marked} AND facet || '' = 'nature'", ids)
        rows = [(key, "nature", "invented", None) for key, recording in passages if recording in invented]
        tables.run_many("INSERT INTO #facets VALUES (?, ?, ?, ?)", rows)


def _change(tables: Tables, recorded: Recorded, transcripts: register_passages.Transcripts) -> None:
    owner, event = streams.id_of(recorded.stream), recorded.event
    match event:
        case MoveReinstated():
            tables.run("UPDATE #items SET reinstated = 1 WHERE game = ? AND move = ?", (owner, event.move))
        case RecordingAdded(move=int(move)):
            told = "SELECT 1 FROM #items WHERE game = ? AND move = ? AND reinstated = 1"
            tables.run(f"UPDATE #items SET reinstated = 1 WHERE id = ? AND EXISTS ({told})", (owner, event.game, move))
        case LevelSet() if column := {"entry": "id", "recording": "recording"}.get(streams.kind_of(recorded.stream)):
            tables.run(f"UPDATE #items SET level = ? WHERE {column} = ?", (RANK[event.level], owner))
        case EntryWithdrawn() | EntryRestored():
            tables.run("UPDATE #items SET withdrawn = ? WHERE id = ?", (int(isinstance(event, EntryWithdrawn)), owner))
        case EntryMerged():
            tables.run("UPDATE #items SET merged_into = ? WHERE id = ?", (event.into, owner))
        case EntryAbsorbed():
            tables.run("UPDATE #items SET merged_into = NULL WHERE id = ?", [owner])
        case WordsClosed() if streams.kind_of(recorded.stream) != "collection":
            keys = _anchored_in(tables, recorded.stream, event.words)
            tables.run_many("UPDATE #items SET closed_to = ? WHERE key = ?", [(RANK[event.level], key) for key in keys])
            transcripts.reclosed.update(keys if streams.kind_of(recorded.stream) == "recording" else ())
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
            transcripts.purge(words_in(event), _purge(tables, event))


def _anchored_in(tables: Tables, stream: str, words: Sequence[Words]) -> list[int]:
    column = {"game": "game", "entry": "id", "recording": "recording"}.get(streams.kind_of(stream))
    if column is None:
        return []
    select, owner = f"SELECT key FROM #items WHERE {column} = ? AND anchor IN", streams.id_of(stream)
    return [key for marks, some in in_lists(words) for (key,) in tables.run(f"{select} ({marks})", [owner, *some])]


def _purge(tables: Tables, erasure: Event) -> list[int]:
    purged = tables.run_in("UPDATE #items SET anchor = NULL WHERE anchor IN ({}) RETURNING key, id", words_in(erasure))
    content.clear(tables, [key for key, _ in purged])
    for marks, ids in in_lists({identifier for _, identifier in purged}):
        visibility.restate(tables, f"id IN ({marks})", ids)
    return [key for key, _ in purged]
