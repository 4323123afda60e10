"""From a file's bytes to a `Sheet`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.register.sheet_imports import Sheet, SheetRow, content_digest
from domain.text.messages import _, joined, ngettext
from domain.text.names import fold
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import T
from exchange.files.decoding import encoding_named
from exchange.spreadsheets import own_tables
from exchange.spreadsheets.closed_rows import closed_rows
from exchange.spreadsheets.columns import Table, asked_by_sheet, asked_for, choose_columns, position_columns
from exchange.spreadsheets.compressed_list import Packed
from exchange.spreadsheets.delimited import read_delimited
from exchange.spreadsheets.entries import entries, extra_columns
from exchange.spreadsheets.first_reading import Reading, released_digest
from exchange.spreadsheets.formats import is_workbook
from exchange.spreadsheets.grids import HEADER_DEPTH, Grid, letters, row_name, rows_named, too_many_rows
from exchange.spreadsheets.headers import column_names, find_header
from exchange.spreadsheets.placeholders import without_placeholders
from exchange.spreadsheets.totals import footers, totals
from exchange.spreadsheets.untitled import Untitled, without_untitled
from exchange.spreadsheets.workbooks import read_workbook

_OPEN = ("public", "researchers")
_BY_OPTION = _("To let it open them too, name it: --map level=COLUMN.")
_GUESSED: Mapping[str, int] = {}
_PLAINLY: list[dict[str, str]] = [{}, {"level": "level"}]
"""With any other mapping, Custode's own table is read like anybody's."""


def read_sheet(
    saved: bytes,
    mapping: Mapping[str, str],
    to_open: Wording = _BY_OPTION,
    *,
    encoding: str | None = None,
    header_rows: Mapping[str, int] = _GUESSED,
    skip_untitled: bool = False,
) -> Sheet:
    """Reads the whole file or refuses it. Whatever is not in the rows is named in the warnings.

    `mapping` gives a field's column by its header. An empty header leaves the field unfilled. `SHEET:FIELD`
    holds for one sheet. `header_rows` has the number of a sheet's header by its name, and under "" that of any other.
    `to_open` tells the reader how to let a column of levels open entries.
    """
    asked = asked_for(mapping)
    grids = _grids(saved, asked, encoding)
    by_sheet = _by_name(asked_by_sheet(mapping), grids)
    own = next(filter(None, map(own_tables.from_header, grids)), None) if asked in _PLAINLY and not by_sheet else None
    if own:
        sheet = _exported(own, grids, from_csv=not is_workbook(saved))
        if "level" not in asked:
            warnings = list(sheet.warnings)
            sheet = sheet._replace(rows=_only_closing(sheet.rows, "level", to_open, warnings), warnings=warnings)
    else:
        sheet = _any_tables(grids, asked, by_sheet, _by_name(header_rows, grids), to_open, skip_untitled=skip_untitled)
    if not sheet.rows:
        raise Malformed(_("The file has a header, but no rows under it."))
    return without_placeholders(sheet)._replace(guessed_encoding=grids[0].guessed_encoding)


def _only_closing(
    rows: Sequence[SheetRow], header: str, to_open: Wording, warnings: list[Wording]
) -> Sequence[SheetRow]:
    """In a list of places, a column that says “accesso: pubblico” is about their doors."""
    if not any(row.level in _OPEN for row in rows):
        return rows
    warning = _(
        "The column {header} would show entries outside the association, so it only closes them.", header=quoted(header)
    ).then(to_open)
    warnings += [warning] * (warning not in warnings)
    return Packed(row._replace(level=None) if row.level in _OPEN else row for row in rows)


def _by_name(given: Mapping[str, T], grids: Sequence[Grid]) -> dict[str, T]:
    """Under the sheets' names as the file spells them."""
    names = [grid.name for grid in grids if grid.name]
    found = {}
    for typed, value in given.items():
        name = typed if typed in ("", *names) else next((each for each in names if fold(each) == fold(typed)), None)
        if name is None and not names:
            raise Malformed(_("The file has only one sheet: leave out the name {typed}.", typed=quoted(typed)))
        if name is None:
            sheets = [*map(quoted, names)]
            raise Malformed(
                _("There is no sheet {typed}. The sheets are {sheets}.", typed=quoted(typed), sheets=sheets)
            )
        found[name] = value
    return found


