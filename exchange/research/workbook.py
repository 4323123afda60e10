"""The tables as one XLSX workbook, in which every text is a text."""

import re
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date
from itertools import chain
from pathlib import Path

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from domain.errors import TooLarge
from domain.register.entry_fields import TEXT_FIELDS
from domain.text.messages import _
from exchange.files.escaping import printable
from exchange.files.zip_writer import chunks_of
from exchange.research.columns import LISTS, TABLES, Table
from exchange.research.rows import Cell, Row, last_rows, rows_of
from exchange.research.statement import Material, Statement
from exchange.spreadsheets.own_tables import CONTINUED, GOES_ON
from projections.views.citations import shortened

MOST_ROWS = 1_048_576
_LONGEST_CELL = 32_767
"""In UTF-16 units, of which a character takes up to two."""
_PIECE = re.compile(r".{0,15999}\S|.{1,16000}", re.DOTALL)
"""Readers trim a cell's spaces, so a piece ends in none, and the next one starts with a mark."""
_OVERFLOW = "A text too long for one cell goes on in the sheet `continued`, after a “…”."
_WRAPPED = {
    "text": 70,
    "biography": 70,
    "told": 70,
    "prompt_it": 40,
    "prompt_en": 40,
    "title": 36,
    "meaning": 90,
    "value": 110,
}
_WRAPPED |= {"left": 60, "right": 60}
_MOST_LINES = 12
_WIDE = {*TEXT_FIELDS, "tags", "domains"} - {"coordinates", "licence"}
_WIDE |= {"player", "speaker", "speakers", "keepers", "authors", "name", "game_name", "element", "world"}
_WIDE |= {"keyword", "drawn", "prompt_key", "column", "field"}


def workbook(material: Material, folder: Path) -> Generator[bytes]:
    """Its library keeps each sheet in a named file, so it needs a work `folder`."""
    statement = material.statement
    rows = chain.from_iterable(rows_of(part, statement) for part in material.corpus)
    yield from _written(statement, statement.summary(), TABLES, chain(rows, last_rows(material)), folder)


def one_table(statement: Statement, table: Table, rows: Iterable[Row], folder: Path) -> Generator[bytes]:
    """The workbook opens on it."""
    return _written(statement, statement.stated(), [table], rows, folder)


def _written(
    statement: Statement, summary: str, tables: Sequence[Table], rows: Iterable[Row], folder: Path
) -> Generator[bytes]:
    path = folder / "tables.xlsx"
    book = _Book(path, statement, tables)
    try:
        book.describe(statement, summary)
        for table, cells in rows:
            book.add(table.name, [printable(cell) if isinstance(cell, str) else cell for cell in cells])
        book.close()
    finally:
        book.let_go()
    with path.open("rb") as file:
        yield from chunks_of(file)


