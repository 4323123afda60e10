"""A table of texts, whatever format it came in."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from domain import limits
from domain.errors import TooLarge
from domain.text.messages import _
from domain.text.names import tidy
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.spreadsheets.compressed_list import Packed

HEADER_DEPTH = 50
"""The header is among this many rows, not counting empty ones."""
LAST_ROW = 1_048_576
"""A spreadsheet program's. It may save empty rows as far as that."""


class Marks(NamedTuple):
    """What a workbook's row has besides the texts that it shows, by column."""

    plain: dict[int, str]
    """The values that their formats show otherwise."""
    links: dict[int, str]
    notes: dict[int, str]
    filled_down: list[int]


class Row(NamedTuple):
    number: int
    cells: Sequence[str]
    marks: Marks | None = None

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    rows: Sequence[Row]
    """Only those that hold something."""
    name: str | None = None
    """Given only where there are several sheets to tell apart."""
    warnings: Sequence[Wording] = ()
    guessed_encoding: str | None = None


def row_name(number: int, sheet: str | None = None) -> Wording:
    if sheet:
        return _("Row {number} of sheet {sheet}", number=number, sheet=quoted(sheet))
    return _("Row {number}", number=number)


def rows_named(numbers: Sequence[int], sheet: str | None = None) -> Wording:
    """All of them, with each long run as its first and last."""
    if len(numbers) == 1:
        return row_name(numbers[0], sheet)
    named: list[str] = []
    for _offset, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _place, number in pairs]
        named += [f"{run[0]}–{run[-1]}"] if len(run) > 10 else run
    if sheet:
        return _("Rows {numbers} of sheet {sheet}", numbers=named, sheet=quoted(sheet))
    return _("Rows {numbers}", numbers=named)


def letters(column: int) -> str:
    """A spreadsheet program's name for a column: 0 is A, and 26 is AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def trimmed(cell: str) -> str:
    cell = cell.strip()
    return cell if cell[:1].isalnum() or tidy(cell) else ""


def too_many_rows(number: int, sheet: str | None) -> TooLarge:
    row, most = row_name(number, sheet), limits.SHEET_ROWS
    return TooLarge(_("{row} is past the limit of {most:,} rows. Split the file.", row=row, most=most))


def filled(rows: Iterable[Row], sheet: str | None = None) -> Sequence[Row]:
    def kept() -> Iterator[Row]:
        count = 0
        for row in rows:
            count += (holds := any(row.cells))
            if row.number > LAST_ROW or count > limits.SHEET_ROWS + HEADER_DEPTH:
                raise too_many_rows(row.number, sheet)
            if holds:
                yield row

    return Packed(kept())
