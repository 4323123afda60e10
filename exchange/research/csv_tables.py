"""The tables as CSV files that an Italian Excel opens by a double click, in a Frictionless data package."""

import csv
import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from domain.privacy.consent import licence_address
from exchange.files.zip_writer import Member, Spool
from exchange.research.columns import TABLES, Table
from exchange.research.rows import Cell, Row, last_rows, rows_of
from exchange.research.statement import Material, Statement
from exchange.spreadsheets.own_tables import guarded

PACKAGE = "datapackage.json"


class CsvTables:
    def __init__(self, statement: Statement, resources: ExitStack) -> None:
        self.tables = statement.layout.tables(statement.phrases)
        self._spools = {table.name: Spool(resources) for table in self.tables}
        self._writers = {
            table.name: csv.DictWriter(
                self._spools[table.name], [each.name for each in table.columns], extrasaction="ignore", delimiter=";"
            )
            for table in self.tables
        }
        for writer in self._writers.values():
            writer.writeheader()

    def add(self, rows: Iterable[Row]) -> None:
        for table, cells in rows:
            if writer := self._writers.get(table.name):
                writer.writerow({each.name: csv_cell(cell) for each, cell in zip(table.columns, cells, strict=True)})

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


def csv_cell(cell: Cell) -> Cell:
    return str(cell).lower() if isinstance(cell, bool) else guarded(cell) if isinstance(cell, str) else cell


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
