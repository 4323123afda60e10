"""Rows that a sheet marks as closed in its own words, in a column that is kept as an extra field."""

from collections.abc import Mapping

from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.spreadsheets import cells
from exchange.spreadsheets.columns import Table
from exchange.spreadsheets.grids import Row, rows_named
from exchange.spreadsheets.headers import HEADERS, key, meaning

_YES = {"si", "s", "yes", "y", "x", "true", "vero", "1", "✓", "✔"}
_NO = {"no", "n", "false", "falso", "0", "negato", "negata"}
_ASKS_IF_OPEN = (
    *("pubblicabil", "pubblicare", "dapubblicare", "pubblicazione", "divulgabil", "consenso", "liberatoria"),
    *("autorizza", "publish", "consent"),
)
_OPEN = {"pubblico", "pubblica", "public", "ispublic", "oispublic", "visibile", "visible"}
_REMARKS = (
    *("stato", "status", "note", "nota", "privacy", "riservatezza", "restri", "access", "visibilit", "livello"),
    *("diritti", "rights", "osservazioni"),
)


def closed_rows(table: Table, chosen: Mapping[str, int], warnings: list[Wording]) -> set[int]:
    closed: set[int] = set()
    for column, name in table.names.items():
        if column in chosen.values() and column != chosen.get("licence"):
            continue
        if rows := _closed_by(table, column):
            closed.update(row.number for row in rows)
            warnings.append(
                _(
                    "{rows}: {value} or the like under {header} is taken to mean “for archivists alone”, unless you "
                    "choose one level for all the entries.",
                    rows=rows_named([row.number for row in rows], table.name),
                    value=quoted(rows[0].at(column)),
                    header=quoted(name),
                )
            )
    return closed


def _closed_by(table: Table, column: int) -> list[Row]:
    name = table.names[column]
    header, filled = meaning(name), (row for row in table.rows if row.at(column))
    if header in HEADERS["level"] and any(cells.is_level(row.at(column)) for row in table.rows):
        # Among levels, a word that is none may well be a closed one.
        return [row for row in filled if cells.says_closed(row.at(column)) or not cells.is_level(row.at(column))]
    if cells.says_closed(name):
        answers = _YES
    elif header in _OPEN or header.startswith(_ASKS_IF_OPEN) or header in HEADERS["level"]:
        answers = _NO
    elif header.startswith(_REMARKS):
        answers = set()
    else:
        return []
    return [row for row in filled if key(row.at(column)) in answers or cells.says_closed(row.at(column))]
