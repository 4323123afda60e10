"""Which part of a long list is wanted."""

from collections.abc import Sequence
from dataclasses import dataclass

from archive.db.interface import Parameter, Row
from domain import limits
from domain.errors import Malformed
from domain.text.messages import _
from domain.values import T
from projections.engine.tables import Tables


@dataclass(frozen=True)
class Page:
    limit: int = 50
    offset: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.limit <= limits.PAGE_ITEMS:
            raise Malformed(_("`limit` must be from 0 to {most:,}; use `offset` for the rest.", most=limits.PAGE_ITEMS))
        if not 0 <= self.offset <= limits.COUNT:
            raise Malformed(_("`offset` must be from 0 to {most:,}.", most=limits.COUNT))

    def cut(self, items: Sequence[T]) -> list[T]:
        return list(items[self.offset : self.offset + self.limit])

    def of(self, tables: Tables, select: str, parameters: Sequence[Parameter], order: str) -> tuple[int, list[Row]]:
        """How many rows the query has in all, and those on this page."""
        rows = tables.run(f"{select} ORDER BY {order} LIMIT ? OFFSET ?", [*parameters, self.limit, self.offset])
        if len(rows) < self.limit and (rows or not self.offset):
            return self.offset + len(rows), rows
        return tables.run(f"SELECT COUNT(*) FROM ({select}) everything", parameters)[0][0], rows
