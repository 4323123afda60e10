"""The list of filters, and how many of the found items each of their values would leave."""

from collections.abc import Mapping, Sequence

from domain.errors import TooLarge
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.text.messages import _
from projections.engine.tables import Tables
from projections.indexes.visible_items import Selection
from projections.register.filters import Counted, Family, Filters, as_lists
from projections.register.filters import Facet as Facet
from projections.register.item_filters import Described, Evenings, Kinds, Speakers
from projections.register.narrator_filters import NarratorDetails

FAMILIES: tuple[Family, ...] = (
    Kinds(),
    Described(),
    Speakers(),
    NarratorDetails(),
    Evenings(),
)
FAMILY_OF = {facet: family for family in FAMILIES for facet in family.titles}
TITLES = {facet: family.titles[facet] for facet, family in FAMILY_OF.items()}
FACETS: tuple[Facet, ...] = tuple(FAMILY_OF)
MOST_VALUES = 50
"""How many of each filter's values a search's `counts` give."""
MOST_CHOSEN = 100


class Count(View):
    value: str
    """What to filter by."""
    label: str
    count: int


def filtered(selection: Selection, filters: Filters, tables: Tables, gate: Gate) -> Selection:
    chosen = as_lists(filters)
    if sum(map(len, chosen.values())) > MOST_CHOSEN:
        raise TooLarge(_("A search’s filters have at most {most} values in all.", most=MOST_CHOSEN))
    for facet, values in chosen.items():
        selection = FAMILY_OF[facet].narrow(selection, facet, values, tables, gate)
    return selection


def counts(
    tables: Tables, selection: Selection, gate: Gate, facets: Sequence[Facet] = FACETS
) -> dict[Facet, list[Counted]]:
    """Every value of these filters among all that is selected, from the commonest down."""
    asked = ((family, [each for each in facets if each in family.titles]) for family in FAMILIES)
    parts = [family.counting(own, tables, gate) for family, own in asked if own]
    rows = tables.run(
        f"{selection.found()} {' UNION ALL '.join(select for select, _ in parts)}",
        [*selection.parameters, *(each for _, parameters in parts for each in parameters)],
    )
    counted: dict[Facet, list[Counted]] = {facet: [] for facet in facets}
    for row in sorted(rows, key=lambda row: (-row[3], row[1])):
        counted[row[0]].append(Counted._make(row))
    return counted


def labelled(counted: Mapping[Facet, Sequence[Counted]], gate: Gate) -> dict[Facet, list[Count]]:
    named: dict[Facet, list[Count]] = {facet: [] for facet in counted}
    for family in FAMILIES:
        if own := [each for facet in family.titles for each in counted.get(facet, ())]:
            for each, label in zip(own, family.labels(own, gate), strict=True):
                named[each.facet].append(Count(value=each.value, label=label, count=each.items))
    return named
