"""Measures a zipped workbook before it is opened.

Calamine lays out every cell up to the farthest, and copies each repeated text. This can say what is too large and why,
also on the systems where `unpacker.py` cannot limit its own memory.
"""

import io
import re
import zipfile
from collections.abc import Mapping
from functools import lru_cache
from typing import IO
from xml.parsers import expat

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.text.messages import _
from domain.text.wording import Wording
from exchange.files.zip_reader import open_zip
from exchange.spreadsheets.formats import locked, require_workbook
from exchange.spreadsheets.grids import letters

CELLS = 20_000_000
"""The most cells, full or empty, from each sheet's A1 to its farthest value."""
UNPACKED_BYTES = 1_000_000_000
_ANY_RATIO_BYTES = 20_000_000
_PARTS, _DEPTH, _TAG_BYTES = 10_000, 100, 1 << 22
_RATIO = 200
_REFERENCE = re.compile(r"\$?([A-Za-z]{1,7})\$?([0-9]{1,10})")


def too_wide(row: int, column: int) -> TooLarge:
    return TooLarge(
        _(
            "With values as far as row {row} and column {column}, the file spans more than {most:,} cells. Delete any "
            "stray cells far from the table, or split the file.",
            row=row,
            column=letters(column - 1),
            most=CELLS,
        )
    )


def survey(saved: bytes) -> list[Wording]:
    """Refuses what would not fit in memory. Warns of the cells that will read as empty though they are not."""
    with open_zip(io.BytesIO(saved)) as package:
        members = package.infolist()
        if len(members) > _PARTS:
            raise TooLarge(_("The file has more than {most:,} parts. Save it as CSV.", most=_PARTS))
        unpacked = sum(member.file_size for member in members)
        most = min(UNPACKED_BYTES, max(_ANY_RATIO_BYTES, _RATIO * len(saved)))
        if unpacked > most:
            raise TooLarge(
                _(
                    "The file unpacks to {unpacked:,} bytes; its limit is {most:,}. Save it as CSV.",
                    unpacked=unpacked,
                    most=most,
                )
            )
        names = set(package.namelist())
        require_workbook(names, _start(package, "mimetype") if "mimetype" in names else b"")
        if "META-INF/manifest.xml" in names and b"encryption-data" in _start(package, "META-INF/manifest.xml"):
            raise locked()
        measure = _Measure(elements=300_000 + 5 * len(saved))
        for member in sorted(members, key=lambda member: "sharedstrings" not in member.filename.lower()):
            with package.open(member) as part:
                measure.read(part)
    if not measure.unread:
        return []
    cell, count = measure.unread[0], len(measure.unread)
    found = _("Cell {cell} holds an error or a formula with no saved result.", cell=cell)
    if count > 1:
        found = _(
            "Cell {cell} holds an error or a formula with no saved result, and so do {others:,} more.",
            cell=cell,
            others=count - 1,
            all=count,
        )
    return [found.then(_("Such cells read as empty."))]


def _start(package: zipfile.ZipFile, name: str) -> bytes:
    with package.open(name) as part:
        return part.read(100_000)


@lru_cache(maxsize=1024)
def _column(name: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(name.upper())))


def cell_at(reference: str) -> tuple[int, int] | None:
    """The row's number and the column's index: `B3` is 3 and 1."""
    found = _REFERENCE.fullmatch(reference)
    return (int(found[2]), _column(found[1]) - 1) if found else None


def _times(attributes: Mapping[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))


