"""What an earlier import brought, for a spreadsheet that comes again."""

from collections.abc import Iterable, Sequence
from itertools import count, islice
from typing import NamedTuple

from archive.archive import Archive
from archive.state.items import StoredEntry, import_state, read_entries
from archive.storage.envelope import Stamp
from archive.storage.log import Log
from domain import streams
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, LevelSet, Viewer
from domain.privacy.people import PersonAdded
from domain.register.entries import EntryCorrected, SheetFollowed
from domain.register.heritage import HeritageRegistered, item_id
from domain.register.sheet_cells import Gone, Past, Place, as_key, stored_cells, typed_cells
from domain.register.sheet_imports import ImportPublished, ImportWithdrawn, Sheet, SheetImported
from domain.text.names import fold
from domain.values import Id, Words, words_in

SAMPLE = 40
"""An import is known by its first entries."""
LATEST = 100
"""Only so many imports are compared with a file."""


class EarlierRow(NamedTuple):
    stored: StoredEntry
    past: Past
    keepers: tuple[Id, ...]
    """As the spreadsheet last gave them, like the level."""
    level: Level


class Likely(NamedTuple):
    """An import of which a file seems to be a later state."""

    batch: Id
    key: str
    """The header of the column that best tells its rows apart."""


def entries_of(log: Log, batch: Id, most: int | None = None) -> list[StoredEntry]:
    """In the order of their rows. Those that an update added come last."""
    ids, found = (item_id(batch, index) for index in islice(count(), most)), list[StoredEntry]()
    while (some := list(islice(ids, 500))) and (stored := read_entries(log, some)):
        found += [stored[each] for each in some if each in stored]
    return found


def rows_of(gate: Gate, entries: Sequence[StoredEntry]) -> list[EarlierRow]:
    gate.fetch(words_in([each.entry.versions for each in entries]))
    return [_row(gate, each) for each in entries]


def _row(gate: Gate, stored: StoredEntry) -> EarlierRow:
    def read(words: Words) -> str | Gone:
        kept = gate.unjudged(words)
        return kept.value if kept else Gone(words)

    first, *later = (each.event for each in stored.history)
    assert isinstance(first, HeritageRegistered)
    versions = [stored_cells(first.description, read)]
    sheet, keepers, level, kept_by = dict(versions[0]), first.keepers, first.level, first.keepers
    for before, event in zip([first, *later], later, strict=False):
        followed = isinstance(before, SheetFollowed)
        if isinstance(event, EntryCorrected):
            old, new = versions[-1], stored_cells(event.description, read)
            versions.append(new)
            if followed:
                sheet |= {place: new.get(place, ()) for place in {*old, *new} if old.get(place) != new.get(place)}
                keepers = event.keepers if event.keepers != kept_by else keepers
            kept_by = event.keepers
        elif isinstance(event, LevelSet) and followed:
            level = event.level
    return EarlierRow(stored, Past(versions, {place: cell for place, cell in sheet.items() if cell}), keepers, level)


def columns_of(sheet: Sheet) -> dict[Place, str]:
    """Each column that fills a cell, with its header."""
    mapping = dict(sheet.mapping)
    if "latitude" in mapping:
        mapping["coordinates"] = mapping["latitude"]
    fields = {
        Place(name): mapping[name] for name in mapping if name not in ("keeper", "level", "latitude", "longitude")
    }
    return {Place(name, extra=True): name for name in sheet.extra} | fields


def _latest(log: Log, kind: type[ImportPublished | ImportWithdrawn]) -> list[Id]:
    found = [streams.id_of(each.stream) for each in log.of_kinds([kind], 0, log.end())]
    return [each for each in reversed(found) if import_state(log, each)[0] == kind.state][:LATEST]


def _titles(sheet: Sheet) -> set[str]:
    return {str(row.fields.title) for row in sheet.rows}


def _is_alike(rows: Sequence[EarlierRow], titles: set[str]) -> bool:
    """At least half of its rows are there. The title may have come from another column."""
    cells = [each.past.versions[0].values() for each in rows if as_key(each.past.versions[0][Place("title")])]
    return 2 * sum(any(cell[0] in titles for cell in row) for row in cells) >= max(len(cells), 1)


def likely_import(archive: Archive, viewer: Viewer, sheet: Sheet) -> Likely | None:
    """Only entries that the viewer may read count."""
    gate, published = archive.gate(viewer), _latest(archive.log, ImportPublished)
    titles = _titles(sheet) if published else set()
    for batch in published:
        rows = rows_of(gate, entries_of(archive.log, batch, SAMPLE))
        rows = [each for each in rows if gate.read(each.stored.entry.description.title)]
        if _is_alike(rows, titles):
            return Likely(batch, _best_key(sheet, rows))
    return None


def _best_key(sheet: Sheet, rows: Sequence[EarlierRow]) -> str:
    columns = columns_of(sheet)
    keys = {place: set[str | None]() for place in columns}
    for cells in (typed_cells(row.fields) for row in sheet.rows):
        for place in cells.keys() & keys.keys():
            keys[place].add(as_key(cells[place]))

    def merit(place: Place) -> tuple[int, int, bool]:
        found = sum(as_key(each.past.sheet.get(place)) in keys[place] for each in rows)
        return len(keys[place]), found, place.extra

    return columns[max(columns, key=merit)]


def first_names(log: Log, gate: Gate, people: Iterable[Id]) -> dict[Id, tuple[str, Stamp]]:
    """The name by which each was added, and when. The erased are left out."""
    found = log.streams([streams.person(each) for each in set(people)], first_and=PersonAdded)
    added = {streams.id_of(stream): history[0] for stream, history in found.items()}
    gate.fetch(words_in([each.event for each in added.values()]))
    return {
        person: (kept.value, first.stamp)
        for person, first in added.items()
        if isinstance(first.event, PersonAdded) and (kept := gate.unjudged(first.event.name))
    }


def import_stamps(log: Log, batches: Iterable[Id]) -> set[Stamp]:
    """Of the commits in which these imports, or the withdrawn ones, made their people."""
    among = {*batches, *_latest(log, ImportWithdrawn)}
    return {
        each.stamp
        for each in log.of_kinds([SheetImported], 0, log.end())
        if isinstance(each.event, SheetImported) and each.event.batch in among
    }


def left_behind(archive: Archive, gate: Gate, sheet: Sheet) -> dict[str, Id]:
    """The keepers of this file whom a withdrawn import of the same rows made, by their names in it."""
    log, found = archive.log, dict[str, Id]()
    withdrawn = _latest(log, ImportWithdrawn)
    if not (names := {fold(name): name for row in sheet.rows for name in row.keepers} if withdrawn else {}):
        return found
    titles, stamps = _titles(sheet), import_stamps(log, ())
    for batch in withdrawn:
        if not _is_alike(rows_of(gate, entries_of(log, batch, SAMPLE)), titles):
            continue
        keepers = {each for stored in entries_of(log, batch) for each in all_keepers(stored)}
        for keeper, (name, stamp) in first_names(log, gate, keepers).items():
            if stamp in stamps and fold(name) in names and (person := gate.person(keeper)) and not person.erased:
                found.setdefault(names[fold(name)], person.id)
    return found


def all_keepers(stored: StoredEntry) -> set[Id]:
    """Of every version."""
    events = (each.event for each in stored.history)
    return {one for each in events if isinstance(each, HeritageRegistered | EntryCorrected) for one in each.keepers}
