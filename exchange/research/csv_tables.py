"""The tables as CSV files that an Italian Excel opens by a double click, in a Frictionless data package."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import islice
from operator import itemgetter
from pathlib import Path

from domain.privacy.consent import licence_address
from exchange.files.escaping import printable
from exchange.files.zip_writer import Member, Spool
from exchange.research.columns import TABLES, Table
from exchange.research.rows import Cell, Row, last_rows, rows_of
from exchange.research.statement import Material, Statement
from exchange.spreadsheets.own_tables import guarded

PACKAGE = "datapackage.json"


class CsvLines:
    """Writes rows as the `csv` module would, but several times as fast, with the columns that the layout has."""

    def __init__(self, statement: Statement) -> None:
        self.tables = statement.layout.tables(statement.phrases)
        given = {table.name: [each.name for each in table.columns] for table in TABLES}
        self._columns = {
            table.name: itemgetter(*(given[table.name].index(each.name) for each in table.columns))
            for table in self.tables
        }

    def of(self, rows: Iterable[Row]) -> dict[str, bytes]:
        """By table."""
        lines = defaultdict[str, list[str]](list)
        for table, cells in rows:
            if columns := self._columns.get(table.name):
                lines[table.name].append(csv_line(columns(cells)))
        return {name: "".join(own).encode() for name, own in lines.items()}


def csv_line(cells: Sequence[Cell]) -> str:
    plain = [
        (cell if cell[:1].isalnum() and ";" not in cell and '"' not in cell else _written(cell))
        if type(cell) is str
        else ("" if cell is None else _written(cell))
        for cell in cells
    ]
    line = ";".join(plain)
    return (line if line.isprintable() else ";".join(map(_written, cells))) + "\r\n"


def _written(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else "true" if cell is True else "false" if cell is False else str(cell)
    text = cell and guarded(printable(cell))
    return '"' + text.replace('"', '""') + '"' if ";" in text or '"' in text or "\n" in text else text


class CsvTables:
    def __init__(self, statement: Statement, resources: ExitStack) -> None:
        self._lines = CsvLines(statement)
        self.tables = self._lines.tables
        self._spools = {table.name: Spool(resources) for table in self.tables}
        self.append({table.name: csv_line([each.name for each in table.columns]).encode() for table in self.tables})

    def add(self, rows: Iterable[Row]) -> None:
        rest = iter(rows)
        while some := list(islice(rest, 1000)):
            self.append(self._lines.of(some))

    def append(self, lines: Mapping[str, bytes]) -> None:
        for name, own in lines.items():
            self._spools[name].write(own)

    def members(self, material: Material, folder: str = "") -> Iterator[Member]:
        """Once every part has been added."""
        self.add(last_rows(material))
        for name, spool in self._spools.items():
            # Without this mark, Excel takes UTF-8 for Windows-1252.
            yield spool.member(f"{folder}{name}.csv", before="\ufeff")
        yield Member.of(folder + PACKAGE, json.dumps(_package(material.statement), ensure_ascii=False, indent=1) + "\n")


def csv_folder(material: Material) -> Iterator[Member]:
    with ExitStack() as resources:
        tables = CsvTables(material.statement, resources)
        for part in material.corpus:
            tables.add(rows_of(part, material.statement))
        yield from tables.members(material)


def is_csv_folder(folder: Path) -> bool:
    """Whether it holds an earlier export, perhaps of a release with fewer tables, and nothing else."""
    files = [PACKAGE, *(f"{table.name}.csv" for table in TABLES)]
    return set(files[: files.index("passages.csv") + 1]) <= {each.name for each in folder.iterdir()} <= set(files)


def _package(statement: Statement) -> dict[str, object]:
    archive = statement.archive
    licence = licence_address(archive.terms or "")
    about = [
        *filter(None, [statement.introduction]),
        statement.summary(),
        statement.say("method_text"),
        *statement.terms(),
    ]
    return {
        "profile": "tabular-data-package",
        "name": f"custode-{statement.id}",
        "id": f"urn:uuid:{statement.id}",
        "title": statement.title,
        "description": "\n\n".join([*about, statement.say("lists"), statement.say("guard")]),
        "created": statement.made_at.isoformat(),
        "contributors": [{"title": archive.title, "role": "publisher"}],
        **({"licenses": [{"title": archive.terms, "path": licence}]} if licence else {}),
        "custode": statement.as_json(),
        "resources": [_resource(table) for table in statement.layout.tables(statement.phrases)],
    }


def _resource(table: Table) -> dict[str, object]:
    fields = [{"name": each.name, "type": each.type, "description": each.description} for each in table.columns]
    links = [
        {"fields": [each.name], "reference": {"resource": each.refers_to, "fields": ["id"]}}
        for each in table.columns
        if each.refers_to
    ]
    return {
        "profile": "tabular-data-resource",
        "name": table.name,
        "path": f"{table.name}.csv",
        "description": table.description,
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": {"delimiter": ";", "doubleQuote": True, "skipInitialSpace": False},
        "schema": {"fields": fields, "primaryKey": ["id"], **({"foreignKeys": links} if links else {})},
    }
