"""CSV and its kin. The `csv` module either lets an open quote swallow rows, or refuses `"Al Gallo" osteria`."""

import codecs
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.text.messages import _
from domain.text.wording import Wording
from exchange.files.decoding import read_text
from exchange.spreadsheets.formats import SAVE_AS, not_a_spreadsheet
from exchange.spreadsheets.grids import HEADER_DEPTH, Grid, Row, filled, letters, trimmed
from exchange.spreadsheets.headers import find_header, likeness

COLUMNS = 16_384
_LONG = 10 * limits.TEXT_CHARACTERS
"""A longer cell is refused before it is copied. A shorter one may be padding, or in a row that is left out."""
_SEPARATORS = ";\t,|"
_NO_SEPARATOR = "\0"
_CONTROLS = re.compile("[\x01-\x08\x0e-\x1a\x1c]")
_OTHER_TEXTS = (
    (_("JSON"), r'\{\s*["}]|\[\s*(?:[\[{\]]|"[^"\n]*"\s*[,\]])'),
    (_("a word processor's document"), r"\{\\rtf"),
    (_("a web page or XML"), r"<(?:\?xml|!doctype|html|table|meta|head|body)"),
)


def read_delimited(saved: bytes, asked: Mapping[str, str], encoding: str | None) -> Grid:
    # Some programs put UTF-8's mark before a body in cp1252, where it would spoil the first header.
    text, guessed = read_text(saved.removeprefix(codecs.BOM_UTF8), encoding)
    text = _table_text(text)
    # Excel hides this line, so it has no row number.
    if stated := re.match(r'"?sep=([^\n"])"?[;,\t ]*(?:\n|\Z)', text, re.IGNORECASE):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = _separator(text, asked)
    warnings: list[Wording] = []
    return Grid(filled(_rows(text, separator, warnings)), warnings=warnings[:10], guessed_encoding=guessed)


def _table_text(text: str) -> str:
    text = text.rstrip("\x1a\0").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\0", 0, 4096) > 2 or _is_binary(text[:4096]):
        raise Malformed(_("The file is not a spreadsheet: it holds binary data.").then(SAVE_AS))
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Malformed(_("Line {line} holds binary data (a zero byte).", line=line).then(SAVE_AS))
    if fenced := re.fullmatch(r"\s*```[a-z]*(\n.*\n)```\s*", text, re.DOTALL):
        text = fenced[1]
    for kind, start in _OTHER_TEXTS:
        if re.match(start, text[:4096].lstrip(), re.IGNORECASE):
            raise not_a_spreadsheet(kind)
    return text


def _is_binary(start: str) -> bool:
    return len(_CONTROLS.findall(start)) > max(2, len(start) // 50)


def _separator(text: str, asked: Mapping[str, str]) -> str:
    """The one that gives the best header. Under a header of one cell, a comma is only a comma."""

    def merit(separator: str) -> tuple[int, int]:
        top: list[Row] = []
        with suppress(Malformed):
            for row in islice((row for row in _rows(text, separator, []) if any(row.cells)), HEADER_DEPTH):
                top.append(row)
        if not top:
            return 0, 0
        header = top[find_header(top, asked)]
        return likeness(header, asked).known, len(header.cells)

    merits = {separator: merit(separator) for separator in _SEPARATORS if separator in text}
    best = max(merits, key=merits.__getitem__, default=_NO_SEPARATOR)
    return _NO_SEPARATOR if best in merits and merits[best][1] == 1 else best


def _rows(text: str, separator: str, warnings: list[Wording]) -> Iterator[Row]:
    mark = re.escape(separator)
    spaces = "" if separator == " " else "[ \xa0]*+" if separator == "\t" else "[ \xa0\t]*+"
    cell = re.compile(rf'(?:{spaces}"((?:[^"]++|"")*+)"{spaces}|([^{mark}\n]*+))({mark}|\n|\Z)')
    position = number = 0
    while position < len(text):
        number += 1
        start, end = position, text.find("\n", position)
        end = end if end >= 0 else len(text)
        if end - start <= _LONG and '"' not in (line := text[start:end]):
            position += len(line) + 1
            if line.count(separator) >= COLUMNS:
                raise _too_many_columns(number)
            yield Row(number, [each and trimmed(each) for each in line.split(separator)])
            continue
        cells: list[str] = []
        for found in cell.finditer(text, position):
            if (count := found.start(3) - found.start()) > _LONG:
                raise _too_long(number, len(cells), count)
            inside, bare, after = found.groups()
            if inside is None and bare.lstrip().startswith('"') and bare.count('"') % 2:
                raise Malformed(
                    _(
                        "Row {number} opens a quote in column {column} that is not closed at the cell's end. Close "
                        'it or remove it. Inside quotes, a quote is written twice: "".',
                        number=number,
                        column=letters(len(cells)),
                    )
                )
            cells.append(trimmed(bare if inside is None else inside.replace('""', '"')))
            position = found.end()
            if after != separator:
                break
            if len(cells) >= COLUMNS:
                raise _too_many_columns(number)
        if position > end + 1 and _looks_like_rows(text[start:position], separator, len(cells)):
            warnings.append(
                _("Row {number} has a cell of several lines that look like rows. Check its quotes.", number=number)
            )
        yield Row(number, cells)


def _too_many_columns(number: int) -> TooLarge:
    return TooLarge(_("Row {number} has more than {most:,} columns, which is the limit.", number=number, most=COLUMNS))


def _too_long(number: int, column: int, count: int) -> TooLarge:
    return TooLarge(
        _(
            "Row {number} has {count:,} characters in column {column}; the limit is {most:,}.",
            number=number,
            count=count,
            column=letters(column),
            most=limits.TEXT_CHARACTERS,
        )
    )


def _looks_like_rows(record: str, separator: str, width: int) -> bool:
    """Two stray quotes make a well-formed cell of everything between them."""
    counts = {line.count(separator) for line in record.split("\n") if line}
    return len(counts) == 1 and counts.pop() >= max(width - 1, 1)
