"""Counts what a search found, and finds one page of it without putting the rest in order."""

from collections.abc import Iterator

from archive.db.interface import Row, in_lists
from projections.engine.paging import Page
from projections.engine.tables import Tables
from projections.indexes import visible_items
from projections.indexes.visible_items import Selection
from projections.register.matching import Matching

MANY = 5000
"""From this many hits on, the latest come sooner by reading the index backward than by sorting."""


def ranked(tables: Tables, selection: Selection, matching: Matching, page: Page) -> tuple[int, list[int]]:
    """The total, and the keys of the page's items. What is found only across several cues comes last."""
    alone, running = total_of(tables, matching.by_themselves(selection)), []
    if matching.runs:
        starts = selection.where(visible_items.among(matching.runs))
        found = _keys(tables, starts)
        # A cue that starts one alternative may hold another whole.
        found -= _keys(tables, matching.by_themselves(starts)) if matching.query.has_alternatives else set()
        running = sorted(found, reverse=True)
    keys = page_of(tables, selection, matching, page, alone)
    return alone + len(running), keys + running[max(0, page.offset - alone) :][: page.limit - len(keys)]


def _keys(tables: Tables, selection: Selection) -> set[int]:
    return {key for (key,) in tables.run(selection.select("v.key"), selection.parameters)}


def total_of(tables: Tables, selection: Selection) -> int:
    """The wordings of one telling count once."""
    if tallied := selection.tallied():
        return int(tables.run(tallied, selection.parameters)[0][0])
    counts = "COUNT(*), COUNT(v.telling), COUNT(DISTINCT v.telling) FILTER (WHERE v.telling IS NOT NULL)"
    ((rows, wordings, tellings),) = tables.run(selection.select(counts), selection.parameters)
    return int(rows - wordings + tellings)


def page_of(tables: Tables, selection: Selection, matching: Matching, page: Page, total: int) -> list[int]:
    """The keys of the page's items. In each tier entries come first; with no words to match, just the latest do."""
    wanted = min(page.offset + page.limit, total) if page.limit and page.offset < total else 0
    everything, keys = matching.by_themselves(selection), list[int]()
    for among, order in _stretches(selection, matching, total):
        if not (lacking := wanted - len(keys)):
            break
        rows: list[Row] = []
        asked, found = 0, list[int]()
        # Outdated wordings drop out, and more must then be asked for.
        while len(found) < lacking and len(rows) == asked:
            asked = 2 * (asked + lacking)
            rows = tables.run(f"{among.select('v.key, v.telling')} ORDER BY {order} LIMIT {asked}", among.parameters)
            latest = _latest_wordings(tables, everything, {telling for _, telling in rows if telling})
            found = [key for key, telling in rows if telling is None or key in latest]
        keys += found[:lacking]
    return keys[page.offset :]


def _stretches(selection: Selection, matching: Matching, total: int) -> Iterator[tuple[Selection, str]]:
    """The hits from the best down, in parts, each with its order."""
    for tier in matching.tiers():
        among = matching.by_themselves(selection, tier)
        if not matching.terms:
            yield among, "v.key DESC"
        elif total < MANY:
            yield among, "CASE WHEN v.kind = 'entry' THEN 0 ELSE 1 END, v.key DESC"
        else:
            yield from ((among.where(f"v.kind {is_} 'entry'"), f"{among.key} DESC") for is_ in ("=", "!="))


def _latest_wordings(tables: Tables, selection: Selection, tellings: set[int]) -> set[int]:
    """Of each telling's selected wordings, the latest that counts."""
    latest: dict[int, int] = {}
    for marks, chunk in in_lists(tellings):
        own = selection.where(f"{selection.key} IN (SELECT key FROM #shown WHERE telling IN ({marks}))", *chunk)
        latest |= dict(tables.run(f"{own.select('v.telling, v.key')} ORDER BY v.retracted DESC, v.key", own.parameters))
    return set(latest.values())
