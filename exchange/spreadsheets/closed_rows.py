"""Rows that a sheet marks as closed in its own words, outside a column that is read as levels.

That is *riservato*, *non pubblicare* or the like, in a cell or a cell's note; an unknown word among levels; a yes
under `Riservato`; or a no under `Pubblicabile`, `Consenso` or a form's question about consent.
"""

from collections import defaultdict
from collections.abc import Mapping

from domain.register.closed_marks import closes, holds, named_level, says_closed
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.spreadsheets import cells
from exchange.spreadsheets.columns import Table
from exchange.spreadsheets.grids import letters, rows_named


def closed_rows(table: Table, chosen: Mapping[str, int], warnings: list[Wording]) -> set[int]:
    headers = {**table.names, **{column: field for field, column in chosen.items()}}
    headers = {column: name for column, name in headers.items() if column not in map(chosen.get, ("title", "level"))}
    of_levels = {
        column
        for column, name in headers.items()
        if holds(name) == "levels" and any(named_level(row.at(column)) for row in table.rows)
    }
    marks, tags = defaultdict[int, dict[int, str]](dict), chosen.get("tags")
    for row in table.rows:
        for column, cell in enumerate(row.cells):
            for each in () if not cell or column not in headers else cells.tags(cell) if column == tags else [cell]:
                if closes(headers[column], each, among_levels=column in of_levels):
                    marks[column][row.number] = each
        for column, note in row.marks.notes.items() if row.marks else ():
            if any(map(says_closed, note.splitlines())):
                marks[column][row.number] = note
    warnings += [
        _(
            "{rows}: {value} or the like under {header} is taken to mean “for archivists alone”, unless you "
            "choose one level for all the entries.",
            rows=rows_named(list(marked), table.name),
            value=quoted(next(iter(marked.values()))),
            header=quoted(table.names.get(column) or letters(column)),
        )
        for column, marked in sorted(marks.items())
    ]
    return {number for marked in marks.values() for number in marked}
