"""How Custode's own tables write what a cell cannot hold plainly, and how its `entries` table is read back."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from domain.errors import Malformed, Unfit
from domain.input_types import clean_name
from domain.register.entry_fields import TEXT_FIELDS, EntryFields
from domain.register.sheet_imports import SheetRow
from domain.text.messages import _
from domain.values import T
from exchange.spreadsheets import cells
from exchange.spreadsheets.columns import Table
from exchange.spreadsheets.compressed_list import Packed
from exchange.spreadsheets.grids import HEADER_DEPTH, Grid, Row, row_name
from exchange.spreadsheets.headers import key
from exchange.validation_errors import validated

CONTINUED = ("table", "id", "column", "part", "continued_text")
"""The header of the sheet that holds the rest of texts too long for one cell."""
GOES_ON = "…"
FIELDS = {field: field for field in (*TEXT_FIELDS, "tags", "domains", "nature", "level")} | {"keeper": "keepers"}
_DERIVED = (
    "id first_year last_year fiction extra keeper_ids game_id move registered_on version retracted address citation"
)
_OWN = {*FIELDS.values(), *_DERIVED.split()}
_BY_KEY = {key(name): name for name in _OWN}
_FORMULA = re.compile(r"['\s]*[-=+@＝＋－＠]")


def guarded(text: str) -> str:
    """For CSV: behind an apostrophe if a spreadsheet program would run it, or if it looks as if it had one."""
    return f"'{text}" if _FORMULA.match(text) else text


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def list_cell(items: Sequence[str]) -> str:
    plain = "; ".join(items)
    return plain if not plain.startswith("[") and _items(plain) == items else json.dumps(items, ensure_ascii=False)


def _items(cell: str) -> list[str]:
    if not cell.startswith("["):
        return [item for each in cell.split(";") if (item := each.strip())]
    items = json.loads(cell)
    if not all(isinstance(item, str) for item in items):
        raise Unfit(_("must hold only texts in quotes between its [ ]"))
    return list(items)


def from_header(grid: Grid) -> Grid | None:
    """The grid from our own header on, which is spelt as we wrote it. None if it is anybody else's table."""
    for at, row in enumerate(grid.rows[:HEADER_DEPTH]):
        header = [_BY_KEY.get(key(cell), cell) for cell in row.cells]
        if {"id", "title", "extra", "keeper_ids", "citation"} <= set(header):
            above = [_("The rows above row {number}, the header, are left out.", number=row.number)] * bool(at)
            return Grid(Packed(chain([Row(row.number, header)], grid.rows[at + 1 :])), grid.name, above)
    return None


def added_columns(table: Table) -> dict[int, str]:
    return {column: name for column, name in table.names.items() if name not in _OWN}


def exported_entries(table: Table, others: Sequence[Grid], *, from_csv: bool) -> Iterator[SheetRow]:
    """A column that somebody has added becomes an extra field."""
    rests: dict[tuple[str, str], str] = {}
    for other in others:
        if other.rows and tuple(other.rows[0].cells) == CONTINUED:
            for row in (row for row in other.rows[1:] if row.at(0) == "entries"):
                cell = row.at(1), row.at(2)
                rests[cell] = rests.get(cell, "") + row.at(4).removeprefix(GOES_ON)
    for row in table.rows:
        given = {name: _unguarded(row.at(at)) if from_csv else row.at(at) for at, name in table.names.items()}
        whole = {name: cell + rests.get((given["id"], name), "") for name, cell in given.items() if cell}
        try:
            yield _entry(row, whole)
        except Malformed as error:
            where, cause = row_name(row.number, table.name), error.wording
            raise Malformed(_("{row} is not as Custode exported it: {cause}", row=where, cause=cause)) from None


def _entry(row: Row, given: dict[str, str]) -> SheetRow:
    added = {name: cell for name, cell in given.items() if name not in _OWN}
    extra = _read(given, "extra", lambda cell: {**json.loads(cell), **added}) or added
    fields = {name: given.get(name) for name in TEXT_FIELDS} | {
        "tags": _read(given, "tags", _items),
        "domains": _read(given, "domains", cells.domains),
        "nature": _read(given, "nature", cells.nature),
        "extra": extra,
    }
    keepers = _read(given, "keepers", lambda cell: tuple(map(clean_name, _items(cell)))) or ()
    level = _read(given, "level", cells.level)
    return SheetRow(row.number, validated(EntryFields, fields), keepers, level)


def _read(given: dict[str, str], column: str, read: Callable[[str], T]) -> T | None:
    try:
        return read(given[column]) if column in given else None
    except Unfit as error:
        raise Malformed(_("`{column}` {cause}.", column=column, cause=error.wording)) from None
    except (ValueError, TypeError, RecursionError):
        raise Malformed(_("`{column}` holds broken JSON.", column=column)) from None
