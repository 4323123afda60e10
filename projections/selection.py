"""Selects among the items that one viewer may see: the gate's rule for words, in SQL.

Whatever is selected is then still read through the gate itself.
"""

from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from archive.database import Parameter
from domain.gate import Gate
from projections.game_index import is_retracted
from projections.people_index import SILENCED

_PARENT = "SELECT 1 FROM #items e LEFT JOIN #imports eb ON eb.id = e.batch WHERE e.id = "
RETRACTED = f"""((i.move IS NOT NULL AND i.reinstated = 0 AND {is_retracted("i")})
    OR (i.parent IS NOT NULL AND EXISTS ({_PARENT} i.parent AND e.reinstated = 0 AND {is_retracted("e")})))"""
WITHDRAWN = f"""(i.withdrawn = 1 OR COALESCE(b.state, '') = 'withdrawn'
    OR (i.parent IS NOT NULL AND EXISTS ({_PARENT} i.parent AND (e.withdrawn = 1 OR eb.state = 'withdrawn'))))"""
"""A passage is retracted or withdrawn with the telling or entry that its recording belongs to."""
MERGED = f"""(i.merged_into IS NOT NULL
    AND EXISTS ({_PARENT} i.merged_into AND e.anchor IS NOT NULL AND COALESCE(eb.state, '') != 'withdrawn'))"""
"""A duplicate stands on its own again once its survivor is erased, or withdrawn with its import."""
_ITEMS = "#items i LEFT JOIN #games g ON g.id = i.game LEFT JOIN #imports b ON b.id = i.batch"


@dataclass(frozen=True)
class Selection:
    """Conditions on an item `i`, its game `g` and its import `b`."""

    conditions: tuple[str, ...]
    parameters: tuple[Parameter, ...] = ()

    @classmethod
    def visible(cls, gate: Gate) -> Self:
        viewer = gate.viewer
        stored = cls(("i.anchor IS NOT NULL", "(i.batch IS NULL OR b.state IN ('published', 'withdrawn'))"))
        if viewer.sees("archivists"):
            return stored
        # An embargo keeps nothing from members.
        day = date.max if viewer.sees("members") else gate.today
        allowed = f"COALESCE(i.level, g.level) <= ? AND NOT {WITHDRAWN} AND NOT {RETRACTED} AND NOT {SILENCED}"
        return stored.where(allowed, viewer.rank, viewer.rank, day.isoformat())

    def listed(self, *, withdrawn: bool = False) -> Self:
        return self.where(f"NOT {MERGED} AND {'' if withdrawn else 'NOT'} {WITHDRAWN}")

    def where(self, condition: str, *parameters: Parameter) -> Self:
        return replace(self, conditions=(*self.conditions, condition), parameters=(*self.parameters, *parameters))

    def select(self, columns: str) -> str:
        return f"SELECT {columns} FROM {_ITEMS} WHERE {' AND '.join(self.conditions)}"

    def found(self) -> str:
        """SQL that defines `found`: the selected items, and of each telling only the latest wording that counts."""
        columns = f"""i.key, i.id, i.kind, i.game, i.move, g.level AS game_level,
            CASE WHEN {RETRACTED} THEN 1 ELSE 0 END AS retracted"""
        return f"""WITH wordings AS MATERIALIZED ({self.select(columns)}), found AS (
            SELECT key, kind, game, game_level FROM wordings WHERE kind != 'telling' UNION ALL
            SELECT key, kind, game, game_level FROM (
                SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY retracted, move DESC) AS latest
                FROM wordings WHERE kind = 'telling') worded WHERE latest = 1)"""
