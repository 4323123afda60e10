"""What the calendar and the timeline share: a search's items with the dates that the index has read from them."""

from domain.privacy.gate import Gate
from projections.engine.tables import Tables
from projections.indexes.visible_items import Selection
from projections.register.searching import Search, sought


def having(selection: Selection, facet: str) -> Selection:
    return selection.where("v.key IN (SELECT item FROM #facets WHERE facet = ?)", facet)


def dated(tables: Tables, gate: Gate, search: Search, kinds: str, facet: str) -> list[tuple[int, str]]:
    """Each item's key with each of its values of that facet, the oldest item first. `kinds` is a condition."""
    selection, matching = sought(tables, gate, search.typed, search.filters, withdrawn=search.withdrawn)
    matching.widen()
    found = matching.narrow(selection.where(kinds))
    values = "SELECT found.key, f.value FROM found CROSS JOIN #facets f WHERE f.item = found.key AND f.facet || '' = ?"
    return sorted((key, value) for key, value in tables.run(f"{found.found()} {values}", [*found.parameters, facet]))
