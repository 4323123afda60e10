"""Entries, recordings and imports, folded from their streams for a command to decide by."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple
from weakref import WeakKeyDictionary

from eventsourcing.application import LRUCache

from archive.storage import vault
from archive.storage.envelope import Head, Recorded
from archive.storage.log import Log
from domain import streams
from domain.errors import NotFound
from domain.input_types import known_id
from domain.media.recordings import Recording, recording_from
from domain.play.history import Play
from domain.register.entries import Entry, EntryCorrected, entry_from
from domain.register.sheet_imports import ImportEvent, ImportState
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import Id


class StoredEntry(NamedTuple):
    entry: Entry
    history: Sequence[Recorded]
    import_withdrawn: bool

    @property
    def head(self) -> Head:
        return self.history[-1].head

    @property
    def withdrawn(self) -> bool:
        return self.entry.withdrawn or self.import_withdrawn


class StoredRecording(NamedTuple):
    recording: Recording
    head: Head


_LONG_RECORDINGS = WeakKeyDictionary[Log, LRUCache[Id, StoredRecording]]()
"""Like the games' cache, it holds ids and numbers only, and every read checks it against the log."""
_LONG = 20
"""Cues and events. A list of photographs must not push out the interview that somebody is working on."""
FoldedEntry = tuple[Entry, Sequence[Recorded]]
_LONG_ENTRIES = WeakKeyDictionary[Log, LRUCache[Id, FoldedEntry]]()
_LONG_ENTRY = 8


def import_state(log: Log, batch: Id) -> tuple[ImportState | None, Head]:
    last = log.last(streams.batch(batch))
    if last is None:
        return None, Head(streams.batch(batch))
    assert isinstance(last.event, ImportEvent)
    return last.event.state, last.head


def fold_entries(log: Log, entries: Collection[Id]) -> list[FoldedEntry]:
    """Each of an entry's recordings asks for it, so the fold of a long one is kept and extended."""
    cache, folded, others = _LONG_ENTRIES.setdefault(log, LRUCache(maxsize=64)), list[FoldedEntry](), list[Id]()
    for each in dict.fromkeys(entries):
        try:
            entry, history = cache.get(each)
        except KeyError:
            others.append(each)
            continue
        found = log.stream(streams.entry(each), after=len(history) - 1)
        # It may have been read within a transaction that was then rolled back.
        if not found or found[0].stored != history[-1].stored:
            others.append(each)
            continue
        if fresh := found[1:]:
            entry, history = reduce(Entry.after, (one.event for one in fresh), entry), [*history, *fresh]
        folded.append((entry, history))
    for name, history in log.streams([streams.entry(each) for each in others]).items():
        folded.append((entry_from(streams.id_of(name), (each.event for each in history)), history))
    for entry, history in folded:
        if len(history) >= _LONG_ENTRY:
            cache.put(entry.id, (entry, history))
    return sorted(folded, key=lambda each: each[0].id)


def read_entries(log: Log, entries: Collection[Id]) -> dict[Id, StoredEntry]:
    """One whose import is not yet published does not exist."""
    folded = fold_entries(log, entries)
    states = {batch: import_state(log, batch)[0] for batch in {entry.batch for entry, _ in folded} if batch}
    return {
        entry.id: StoredEntry(entry, history, state == "withdrawn")
        for entry, history in folded
        if (state := states[entry.batch] if entry.batch else "published") in ("published", "withdrawn")
    }


def find_entry(log: Log, typed: str) -> StoredEntry:
    identifier = known_id(typed) or ""
    if stored := read_entries(log, [identifier]).get(identifier):
        return stored
    raise no_entry(typed)


def with_corrected_entries(log: Log, play: Play) -> Play:
    """For showing a game: what it registered reads as it does in the Register."""
    found = log.streams([streams.entry(each.entry) for _move, each in play.entries], first_and=EntryCorrected)
    last = {streams.id_of(stream): history[-1].event for stream, history in found.items() if len(history) > 1}
    amended = {entry: event.description for entry, event in last.items() if isinstance(event, EntryCorrected)}
    return replace(play, amended=amended) if amended else play


def stands(log: Log, entry: Entry) -> bool:
    """Its duplicates are entries of their own again once it is erased, or withdrawn with its import."""
    if entry.batch and import_state(log, entry.batch)[0] == "withdrawn":
        return False
    return bool(vault.read(log.database, entry.description.texts()))


def duplicates_of(log: Log, entry: Entry) -> list[Entry]:
    """Those that were merged into it, and still point to it."""
    absorbed = read_entries(log, entry.absorbed) if entry.absorbed and stands(log, entry) else {}
    return [each.entry for each in absorbed.values() if each.entry.merged_into == entry.id]


def find_recording(log: Log, typed: str) -> StoredRecording:
    identifier, cache = known_id(typed) or "", _LONG_RECORDINGS.setdefault(log, LRUCache(maxsize=32))
    try:
        known = cache.get(identifier)
    except KeyError:
        known = None
    if not (fresh := log.stream(streams.recording(identifier), after=known.head.position if known else 0)):
        if known is None:
            raise no_recording(typed)
        return known
    events = (each.event for each in fresh)
    recording = known.recording.after_all(events) if known else recording_from(identifier, events)
    stored = StoredRecording(recording, fresh[-1].head)
    if known or len(recording.cues) + stored.head.position >= _LONG:
        cache.put(identifier, stored)
    return stored


def read_recordings(log: Log, recordings: Collection[Id]) -> dict[Id, Recording]:
    """Many at once, and past the cache: for short streams, such as those of photographs."""
    found = log.streams([streams.recording(each) for each in recordings])
    folded = (recording_from(streams.id_of(name), (each.event for each in found[name])) for name in found)
    return {each.id: each for each in folded}


def no_recording(typed: str) -> NotFound:
    return NotFound(_("There is no recording {typed}.", typed=quoted(typed)))


def no_entry(typed: str) -> NotFound:
    return NotFound(_("There is no entry {typed}.", typed=quoted(typed)))