class _Measure:
    """Follows XLSX's elements (`row`, `c`, `v`, `si`) and ODS's (`table:…`, `text:…`) without keeping them."""

    def __init__(self, elements: int) -> None:
        self.elements_left, self.depth = elements, 0
        self.unread: list[str] = []
        self.shared: list[int] = []
        self.cells = self.characters = 0
        self.row = self.column = self.height = self.width = 0
        self.rows = self.columns = 1
        self.kind = self.inside = self.text = ""
        self.formula = False

    def read(self, part: IO[bytes]) -> None:
        def refuse_entities(*_unused: object) -> None:
            raise Malformed(_("The file declares XML entities, which no spreadsheet program writes."))

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.CharacterDataHandler = self._words
        parser.EntityDeclHandler = refuse_entities
        start = part.read(65_536)
        # Pictures and printer settings are no concern of ours.
        if start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<") and not part.name.endswith((".vml", ".svg")):
            fed = 0
            while start:
                parser.Parse(start)
                # expat reads an unfinished tag again from its start with each further piece.
                if (fed := fed + len(start)) - parser.CurrentByteIndex > _TAG_BYTES:
                    raise TooLarge(
                        _("The file has an XML tag of more than {most:,} bytes. Save it as CSV.", most=_TAG_BYTES)
                    )
                start = part.read(1 << 20)
            parser.Parse(b"", True)

    def _open(self, name: str, attributes: dict[str, str]) -> None:
        self.elements_left, self.depth = self.elements_left - 1, self.depth + 1
        if self.depth > _DEPTH:
            raise TooLarge(
                _("The file's XML nests more than {most} deep, as no spreadsheet program writes it.", most=_DEPTH)
            )
        if self.elements_left < 0:
            raise TooLarge(_("The file unpacks to too many cells for its size. Save it as CSV."))
        self.inside = name = name.rpartition(":")[2]
        if name == "c":
            self.column += 1
            if found := _REFERENCE.fullmatch(attributes.get("r", "")):
                self.column, self.row = _column(found[1]), int(found[2])
            self.kind, self.formula = attributes.get("t", ""), False
        elif name in {"v", "is"}:
            self.text, self.formula = "", False
            self._reach()
        elif name == "f":
            self.formula = True
            self._reach()
        elif name == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif name == "si":
            self.shared.append(0)
            self.kind = "shared"
        elif name in {"sheetData", "table"}:
            self.cells += self.height * self.width
            self.row = self.column = self.height = self.width = 0
            self.rows = self.columns = 1
        elif name == "table-row":
            self.rows = _times(attributes, "table:number-rows-repeated")
            self.row, self.column = self.row + self.rows, 0
        elif name in {"table-cell", "covered-table-cell"}:
            self.columns = _times(attributes, "table:number-columns-repeated")
            self.column += self.columns
            if any(each.startswith("office:") or each == "table:formula" for each in attributes):
                self._reach()
                self._count(len(attributes.get("office:string-value", "")))
        elif name == "s":
            self._count(_times(attributes, "text:c"))

    def _close(self, name: str) -> None:
        name, self.inside, self.depth = name.rpartition(":")[2], "", self.depth - 1
        if name == "v" and self.kind == "s" and self.text.strip().isdecimal() and int(self.text) < len(self.shared):
            self._count(self.shared[int(self.text)])
        elif name == "v" and not self.text and self.kind != "str":
            self.formula = self.kind in {"", "n"}
        elif name == "c" and (self.formula or self.kind == "e"):
            self.unread.append(f"{letters(max(self.column - 1, 0))}{self.row}")
        elif name == "si":
            self.kind = ""
        elif name in {"table-cell", "covered-table-cell", "table-row"}:
            self.columns = 1
            self.rows = 1 if name == "table-row" else self.rows

    def _words(self, words: str) -> None:
        if self.kind == "shared":
            self.shared[-1] += len(words)
            return
        if self.inside == "v":
            self.text = (self.text + words)[:100]
        self._count(len(words))

    def _reach(self) -> None:
        if self.row > self.height or self.column > self.width:
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            if self.cells + self.height * self.width > CELLS:
                raise too_wide(self.height, self.width)

    def _count(self, characters: int) -> None:
        self.characters += characters * self.rows * self.columns
        if self.characters > limits.SHEET_BYTES:
            why = _(
                "By row {row} the file holds over {most:,} characters. Split it.", row=self.row, most=limits.SHEET_BYTES
            )
            raise TooLarge(why)
