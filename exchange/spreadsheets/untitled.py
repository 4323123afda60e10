"""The rows that have no title: all are named, and they are left out only if that is asked for."""

from collections.abc import Sequence

from domain.errors import Malformed
from domain.text.messages import _, joined, ngettext
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.spreadsheets.columns import Table
from exchange.spreadsheets.compressed_list import Packed
from exchange.spreadsheets.grids import rows_named


class Untitled(Malformed):
    def __init__(self, found: Sequence[Wording]) -> None:
        why = joined([*found, _("Give each a title, or leave such rows out.")])
        super().__init__(why, advice="To leave them out, add --skip-untitled.")


def without_untitled(table: Table, title: int) -> tuple[Table, Wording | None]:
    """The rest of the table, and what is missing from it."""
    numbers = [row.number for row in table.rows if not row.at(title)]
    if not numbers:
        return table, None
    first = next(row for row in table.rows if not row.at(title))
    found = ngettext(
        "{rows} has no title under {header}, but holds {value}.",
        "{rows} have no title under {header} ({n:,} rows). The first holds {value}.",
        len(numbers),
        rows=rows_named(numbers, table.name),
        header=quoted(table.names[title]),
        value=quoted(next(filter(None, first.cells))),
    )
    return table._replace(rows=Packed(row for row in table.rows if row.at(title))), found
