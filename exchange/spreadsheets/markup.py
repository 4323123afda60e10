"""What a workbook says of its cells besides their values: formats, links, notes and merges.

It is read only after `workbook_limits` has measured the file.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from xml.parsers import expat

from exchange.files.zip_reader import open_zip
from exchange.spreadsheets.number_formats import BUILT_IN, changes, early_day, has_day
from exchange.spreadsheets.workbook_limits import cell_at

Cell = tuple[int, int]
"""A row's number, and a column's index."""
Attributes = Mapping[str, str]
_REPEATS = 500_000
"""Past this many cells that ODS saves as repeats of another, they keep their plain values."""
_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*[,;)]', re.IGNORECASE)


@dataclass
class Markup:
    formats: dict[Cell, str] = field(default_factory=dict)
    texts: dict[Cell, str] = field(default_factory=dict)
    """ODS saves how each number and date is shown. Of the others, the dates that calamine cannot read."""
    links: dict[Cell, str] = field(default_factory=dict)
    notes: dict[Cell, str] = field(default_factory=dict)
    merged: dict[Cell, int] = field(default_factory=dict)
    """The last row of the merged cell that starts here."""


def read_markup(saved: bytes) -> dict[str, Markup]:
    """Of each sheet of an XLSX or ODS file, by its name."""
    with open_zip(io.BytesIO(saved)) as package:
        if "content.xml" not in package.namelist():
            return _xlsx(package)
        reader = _Ods()
        _walk(package, "content.xml", reader.open, reader.close, reader.words)
        return reader.sheets


def _walk(
    package: zipfile.ZipFile,
    part: str,
    opened: Callable[[str, Attributes], None],
    closed: Callable[[str], None] | None = None,
    words: Callable[[str], None] | None = None,
) -> None:
    if name := next((each for each in package.namelist() if each.lower() == part.lower()), None):
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.EntityDeclHandler = _refuse_entities
        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = opened, closed, words
        with package.open(name) as stream:
            while piece := stream.read(1 << 20):
                parser.Parse(piece)


def _refuse_entities(*_unused: object) -> None:
    raise expat.ExpatError


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _elements(package: zipfile.ZipFile, part: str, *names: str) -> list[tuple[str, Attributes]]:
    found: list[tuple[str, Attributes]] = []

    def opened(name: str, attributes: Attributes) -> None:
        if _local(name) in names:
            found.append((_local(name), {_local(each): value for each, value in attributes.items()}))

    _walk(package, part, opened)
    return found


def _relations(package: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """By id, the kind of each thing that a part refers to, and its address."""
    folder, name = posixpath.split(part)
    found = {}
    for _name, each in _elements(package, f"{folder}/_rels/{name}.rels", "Relationship"):
        kind, target = posixpath.basename(each.get("Type", "")), each.get("Target", "")
        inside = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
        found[each.get("Id", "")] = kind, target if kind == "hyperlink" else inside
    return found


def _xlsx(package: zipfile.ZipFile) -> dict[str, Markup]:
    book = next(name for name in package.namelist() if name.lower().endswith("workbook.xml"))
    parts, formats = _relations(package, book), _formats(package, f"{posixpath.dirname(book)}/styles.xml")
    about = dict(pair for _name, each in _elements(package, book, "fileVersion", "workbookPr") for pair in each.items())
    early = partial(early_day, program=about.get("appName", ""), from_1904=about.get("date1904") in {"1", "true"})
    read: dict[str, Markup] = {}
    sheets = {}
    for _name, sheet in _elements(package, book, "sheet"):
        part = parts.get(sheet.get("id", ""), ("", ""))[1]
        if part not in read:
            relations = _relations(package, part)
            reader = _Worksheet(formats, relations, early)
            for each in (part, *{target for kind, target in relations.values() if kind == "comments"}):
                _walk(package, each, reader.open, None, reader.words)
            read[part] = reader.markup
        sheets[sheet.get("name", "")] = read[part]
    return sheets


def _formats(package: zipfile.ZipFile, part: str) -> dict[str, str]:
    """By a style's number: those of dates, and others that change how a value reads."""
    codes = {str(number): code for number, code in BUILT_IN.items()}
    styles: list[str] = []
    section = ""
    for name, each in _elements(package, part, "numFmts", "numFmt", "cellStyleXfs", "cellXfs", "xf", "dxfs"):
        if name == "numFmt" and section == "numFmts":
            codes[each.get("numFmtId", "")] = each.get("formatCode", "")
        elif name == "xf" and section == "cellXfs":
            styles.append(codes.get(each.get("numFmtId", ""), ""))
        elif name not in {"numFmt", "xf"}:
            section = name
    return {str(number): code for number, code in enumerate(styles) if changes(code) or has_day(code)}


