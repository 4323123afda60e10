"""The filters by what is noted about those who told an item."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from domain.errors import Malformed
from domain.privacy.details import FILTERS, spelt
from domain.privacy.gate import Gate
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording
from projections.engine.tables import Tables
from projections.indexes.register_terms import facet_value
from projections.indexes.visible_items import Selection, seen_as
from projections.register.filters import Counted, Facet, Family, Sql, marks


class NarratorDetails(Family):
    """An item has the details of each of its speakers, exact and rough, as far as the viewer may know them."""

    titles: ClassVar[Mapping[Facet, Wording]] = FILTERS
    in_order = ("born",)

    def narrow(self, selection: Selection, facet: Facet, typed: Sequence[str], tables: Tables, gate: Gate) -> Selection:
        values, (seen, parameters) = list(map(facet_value, typed)), seen_as("d", gate)
        for given, value in zip(typed, values, strict=True):
            if facet == "born" and not re.fullmatch("[0-9]{3}0", value):
                raise Malformed(
                    _("`born` takes a decade’s first year, such as 1930, not {typed}.", typed=quoted(given))
                )
        told = f"""SELECT k.item FROM #details d CROSS JOIN #people alias CROSS JOIN #speakers k
            WHERE d.facet = ? AND d.value IN ({marks(values)}) AND {seen}
            AND alias.stands_for = d.person AND k.person = alias.id"""
        return selection.where(f"v.key IN ({told})", facet, *values, *parameters)

    def counting(self, facets: Sequence[Facet], tables: Tables, gate: Gate) -> Sql:
        seen, parameters = seen_as("d", gate)
        if not tables.run(f"SELECT 1 FROM #details d WHERE {seen} LIMIT 1", parameters):
            return "SELECT facet, value, anchor, 0 FROM #details WHERE 1 = 0", ()
        # Most items have one speaker, and are counted by that speaker before any detail is looked up.
        select = f"""SELECT facet, value, MIN(anchor), CAST(SUM(items) AS BIGINT) FROM (
            WITH spoken AS MATERIALIZED (
                SELECT found.key, MIN(alias.stands_for) AS one, MAX(alias.stands_for) AS other
                FROM found CROSS JOIN #speakers k CROSS JOIN #people alias
                WHERE k.item = found.key AND alias.id = k.person GROUP BY found.key
            ), known AS MATERIALIZED (
                SELECT person, facet, value, MIN(anchor) AS anchor FROM #details d
                WHERE facet IN ({marks(facets)}) AND {seen} GROUP BY person, facet, value
            )
            SELECT facet, value, anchor, items
                FROM (SELECT one, COUNT(*) AS items FROM spoken WHERE one = other GROUP BY one) alone
                JOIN known ON known.person = alone.one
            UNION ALL SELECT facet, value, MIN(anchor), COUNT(DISTINCT spoken.key)
                FROM spoken CROSS JOIN #speakers k CROSS JOIN #people alias CROSS JOIN known
                WHERE one != other AND k.item = spoken.key AND alias.id = k.person AND known.person = alias.stands_for
                GROUP BY facet, value
            ) counted GROUP BY facet, value"""
        return select, [*facets, *parameters]

    def labels(self, counted: Sequence[Counted], gate: Gate) -> list[str]:
        gate.fetch(each.source for each in counted if each.source)
        read = [kept.value if (kept := gate.read(each.source or "")) else each.value for each in counted]
        return [
            spelt("birth_decade", text) if each.facet == "born" else text
            for each, text in zip(counted, read, strict=True)
        ]