def _lines(column: str, cell: Cell) -> int:
    if not isinstance(cell, str) or column not in _WRAPPED:
        return 1
    return sum(len(line) // _WRAPPED[column] + 1 for line in cell.split("\n"))


class _Book:
    def __init__(self, path: Path, statement: Statement, tables: Sequence[Table]) -> None:
        self._tables = tables
        self._book = book = Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
        self._header = book.add_format({"bold": True, "bg_color": "#EFE6D5", "bottom": 1})
        # The prefix keeps a text from running even once somebody edits its cell.
        self._text = book.add_format({"valign": "top", "quote_prefix": True})
        self._wrapped = book.add_format({"valign": "top", "quote_prefix": True, "text_wrap": True})
        self._leading = book.add_format({"valign": "top", "quote_prefix": True, "text_wrap": True, "align": "right"})
        centred = {"valign": "top", "align": "center"}
        self._plain = book.add_format(centred)
        self._flag = book.add_format(centred | {"num_format": '"TRUE";"TRUE";"FALSE"'})
        self._date = book.add_format(centred | {"num_format": "yyyy-mm-dd"})
        self._headers: dict[str, Sequence[str]] = {}
        self._rows: dict[str, int] = {}
        about = {"title": statement.title, "author": statement.archive.title, "comments": statement.stated()}
        created = statement.made_at.astimezone(UTC)
        book.set_properties(
            {key: printable(shortened(text, 250)) for key, text in about.items()} | {"created": created}
        )
        self._sheet("about", ("field", "value"))
        for table in self._tables:
            self._sheet(table.name, [column.name for column in table.columns])
        self._sheet("columns", ("table", "column", "type", "meaning"))
        if len(tables) == 1:
            book.get_worksheet_by_name(tables[0].name).activate()

    def describe(self, statement: Statement, summary: str) -> None:
        about = {
            "export": statement.title,
            "introduction": statement.introduction,
            "archive": statement.archive.title,
            "level": statement.level,
            "date": statement.made_at.isoformat(),
            "search": statement.search,
            "summary": summary,
            "method": statement.say("method_text"),
            "terms": "\n".join(statement.terms()),
            "cells": f"The sheet `columns` explains every column. {LISTS} {_OVERFLOW}",
            "id": statement.id,
        }
        for field, value in about.items():
            if value:
                self.add("about", [field, printable(value)])
        for table in self._tables:
            self.add("columns", [table.name, None, None, table.description])
            for column in table.columns:
                self.add("columns", [table.name, column.name, column.type, column.description])

    def _sheet(self, name: str, header: Sequence[str]) -> None:
        sheet = self._book.add_worksheet(name)
        self._headers[name], self._rows[name] = header, 1
        sheet.freeze_panes(1, 0)
        for at, column in enumerate(header):
            sheet.set_column(at, at, _WRAPPED.get(column) or (24 if column in _WIDE else max(12, len(column) + 4)))
            sheet.write_string(0, at, column, self._header)

    def add(self, name: str, cells: Sequence[Cell]) -> None:
        sheet, row = self._book.get_worksheet_by_name(name), self._rows[name]
        if row == MOST_ROWS:
            raise TooLarge(
                _(
                    "The table `{name}` has more rows than a sheet holds ({most:,}). Export `csv`.",
                    name=name,
                    most=MOST_ROWS,
                )
            )
        self._rows[name] += 1
        # LibreOffice does not fit a row to its wrapped texts on opening.
        if (lines := max(map(_lines, self._headers[name], cells))) > 1:
            sheet.set_row(row, 15 * min(lines, _MOST_LINES))
        for at, (column, cell) in enumerate(zip(self._headers[name], cells, strict=True)):
            if isinstance(cell, bool):
                sheet.write_boolean(row, at, cell, self._flag)
            elif isinstance(cell, int):
                sheet.write_number(row, at, cell, self._plain)
            # Excel has no day before 1900, and miscounts that year's first two months.
            elif isinstance(cell, date) and cell.year > 1900:
                sheet.write_datetime(row, at, cell, self._date)
            elif cell:
                text = self._fitted(str(cell), name, cells[0], column)
                style = self._leading if column == "left" else self._wrapped if column in _WRAPPED else self._text
                if text.startswith("<r>") and text.endswith("</r>"):
                    # The library would take this for its own markup.
                    sheet.write_rich_string(row, at, text[:1], self._plain, text[1:], style)
                else:
                    sheet.write_string(row, at, text, style)

    def _fitted(self, text: str, name: str, row: Cell, column: str) -> str:
        if len(text) * 2 <= _LONGEST_CELL or len(text.encode("utf-16-le")) // 2 <= _LONGEST_CELL:
            return text
        if "continued" not in self._headers:
            self._sheet("continued", CONTINUED)
        first, *rest = _PIECE.findall(text)
        for part, piece in enumerate(rest, start=2):
            self.add("continued", [name, row, column, part, GOES_ON + piece])
        return str(first)

    def let_go(self) -> None:
        """Windows deletes no file that is open."""
        self._book.fileclosed = True
        for sheet in self._book.worksheets():
            with suppress(OSError):
                sheet.row_data_fh.close()

    def close(self) -> None:
        for name, header in self._headers.items():
            if name != "about":
                self._book.get_worksheet_by_name(name).autofilter(0, 0, self._rows[name] - 1, len(header) - 1)
        try:
            self._book.close()
        except FileCreateError as error:
            raise error.args[0] from None