class _Worksheet:
    """Follows a sheet of an XLSX file, and then its notes."""

    def __init__(
        self,
        formats: Mapping[str, str],
        relations: Mapping[str, tuple[str, str]],
        early: Callable[[float, str], str | None],
    ) -> None:
        self.markup, self._formats, self._relations = Markup(), formats, relations
        self._early = early
        self._row = self._column = 0
        self._inside = ""
        self._format: str | None = None
        self._noted: Cell | None = None

    def open(self, name: str, attributes: Attributes) -> None:
        self._inside = name = _local(name)
        if name == "c":
            self._row, self._column = cell_at(attributes.get("r", "")) or (self._row, self._column + 1)
            is_text = attributes.get("t", "n") not in {"n", "d"}
            self._format = None if is_text else self._formats.get(attributes.get("s", "0"))
        elif name == "v" and self._format and changes(self._format):
            self.markup.formats[self._row, self._column] = self._format
        elif name == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), -1
        elif name == "comment":
            self._noted = cell_at(attributes.get("ref", ""))
        elif name == "hyperlink" and (cell := cell_at(attributes.get("ref", "").partition(":")[0])):
            relation = next((value for each, value in attributes.items() if _local(each) == "id"), "")
            if relation in self._relations:
                place = attributes.get("location")
                self.markup.links[cell] = self._relations[relation][1] + (f"#{place}" if place else "")

    def words(self, words: str) -> None:
        if self._inside == "t" and self._noted:
            self.markup.notes[self._noted] = self.markup.notes.get(self._noted, "") + words
        elif self._inside == "v" and self._format and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", words):
            if day := self._early(float(words), self._format):
                self.markup.texts[self._row, self._column] = day
        elif self._inside == "f" and (link := _LINK_FORMULA.search(words)):
            self.markup.links[self._row, self._column] = link[1]


class _Ods:
    def __init__(self) -> None:
        self.sheets: dict[str, Markup] = {}
        self._markup = Markup()
        self._row = self._rows = self._column = self._columns = 0
        self._repeats_left = _REPEATS
        self._text: list[str] = []
        self._note: list[str] = []
        self._in_note = self._in_paragraph = self._is_figure = False

    def open(self, name: str, attributes: Attributes) -> None:
        if name == "table:table":
            self._markup = self.sheets[attributes.get("table:name", "")] = Markup()
            self._row, self._rows = 0, 1
        elif name == "table:table-row":
            self._row += self._rows
            self._rows, self._column, self._columns = int(attributes.get("table:number-rows-repeated", 1)), 0, 0
        elif name in {"table:table-cell", "table:covered-table-cell"}:
            self._column += self._columns
            self._columns = int(attributes.get("table:number-columns-repeated", 1))
            self._text, self._note = [], []
            self._is_figure = attributes.get("office:value-type", "string") not in {"string", "boolean"}
            if (rows := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                self._markup.merged[self._row, self._column] = self._row + rows - 1
            if link := _LINK_FORMULA.search(attributes.get("table:formula", "")):
                self._markup.links[self._row, self._column] = link[1]
        elif name == "office:annotation":
            self._in_note = True
        elif name == "text:p":
            self._in_paragraph = True
        elif name in {"text:s", "text:tab", "text:line-break"}:
            self.words(" ")
        elif name == "text:a" and not (address := attributes.get("xlink:href", "#")).startswith("#"):
            cell, links = (self._row, self._column), self._markup.links
            links[cell] = f"{links[cell][:10_000]}\n{address}" if cell in links else address

    def words(self, words: str) -> None:
        if self._in_paragraph:
            (self._note if self._in_note else self._text).append(words)

    def close(self, name: str) -> None:
        if name == "text:p":
            self.words("\n")
            self._in_paragraph = False
        elif name == "office:annotation":
            self._in_note = False
            self._markup.notes[self._row, self._column] = "".join(self._note)
        elif name == "table:table-cell" and self._is_figure and (text := "".join(self._text).strip()):
            spans = range(self._row, self._row + self._rows), range(self._column, self._column + self._columns)
            if (repeats := self._rows * self._columns - 1) <= self._repeats_left:
                self._repeats_left -= repeats
                self._markup.texts |= dict.fromkeys(product(*spans), text)