def _exported(own: Grid, grids: Sequence[Grid], *, from_csv: bool) -> Sheet:
    """Custode's own table of entries. The workbook's other sheets hold no entries, whatever their headers."""
    header, warnings = own.rows[0], list(own.warnings)
    table = Table(own.name, header, column_names(header, own.rows[1:]), own.rows[1:])
    closed = closed_rows(table._replace(names=own_tables.added_columns(table)), {}, warnings)
    read = partial(own_tables.exported_entries, others=grids, from_csv=from_csv)
    rows = Packed(row._replace(level="archivists") if row.number in closed else row for row in read(table))
    mapping = {field: column for field, column in own_tables.FIELDS.items() if column in header.cells}
    extra, released = list(dict.fromkeys(name for row in rows for name in row.fields.extra)), None
    # The first release dropped a column with no header, and all but the last of those with the same one.
    if (then := {column: cell for column, cell in enumerate(header.cells) if cell}) != table.names:
        with suppress(Malformed):
            released = content_digest(Sheet(Packed(read(table._replace(names=then))), {}, ()))
    return Sheet(rows, mapping, extra, warnings, released_digest=released)


def _any_tables(
    grids: Sequence[Grid],
    for_all: Mapping[str, str],
    by_sheet: Mapping[str, Mapping[str, str]],
    header_rows: Mapping[str, int],
    to_open: Wording,
    *,
    skip_untitled: bool,
) -> Sheet:
    warnings = [warning for grid in grids for warning in grid.warnings]
    asked_of = {grid.name: {**for_all, **by_sheet.get(grid.name or "", {})} for grid in grids}
    remarked = [_table(grid, asked_of[grid.name], header_rows) for grid in grids if grid.rows]
    tables = [table for table, _remarks in remarked]
    if not tables:
        raise Malformed(_("The file is empty. It needs a header row, and under it a row for each entry."))
    _require_columns(tables, for_all)
    read: list[Sequence[SheetRow]] = []
    mapped: dict[str, str] = {}
    extra: list[str] = []
    untitled: list[Wording] = []
    readings: list[Reading] = []
    for whole, remarks in remarked:
        asked = asked_of[whole.name]
        _require_columns([whole], by_sheet.get(whole.name or "", {}))
        chosen = choose_columns(whole, asked, remarks)
        if "title" not in chosen:
            warnings.append(
                _("Sheet {sheet} is left out: none of its headers gives a title.", sheet=quoted(whole.name or ""))
            )
            continue
        table, missing = without_untitled(whole, chosen["title"])
        if missing:
            untitled.append(missing)
            remarks.append(joined([missing, _("Rows with no title are left out.")]))
        if len(table.rows) > (room := limits.SHEET_ROWS - sum(map(len, read))):
            raise too_many_rows(table.rows[room].number, table.name)
        closed = () if asked.get("level") == "" else closed_rows(table, chosen, remarks)
        rows: Sequence[SheetRow] = Packed(entries(table, chosen, closed))
        extra += extra_columns(table, chosen).values()
        if position_columns(chosen) or any(row.marks for row in table.rows):
            extra += {name: None for row in rows for name in row.fields.extra}
        warnings += remarks + _differences(table, chosen, asked, mapped)
        if "level" in chosen and "level" not in asked:
            rows = _only_closing(rows, table.names[chosen["level"]], to_open, warnings)
        read.append(rows)
        readings.append((table, chosen))
        for field, column in chosen.items():
            mapped.setdefault(field, table.names[column])
    if not mapped:
        why = _("No column gives a title. {headers}", headers=_headers(tables))
        each = ', or for one sheet --map "SHEET:title=COLUMN"' * (len(tables) > 1)
        advice = f"Say which is the title: --map title=COLUMN{each}."
        raise Malformed(why, advice=advice)
    if untitled and not (skip_untitled and any(read)):
        raise Malformed(joined(untitled)) if skip_untitled else Untitled(untitled)
    # The first release had one mapping for all sheets.
    choices = {pair for asked in asked_of.values() for pair in asked.items()}
    released = released_digest(grids, dict(choices), readings) if len(dict(choices)) == len(choices) else None
    rows = read[0] if len(read) == 1 else Packed(chain(*read))
    return Sheet(rows, mapped, list(dict.fromkeys(extra)), warnings, released_digest=released)


