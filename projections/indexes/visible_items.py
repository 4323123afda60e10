"""Selects among the items that one viewer may see. Whatever is selected is then still read through the gate itself."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Self

from archive.db.interface import Match, Parameter, TextIndex, in_lists
from domain.privacy.consent import UNDER_EMBARGO
from domain.privacy.gate import Gate
from domain.values import Id
from projections.engine.projector import Projector

MERGED = "v.merged = 1"
_TITLED = "v.untitled < 1"


def seen_as(alias: str, gate: Gate) -> tuple[str, tuple[Parameter, ...]]:
    """The condition on a row of `#shown` that the viewer sees it, and its parameters."""
    if gate.viewer.sees(UNDER_EMBARGO):
        return f"{alias}.audience <= ?", (gate.viewer.rank,)
    return f"{alias}.audience <= ? AND {alias}.embargo <= ?", (gate.viewer.rank, gate.today.isoformat())


def among(keys: Iterable[int]) -> str:
    """Written out, as there may be more of them than a statement takes parameters."""
    return f"v.key IN ({','.join(f'{key:d}' for key in keys) or 'NULL'})"


def visible_among(projector: Projector, gate: Gate, items: Collection[Id]) -> set[Id]:
    selections = [Selection.visible(gate).where(f"i.id IN ({marks})", *ids) for marks, ids in in_lists(items)]
    with projector.reading() as tables:
        return {item for each in selections for (item,) in tables.run(each.select("i.id"), each.parameters)}


@dataclass(frozen=True)
class Selection:
    """Conditions on an item `i`, its game `g` and, unless the selection is of all items, on who sees it, `v`."""

    conditions: tuple[str, ...]
    parameters: tuple[Parameter, ...] = ()
    source: str = "#items i"
    key: str = "i.key"
    """The column by which the source is quickest to look into."""

    @classmethod
    def visible(cls, gate: Gate) -> Self:
        seen, parameters = seen_as("v", gate)
        return cls((seen,), parameters, "#shown v", "v.key")

    def listed(self, *, withdrawn: bool = False) -> Self:
        # Not with `=`, of which PostgreSQL, until it has sampled a table, believes that next to no row passes.
        return self.where(f"v.merged < 1 AND v.withdrawn {'>=' if withdrawn else '<'} 1")

    def titled(self) -> Self:
        """Without the recordings, photographs and documents to which nobody has given a title."""
        return self.where(_TITLED)

    def fullest(self, gate: Gate) -> Self:
        """Of each file's rows, only the last that the viewer sees."""
        seen, parameters = seen_as("w", gate)
        later = f"SELECT 1 FROM #shown w WHERE w.telling = v.telling AND w.key > v.key AND {seen}"
        return self.where(f"(v.kind = 'telling' OR NOT EXISTS ({later}))", *parameters)

    def where(self, condition: str, *parameters: Parameter) -> Self:
        return replace(self, conditions=(*self.conditions, condition), parameters=(*self.parameters, *parameters))

    def matching(self, index: TextIndex, match: Match) -> Self:
        """Only once, since it makes the text index the source. CROSS JOIN holds SQLite to starting from there."""
        key = f"#terms.{index.key}"
        joined = replace(self, source=f"#terms CROSS JOIN {self.source}", key=key)
        return joined.where(f"v.key = {key}").where(*index.matching("#terms", match))

    def matching_or_among(self, index: TextIndex, match: Match, keys: Iterable[int]) -> Self:
        """As `matching`, with some more items."""
        condition, query = index.matching("#terms", match)
        more = f"SELECT key FROM #shown v WHERE {among(keys)}"
        own = f"SELECT {index.key} AS key FROM #terms WHERE {condition} AND {index.key} NOT IN ({more})"
        source = f"({own} UNION ALL {more}) t CROSS JOIN {self.source}"
        joined = replace(self, source=source, parameters=(query, *self.parameters))
        return joined.where("v.key = t.key")

    def select(self, columns: str) -> str:
        """It joins only the tables that are asked about."""
        condition, source = " AND ".join(self.conditions), self.source
        named = set(re.findall(r"\b([ig])\.", f"{columns} {condition}"))
        if named and source.endswith(" v"):
            source += " JOIN #items i ON i.key = v.key"
        return (
            f"SELECT {columns} FROM {source}{' LEFT JOIN #games g ON g.id = i.game' * ('g' in named)} WHERE {condition}"
        )

    def tallied(self) -> str | None:
        """SQL for the total, if the conditions are so few that the tallies give it."""
        condition = " AND ".join(each for each in self.conditions if each != _TITLED)
        if self.source != "#shown v" or _TITLED not in self.conditions or re.search(r"\b[ig]\.|\bv\.key\b", condition):
            return None
        return f"SELECT COALESCE(SUM(items), 0) FROM #tallies v WHERE {condition}"

    def found(self) -> str:
        """SQL that defines `found`: the selected items, and of each telling only the latest wording that counts."""
        columns = "v.key, v.kind, v.telling, v.retracted, i.game, i.recording, g.level AS game_level"
        return f"""WITH wordings AS MATERIALIZED ({self.select(columns)}), found AS (
            SELECT key, kind, game, recording, game_level FROM wordings WHERE telling IS NULL UNION ALL
            SELECT key, kind, game, recording, game_level FROM (
                SELECT *, ROW_NUMBER() OVER (PARTITION BY telling ORDER BY retracted, key DESC) AS latest
                FROM wordings WHERE telling IS NOT NULL) worded WHERE latest = 1)"""
