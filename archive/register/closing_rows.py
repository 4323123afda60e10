"""Closing an imported entry because its row says so."""

from collections.abc import Iterator

from archive.archive import Archive
from archive.register.earlier_imports import rows_of
from archive.state.any_stream import with_parts
from archive.state.items import StoredEntry, read_entries
from archive.storage.log import Commit, Log
from domain import streams
from domain.privacy.levels import DEFAULT_LEVEL, OPERATOR, RANK, Level, LevelSet
from domain.register.closed_marks import closes, holds, named_level
from domain.register.entries import SheetFollowed
from domain.register.heritage import item_id
from domain.register.sheet_cells import Place
from domain.register.sheet_imports import ImportBegun
from domain.values import Id

_AT_A_TIME = 500


def close_row(log: Log, commit: Commit, stored: StoredEntry, level: Level) -> None:
    """Its files and its duplicates go no further either. One that is stricter stays so."""
    commit.add(stored.head, [SheetFollowed(), LevelSet(level=level)])
    if stored.entry.attached or stored.entry.absorbed:
        _entry, *parts = with_parts(log, stored.head.stream)
        for _stream, history, part in parts:
            commit.expect(history[-1].head)
            if RANK[part.level] < RANK[level]:
                commit.add(history[-1].head, [LevelSet(level=level)])


def marked_entries(archive: Archive) -> Iterator[list[Id]]:
    """Imported entries that say `riservato` or the like, some at a time. The first release did not heed that."""
    for recorded in list(archive.log.of_kinds([ImportBegun], 0, archive.log.end())):
        assert isinstance(recorded.event, ImportBegun)
        marked = _marked(archive, streams.id_of(recorded.stream), recorded.event.entries)
        for start in range(0, len(marked), _AT_A_TIME):
            yield marked[start : start + _AT_A_TIME]


def _marked(archive: Archive, batch: Id, count: int) -> list[Id]:
    marked, of_levels, doubtful = list[Id](), set[str](), list[tuple[str, Id]]()
    for start in range(0, count, _AT_A_TIME):
        ids = [item_id(batch, index) for index in range(start, min(start + _AT_A_TIME, count))]
        for row in rows_of(archive.gate(OPERATOR), list(read_entries(archive.log, ids).values())):
            cells = ((place.name, cell) for place, cell in row.past.now.items() if place != Place("title"))
            for header, text in ((header, each) for header, cell in cells for each in cell if isinstance(each, str)):
                if closes(header, text):
                    marked.append(row.stored.entry.id)
                elif holds(header) == "levels" and named_level(text):
                    of_levels.add(header)
                elif holds(header) == "levels":
                    doubtful.append((header, row.stored.entry.id))
    return list(dict.fromkeys([*marked, *(entry for header, entry in doubtful if header in of_levels)]))


def close_unless_chosen(log: Log, commit: Commit, entries: list[Id]) -> None:
    """A level that somebody gave, at the import or since, stays."""
    for stored in read_entries(log, entries).values():
        if stored.entry.level == DEFAULT_LEVEL and not any(each.is_of(LevelSet) for each in stored.history):
            close_row(log, commit, stored, "archivists")