class Column(NamedTuple):
    header: str
    samples: list[str]
    field: str | None
    """The one that it fills unless somebody chooses otherwise."""


class Outline(NamedTuple):
    """One sheet, as a preview offers it."""

    name: str | None
    header_row: int
    top: list[tuple[int, str]]
    """The number and the first words of each row that may be chosen as the header."""
    columns: list[Column]


def read_outlines(saved: bytes, encoding: str | None = None, header_rows: Sequence[int] = ()) -> list[Outline]:
    """What there is to choose from, also in a file that `read_sheet` refuses for want of a mapping.

    `header_rows` go with the sheets in their order. Custode's own table of entries leaves nothing to choose.
    """
    grids, outlines = [grid for grid in _grids(saved, {}, encoding) if grid.rows], []
    if any(map(own_tables.from_header, grids)):
        return []
    chosen = {grid.name or "": number for grid, number in zip(grids, header_rows, strict=False)}
    for grid in grids:
        table, fields = _table(grid, {}, chosen)[0], {}
        with suppress(Malformed):
            fields = {column: field for field, column in choose_columns(table, {}, []).items()}
        columns = [
            Column(header, list(islice(filter(None, (row.at(at) for row in table.rows[:100])), 2)), fields.get(at))
            for at, header in table.names.items()
        ]
        top = [(row.number, " · ".join(filter(None, row.cells))[:200]) for row in grid.rows[:HEADER_DEPTH]]
        outlines.append(Outline(grid.name, table.header.number, top, columns))
    return outlines


def read_columns(saved: bytes, encoding: str | None = None) -> list[Column]:
    return [column for outline in read_outlines(saved, encoding) for column in outline.columns]


def _grids(saved: bytes, asked: Mapping[str, str], encoding: str | None) -> Sequence[Grid]:
    if len(saved) > limits.SHEET_BYTES:
        raise TooLarge(_("The file has more than the limit of {most:,} bytes. Split it.", most=limits.SHEET_BYTES))
    # A workbook says its own encoding, but a name that is wrong is refused for it too.
    encoding = encoding and encoding_named(encoding)
    return read_workbook(saved) if is_workbook(saved) else [read_delimited(saved, asked, encoding)]


def _table(grid: Grid, asked: Mapping[str, str], header_rows: Mapping[str, int]) -> tuple[Table, list[Wording]]:
    """The table, and the warnings that are due if it is read."""
    number = header_rows.get(grid.name or "", header_rows.get(""))
    if number is None:
        at = find_header(grid.rows, asked)
    elif (at := next((at for at, row in enumerate(grid.rows) if row.number == number), -1)) < 0:
        raise Malformed(_("{row} is empty, so it cannot hold the headers.", row=row_name(number, grid.name)))
    header = grid.rows[at]
    remarks: list[Wording] = [
        _(
            "{row} is above the header, and is left out: {value}.",
            row=row_name(row.number, grid.name),
            value=quoted(" ".join(filter(None, row.cells))),
        )
        for row in grid.rows[: min(at, HEADER_DEPTH)]
    ]
    if at > HEADER_DEPTH:
        remarks.append(_("The rows above row {number}, the header, are left out.", number=header.number))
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
    if below := footers(rows):
        rows = rows[: -len(below)]
        remarks += [
            _(
                "{row} is a remark under the table, and is left out: {value}.",
                row=row_name(row.number, grid.name),
                value=quoted(max(row.cells)),
            )
            for row in below
        ]
    if sums := set(totals(rows)):
        rows = Packed(row for row in rows if row.number not in sums)
        remarks.append(
            _("{rows}: a row of totals is no entry, and is left out.", rows=rows_named(sorted(sums), grid.name))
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
