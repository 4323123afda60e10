"""A workbook's rows as a spreadsheet program shows them."""

import re
from collections.abc import Iterable, Iterator

from domain import limits
from domain.errors import TooLarge
from domain.text.messages import _, ngettext
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.spreadsheets import number_formats
from exchange.spreadsheets.grids import Marks, Row, letters, row_name, trimmed
from exchange.spreadsheets.markup import Markup

_NAMED = 20


def as_shown(rows: Iterable[Row], markup: Markup) -> Iterator[Row]:
    """A merged cell is filled down through the rows that hold something of their own."""
    marked = {row for each in vars(markup).values() for row, _column in each}
    notes: dict[int, dict[int, str]] = {}
    for (number, column), note in sorted(markup.notes.items()):
        if words := trimmed(note):
            notes.setdefault(number, {})[column] = words
    merged: dict[int, tuple[int, str]] = {}
    copied = 0
    for row in rows:
        merged = {column: each for column, each in merged.items() if each[0] >= row.number}
        if not any(row.cells) or (row.number not in marked and not merged):
            yield row
            continue
        cells, marks = list(row.cells), Marks({}, {}, notes.get(row.number, {}), [])
        for column, plain in enumerate(row.cells):
            at = row.number, column
            if plain and at in markup.texts and not _says_the_same(markup.texts[at], plain):
                cells[column] = markup.texts[at]
            elif plain and at in markup.formats:
                cells[column] = number_formats.shown(plain, markup.formats[at])
            if cells[column] != plain:
                marks.plain[column] = plain
            if (link := trimmed(markup.links.get(at, ""))) and link.removeprefix("mailto:") != plain:
                marks.links[column] = link
            if plain and at in markup.merged:
                merged[column] = markup.merged[at], cells[column]
            elif not plain and column in merged:
                cells[column] = merged[column][1]
                marks.filled_down.append(column)
                copied += len(cells[column])
        if copied > limits.SHEET_BYTES:
            most = limits.SHEET_BYTES
            raise TooLarge(
                _("By row {row} the file holds over {most:,} characters. Split it.", row=row.number, most=most)
            )
        yield Row(row.number, cells, marks)


def _says_the_same(text: str, plain: str) -> bool:
    """A whole date is left in ISO form, and a decimal comma a point, as in the other formats."""
    if re.match("[0-9]{4}-[0-9]{2}-", plain):
        if re.match("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
            return text[:10] == plain[:10]
        day = re.sub("[0-9]+:[0-9:]+", "", text)
        return len(re.findall("[0-9]+", day)) >= 2 and len(re.findall(r"[0-9]+|[^\W\d]+", day)) >= 3
    return text.replace(",", ".") == plain or text.startswith("##")


def note_warnings(markup: Markup, sheet: str | None) -> list[Wording]:
    """A note may ask for care, so it is shown before the import, wherever it stands."""
    notes = sorted((cell, words) for cell, note in markup.notes.items() if (words := trimmed(note)))
    warnings: list[Wording] = [
        _(
            "{row} has a note in column {column}: {note}.",
            row=row_name(row, sheet),
            column=letters(column),
            note=quoted(note),
        )
        for (row, column), note in notes[:_NAMED]
    ]
    if (more := len(notes) - _NAMED) > 0:
        warnings.append(ngettext("{n:,} more cell has a note.", "{n:,} more cells have notes.", more))
    return warnings
