"""Counts and orders a search that the text index decides alone, from the bare keys that it gives."""

from collections.abc import Collection, Iterator, Sequence
from typing import Self

import orjson

from archive.db.interface import Match
from projections.engine.tables import Tables
from projections.indexes import stamps
from projections.indexes.register import Kind
from projections.register import seen_keys
from projections.register.matching import Matching
from projections.register.seen_keys import Among, Seen

FEW = 200
"""Up to so many hits, a page needs most of the tiers, and they are asked for together."""
MANY = 5000
LATEST_KEYS = 4000
"""Of many entries, those among the latest keys mostly fill a page."""
KEYS_FOR_A_BLOCK = 500
"""A search reads one outdated block, and one more for so many matches: its cost follows its own size."""


class IndexHits:
    def __init__(self, tables: Tables, matching: Matching, seen: Seen, hits: Among) -> None:
        self._tables, self._matching, self._seen, self._hits = tables, matching, seen, hits
        self.total = len(hits)

    @classmethod
    def find(cls, tables: Tables, matching: Matching, kinds: Collection[Kind]) -> Self | None:
        """None while the process does not yet know who sees what."""
        seen = seen_keys.remembered(matching.visible)
        select, query = tables.database.text_index.keys("#terms", matching.in_index())
        ((stamp, listed),) = tables.run(f"SELECT ({stamps.SUM}), ({select})", [query])
        if (keys := _keys_in(listed)) and seen.stamp != stamp:
            seen = seen_keys.refresh(tables, matching.visible, 1 + len(keys) // KEYS_FOR_A_BLOCK)
            if seen.stamp != stamp or tables.run(stamps.SUM) != [(stamp,)]:
                return None
        return cls(tables, matching, seen, Among(seen, keys, kinds))

    def first(self, count: int) -> list[int]:
        """By tier; in each, entries first; and then the latest."""
        if not (count := min(count, self.total)):
            return []
        tiers = self._matching.tiers()
        if self.total >= MANY and len(latest := self._latest_entries(tiers[0])) >= count:
            return latest[:count]
        left, keys = (set(self._hits.entries()), set(self._hits.others())), list[int]()
        for tier in self._in_tiers(tiers[:-1]):
            for some in left:
                keys += sorted(own := some.intersection(tier), reverse=True)
                some -= own
            if len(keys) >= count:
                return keys[:count]
        # The last tier is whatever the others leave.
        return [*keys, *(key for some in left for key in sorted(some, reverse=True))][:count]

    def _latest_entries(self, tier: Match) -> list[int]:
        (keys,) = self._ask([self._matching.in_index(tier)], self._seen.latest_entries(LATEST_KEYS))
        return sorted(Among(self._seen, keys, self._hits.kinds).entries(), reverse=True)

    def _in_tiers(self, tiers: Sequence[Match]) -> Iterator[list[int]]:
        """They may give more than the hits. A tier of one clause is about as narrow without the query itself."""
        if len(self._matching.query.clauses) > 1:
            tiers = list(map(self._matching.in_index, tiers))
        for asked in [tiers] if self.total <= FEW else ([each] for each in tiers):
            yield from self._ask(asked)

    def _ask(self, matches: Sequence[Match], within: range | None = None) -> list[list[int]]:
        index = self._tables.database.text_index
        asked = [index.keys("#terms", each, within) for each in matches]
        (row,) = self._tables.run(
            f"SELECT {', '.join(f'({select})' for select, _ in asked)}", [query for _, query in asked]
        )
        return list(map(_keys_in, row))


def _keys_in(listed: str | None) -> list[int]:
    keys: list[int] = orjson.loads(f"[{listed or ''}]")
    return keys
