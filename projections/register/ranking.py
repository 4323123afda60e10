"""Counts what a search found, and finds one page of it without putting the rest in order."""

from collections.abc import Iterator, Sequence

from archive.db.interface import Row
from projections.engine.paging import Page
from projections.engine.tables import Tables
from projections.indexes import visible_items
from projections.indexes.register import Kind
from projections.indexes.visible_items import Selection
from projections.register.filters import marks
from projections.register.index_hits import IndexHits
from projections.register.matching import Matching
from projections.register.seen_keys import KINDS

MANY = 5000
"""From this many hits on, the latest come sooner by reading the index backward than by sorting."""
_LOOKED_UP = 100


def ranked(
    tables: Tables, selection: Selection, matching: Matching, page: Page, kinds: Sequence[Kind] = KINDS
) -> tuple[int, list[int]]:
    """The total, and the keys of the page's items. What is found only across several cues comes last."""
    is_plain = matching.is_all_in_index and selection == matching.visible and selection.tallied()
    if kinds != KINDS:
        selection = selection.where(f"v.kind IN ({marks(kinds)})", *kinds)
    if is_plain and (hits := IndexHits.find(tables, matching, kinds)):
        alone, keys = hits.total, hits.first(page.offset + page.limit)[page.offset :]
    else:
        alone = total_of(tables, matching.by_themselves(selection))
        keys = page_of(tables, selection, matching, page, alone)
    running = []
    if matching.runs:
        starts = selection.where(visible_items.among(matching.runs))
        found = _keys(tables, starts)
        # A cue that starts one alternative may hold another whole.
        found -= _keys(tables, matching.by_themselves(starts)) if matching.query.has_alternatives else set()
        running = sorted(found, reverse=True)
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
            latest = _latest_wordings(tables, everything, matching, {telling for _, telling in rows if telling})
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


def _latest_wordings(tables: Tables, selection: Selection, matching: Matching, tellings: set[int]) -> set[int]:
    """Of each telling's selected wordings, the latest that counts."""
    if not tellings:
        return set()
    condition = f"telling IN ({','.join(f'{each:d}' for each in tellings)})"
    if len(tellings) > _LOOKED_UP or any(term.prefix for term in matching.all_terms):
        # SQLite starts its match afresh for each key that it is given, and gathers a prefix's words again.
        own = selection.where(f"v.{condition}")
    else:
        own = selection.where(f"{selection.key} IN (SELECT key FROM #shown WHERE {condition})")
    rows = tables.run(f"{own.select('v.telling, v.key')} ORDER BY v.retracted DESC, v.key", own.parameters)
    return set(dict(rows).values())
