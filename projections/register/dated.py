"""What the calendar and the timeline share: a search's items with the dates that the index has read from them."""

from typing import NamedTuple

from domain.privacy.gate import Gate
from projections.engine.tables import Tables
from projections.indexes.visible_items import Selection
from projections.register.results import Widened
from projections.register.searching import Search, sought


class Dates(NamedTuple):
    rows: list[tuple[int, str]]
    """Each item's key with each of its values of one facet, the oldest item first."""
    widened: list[Widened]


def having(selection: Selection, facet: str) -> Selection:
    return selection.where("v.key IN (SELECT item FROM #facets WHERE facet = ?)", facet)


def dated(tables: Tables, gate: Gate, search: Search, kinds: str, facet: str) -> Dates:
    """`kinds` is a condition on the items."""
    selection, matching = sought(tables, gate, search.typed, search.filters, withdrawn=search.withdrawn)
    matching.widen()
    found = matching.narrow(selection.where(kinds))
    values = "SELECT found.key, f.value FROM found CROSS JOIN #facets f WHERE f.item = found.key AND f.facet || '' = ?"
    rows = tables.run(f"{found.found()} {values}", [*found.parameters, facet])
    return Dates(sorted((key, value) for key, value in rows), matching.widenings())
