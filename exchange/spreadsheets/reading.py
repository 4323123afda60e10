"""From a file's bytes to a `Sheet`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.register.sheet_imports import Sheet, SheetRow
from domain.text.messages import _, joined, ngettext
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.files.decoding import encoding_named
from exchange.spreadsheets import own_tables
from exchange.spreadsheets.columns import Table, asked_for, choose_columns
from exchange.spreadsheets.compressed_list import Packed
from exchange.spreadsheets.delimited import read_delimited
from exchange.spreadsheets.entries import entries, extra_columns
from exchange.spreadsheets.formats import is_workbook
from exchange.spreadsheets.grids import Grid, letters, row_name, too_many_rows
from exchange.spreadsheets.headers import column_names, find_header
from exchange.spreadsheets.placeholders import without_placeholders
from exchange.spreadsheets.workbooks import read_workbook

_OPEN = ("public", "researchers")
_BY_OPTION = _("To let it open them too, name it: --map level=COLUMN.")
_PLAINLY: list[dict[str, str]] = [{}, {"level": "level"}]
"""With any other mapping, Custode's own table is read like anybody's."""


def read_sheet(
    saved: bytes, mapping: Mapping[str, str], to_open: Wording = _BY_OPTION, *, encoding: str | None = None
) -> Sheet:
    """Reads the whole file or refuses it. Whatever is not in the rows is named in the warnings.

    `mapping` gives a field's column by its header. An empty header leaves the field unfilled.
    `to_open` tells the reader how to let a column of levels open entries.
    """
    asked = asked_for(mapping)
    grids = _grids(saved, asked, encoding)
    own = next(filter(None, map(own_tables.from_header, grids)), None) if asked in _PLAINLY else None
    sheet = _exported(own, grids, from_csv=not is_workbook(saved)) if own else _any_tables(grids, asked)
    if not sheet.rows:
        raise Malformed(_("The file has a header, but no rows under it."))
    sheet = without_placeholders(sheet)._replace(guessed_encoding=grids[0].guessed_encoding)
    if "level" in asked or not any(row.level in _OPEN for row in sheet.rows):
        return sheet
    # In a list of places, a column that says “accesso: pubblico” is about their doors.
    warning = _(
        "The column {header} would show entries outside the association, so it only closes them.",
        header=quoted(sheet.mapping["level"]),
    ).then(to_open)
    rows = Packed(row._replace(level=None) if row.level in _OPEN else row for row in sheet.rows)
    return sheet._replace(rows=rows, warnings=[*sheet.warnings, warning])


def _exported(own: Grid, grids: Sequence[Grid], *, from_csv: bool) -> Sheet:
    """Custode's own table of entries. The workbook's other sheets hold no entries, whatever their headers."""
    rows = Packed(own_tables.exported_entries(own, grids, from_csv=from_csv))
    mapping = {field: column for field, column in own_tables.FIELDS.items() if column in own.rows[0].cells}
    return Sheet(rows, mapping, list(dict.fromkeys(name for row in rows for name in row.fields.extra)), own.warnings)


def _any_tables(grids: Sequence[Grid], asked: Mapping[str, str]) -> Sheet:
    warnings = [warning for grid in grids for warning in grid.warnings]
    remarked = [_table(grid, asked) for grid in grids if grid.rows]
    tables = [table for table, _remarks in remarked]
    if not tables:
        raise Malformed(_("The file is empty. It needs a header row, and under it a row for each entry."))
    _require_columns(tables, asked)
    read: list[Sequence[SheetRow]] = []
    mapped: dict[str, str] = {}
    extra: list[str] = []
    for table, remarks in remarked:
        chosen = choose_columns(table, asked, remarks)
        if "title" not in chosen:
            warnings.append(
                _("Sheet {sheet} is left out: none of its headers gives a title.", sheet=quoted(table.name or ""))
            )
            continue
        if len(table.rows) > (room := limits.SHEET_ROWS - sum(map(len, read))):
            raise too_many_rows(table.rows[room].number, table.name)
        read.append(Packed(entries(table, chosen)))
        extra += extra_columns(table, chosen).values()
        warnings += remarks + _differences(table, chosen, asked, mapped)
        for field, column in chosen.items():
            mapped.setdefault(field, table.names[column])
    if not mapped:
        why = _("No column gives a title. {headers}", headers=_headers(tables))
        raise Malformed(why, advice="Say which is the title: --map title=COLUMN.")
    return Sheet(read[0] if len(read) == 1 else Packed(chain(*read)), mapped, list(dict.fromkeys(extra)), warnings)


class Column(NamedTuple):
    header: str
    samples: list[str]
    field: str | None
    """The one that it fills unless somebody chooses otherwise."""


def read_columns(saved: bytes, encoding: str | None = None) -> list[Column]:
    """What there is to choose from, also in a file that `read_sheet` refuses for want of a mapping.

    Custode's own table of entries leaves nothing to choose.
    """
    grids, columns = _grids(saved, {}, encoding), dict[str, Column]()
    if any(map(own_tables.from_header, grids)):
        return []
    for table, _remarks in (_table(grid, {}) for grid in grids if grid.rows):
        fields: dict[int, str] = {}
        with suppress(Malformed):
            taken = {each.field for each in columns.values()}
            fields = {column: field for field, column in choose_columns(table, {}, []).items() if field not in taken}
        for column, header in table.names.items():
            samples = islice((cell for row in table.rows[:100] if (cell := row.at(column))), 2)
            columns.setdefault(header, Column(header, list(samples), fields.get(column)))
    return list(columns.values())


def _grids(saved: bytes, asked: Mapping[str, str], encoding: str | None) -> Sequence[Grid]:
    if len(saved) > limits.SHEET_BYTES:
        raise TooLarge(_("The file has more than the limit of {most:,} bytes. Split it.", most=limits.SHEET_BYTES))
    # A workbook says its own encoding, but a name that is wrong is refused for it too.
    encoding = encoding and encoding_named(encoding)
    return read_workbook(saved) if is_workbook(saved) else [read_delimited(saved, asked, encoding)]


def _table(grid: Grid, asked: Mapping[str, str]) -> tuple[Table, list[Wording]]:
    """The table, and the warnings that are due if it is read."""
    at = find_header(grid.rows, asked)
    header = grid.rows[at]
    remarks: list[Wording] = [
        _(
            "{row} is above the header, and is left out: {value}.",
            row=row_name(row.number, grid.name),
            value=quoted(" ".join(filter(None, row.cells))),
        )
        for row in grid.rows[:at]
    ]
    rows = grid.rows[at + 1 :]
    if sum(map(bool, header.cells)) > 1 and (again := [row for row in rows if row.cells == header.cells]):
        rows = Packed(row for row in rows if row.cells != header.cells)
        remarks.append(
            ngettext(
                "{row} repeats the header. It is left out, wherever it comes again ({n:,} row).",
                "{row} repeats the header. It is left out, wherever it comes again ({n:,} rows).",
                len(again),
                row=row_name(again[0].number, grid.name),
            )
        )
    names = column_names(header, rows)
    unheaded = [column for column in names if not header.at(column)]
    for column in unheaded[: limits.LIST_ITEMS]:
        first = next(row for row in rows if row.at(column))
        remarks.append(
            _(
                "{row} has a value in column {column}, which has no header. The column is kept as {name}.",
                row=row_name(first.number, grid.name),
                column=letters(column),
                name=quoted(names[column]),
            )
        )
    return Table(grid.name, header, names, rows), remarks


def _require_columns(tables: Sequence[Table], asked: Mapping[str, str]) -> None:
    for field, typed in asked.items():
        if typed and all(table.column(typed) is None for table in tables):
            why = _("There is no column {typed}. {headers}", typed=quoted(typed), headers=_headers(tables))
            raise Malformed(why, advice=f"Type one of them: --map {field}=COLUMN.")


def _differences(
    table: Table, chosen: Mapping[str, int], asked: Mapping[str, str], earlier: Mapping[str, str]
) -> list[Wording]:
    """`Sheet.mapping` has room for one header a field, so a sheet that departs from it says so."""
    sheet = quoted(table.name or "")
    lacking: list[Wording] = [
        _("Sheet {sheet} has no column {typed}.", sheet=sheet, typed=quoted(each))
        for each in asked.values()
        if each and table.column(each) is None
    ]
    return lacking + [
        _(
            "Sheet {sheet} takes `{field}` from {header}.",
            sheet=sheet,
            field=field,
            header=quoted(table.names[column]),
            earlier=quoted(earlier[field]),
        )
        for field, column in chosen.items()
        if earlier.get(field, table.names[column]) != table.names[column]
    ]


def _headers(tables: Sequence[Table]) -> Wording:
    said = []
    for table in tables[:10]:
        where = row_name(table.header.number, table.name)
        names = [quoted(name) for name in table.names.values()][: limits.LIST_ITEMS]
        said.append(_("{row} has the headers {headers}.", row=where, headers=names))
    return joined(said)
