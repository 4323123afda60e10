"""How the first release read a sheet, so that a file which it imported is known again. Its guesses must not improve."""

from collections.abc import Mapping, Sequence
from itertools import chain

from domain.errors import Refusal
from domain.register.entry_fields import EntryFields
from domain.register.sheet_imports import Sheet, content_digest
from exchange.spreadsheets import cells
from exchange.spreadsheets.columns import DEGREES, READERS, Table
from exchange.spreadsheets.compressed_list import Packed
from exchange.spreadsheets.entries import entries
from exchange.spreadsheets.grids import HEADER_DEPTH, Grid, Row
from exchange.spreadsheets.headers import HEADERS, column_names, key, likeliest

Reading = tuple[Table, Mapping[str, int]]
"""A table, and each field's column."""


def released_digest(grids: Sequence[Grid], asked: Mapping[str, str], today: Sequence[Reading]) -> str | None:
    """None if that release read the file as it is read today, or refused it."""
    tables = [_table(grid, asked) for grid in grids if grid.rows]
    then = [(table, chosen) for table in tables if "title" in (chosen := _columns(table, asked))]
    marked = any(row.marks and any(row.marks) for table, _chosen in today for row in table.rows)
    if not then or (_outline(then) == _outline(today) and not marked):
        return None
    try:
        return content_digest(Sheet(Packed(chain.from_iterable(entries(*each) for each in then)), {}, ()))
    except Refusal:
        return None


def _outline(readings: Sequence[Reading]) -> list[object]:
    return [(table.name, table.header.number, table.names, len(table.rows), chosen) for table, chosen in readings]


def _plain(row: Row) -> Row:
    if not row.marks:
        return row
    values = row.marks.plain | dict.fromkeys(row.marks.filled_down, "")
    return Row(row.number, [values.get(column, cell) for column, cell in enumerate(row.cells)])


def _table(grid: Grid, asked: Mapping[str, str]) -> Table:
    top = list(map(_plain, grid.rows[:HEADER_DEPTH]))
    at = likeliest(top, asked, key)
    header, rows = top[at], grid.rows[at + 1 :]
    repeatable = sum(map(bool, header.cells)) > 1
    if any(row.marks or row.cells == header.cells for row in rows):
        rows = Packed(row for row in map(_plain, rows) if not repeatable or row.cells != header.cells)
    return Table(grid.name, header, column_names(header, rows), rows)


def _columns(table: Table, asked: Mapping[str, str]) -> dict[str, int]:
    chosen = {field: column for field, typed in asked.items() if typed and (column := table.column(typed)) is not None}
    keys = {column: key(name) for column, name in table.names.items() if column not in chosen.values()}

    def suggested(field: str) -> list[int]:
        if field in chosen:
            return [chosen[field]]
        headers = HEADERS[field] if asked.get(field) != "" else []
        return [column for header in headers for column, each in keys.items() if each == header]

    def valid(field: str, columns: Sequence[int]) -> bool:
        typed = ("; ".join(map(row.at, columns)) for row in table.rows if any(map(row.at, columns)))
        return field not in READERS or all(_fits(field, each) for each in typed)

    by_degrees = any(each in chosen for each in DEGREES)
    for field in HEADERS:
        if field not in (*chosen, *DEGREES) and not (field == "coordinates" and by_degrees):
            column = next((each for each in suggested(field) if valid(field, [each])), None)
            if column is not None:
                chosen[field] = column
    pair = [column for each in DEGREES for column in suggested(each)[:1]]
    wanted = "coordinates" not in chosen and asked.get("coordinates") != ""
    if len(pair) == 2 and (by_degrees or (wanted and valid("coordinates", pair))):
        chosen.update(zip(DEGREES, pair, strict=True))
    return {field: chosen[field] for field in HEADERS if field in chosen}


def _fits(field: str, cell: str) -> bool:
    if field == "level":
        return cells.is_level(cell)
    try:
        EntryFields(title="-", coordinates=cell) if field == "coordinates" else READERS[field](cell)
    except ValueError:
        return False
    return True
