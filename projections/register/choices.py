"""The values that a reader can choose for each filter, with how many of all the hits have each.

A filter's values are counted as if that filter were not set, so that a second one can be added to the first.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Literal

from pydantic import Field

from domain.errors import NotFound
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.phrases import quoted
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.engine.tables import Tables
from projections.indexes.register_terms import facet_value
from projections.indexes.visible_items import Selection, among
from projections.register import facets
from projections.register.facets import FACETS, FAMILY_OF, Count
from projections.register.filters import Counted, Facet, Filters, as_lists
from projections.register.matching import Matching
from projections.register.searching import Search, names_files, sought

Order = Literal["count", "name"]
Only = Callable[[Selection], Selection]
"""Narrows a search to what one page can show of it, as the calendar does to what has a day."""


class Choices(View):
    total: int
    """How many values there are."""
    items: list[Count]
    ignored: list[str] = Field(default_factory=list)
    """The request's parameters that mean nothing here."""


def is_same(typed: str, value: str) -> bool:
    return value in (typed, facet_value(typed))


def overview(
    projector: Projector,
    viewer: Viewer,
    search: Search,
    each: int,
    most_hits: int | None = None,
    only: Only | None = None,
) -> dict[Facet, Choices] | None:
    """Of every filter, the chosen values and `each` of the commonest. None if that takes counting over `most_hits`."""
    gate, chosen = projector.archive.gate(viewer), as_lists(search.filters)
    apart = [facet for facet in FACETS if facet == "kind" or facet in chosen]
    groups = [*([facet] for facet in apart), [facet for facet in FACETS if facet not in apart]]
    counted: dict[Facet, list[Counted]] = {}
    with projector.reading() as tables:
        selections, hits_without = [], _hits(tables, gate, search, only)
        for group in filter(None, groups):
            selections.append((group, selection := hits_without(group[0])))
            if most_hits and tables.run(f"{selection.select('1')} LIMIT 1 OFFSET {most_hits:d}", selection.parameters):
                return None
        for group, selection in selections:
            counted |= facets.counts(tables, selection, gate, group)
    shown = {facet: _commonest(counted[facet], each, chosen.get(facet, ())) for facet in FACETS}
    named = facets.labelled(shown, gate)
    for facet in (facet for facet in FACETS if facet in FAMILY_OF[facet].in_order):
        named[facet].sort(key=_in_order)
    return {facet: Choices(total=len(counted[facet]), items=named[facet]) for facet in FACETS}


def values_of(
    projector: Projector,
    viewer: Viewer,
    facet: Facet,
    search: Search,
    page: Page,
    like: str = "",
    order: Order = "count",
    only: Only | None = None,
) -> Choices:
    """Every value of one filter, or those whose label holds `like`."""
    if facet not in FACETS:
        raise NotFound(_("There is no filter {name}. The filters are {names}.", name=quoted(facet), names=FACETS))
    gate, part = projector.archive.gate(viewer), facet_value(like)
    with projector.reading() as tables:
        counted = facets.counts(tables, _hits(tables, gate, search, only)(facet), gate, [facet])[facet]
    if order == "count" and not part:
        return Choices(total=len(counted), items=facets.labelled({facet: page.cut(counted)}, gate)[facet])
    named = [each for each in facets.labelled({facet: counted}, gate)[facet] if part in facet_value(each.label)]
    if order == "name":
        named.sort(key=_in_order if facet in FAMILY_OF[facet].in_order else lambda each: facet_value(each.label))
    return Choices(total=len(named), items=page.cut(named))


def chosen_labels(
    projector: Projector, viewer: Viewer, filters: Filters, known: Mapping[Facet, Choices] | None = None
) -> dict[tuple[Facet, str], str]:
    """What each chosen value is called, if the viewer may see anything that has it. Those `known` cost nothing."""
    gate, labels = projector.archive.gate(viewer), dict[tuple[Facet, str], str]()
    for facet, values in as_lists(filters).items():
        for typed in values:
            named = [each for each in known[facet].items if is_same(typed, each.value)] if known else []
            for each in named or _of_one_item(projector, gate, facet, typed):
                labels[facet, typed] = each.label
    return labels


def _of_one_item(projector: Projector, gate: Gate, facet: Facet, typed: str) -> list[Count]:
    with projector.reading() as tables:
        having = facets.filtered(visible := Selection.visible(gate), {facet: typed}, tables, gate)
        keys = [key for (key,) in tables.run(f"{having.select('v.key')} LIMIT 1", having.parameters)]
        counted = facets.counts(tables, visible.where(among(keys)), gate, [facet])[facet]
    return facets.labelled({facet: [each for each in counted if is_same(typed, each.value)]}, gate)[facet]


def _hits(tables: Tables, gate: Gate, search: Search, only: Only | None) -> Callable[[Facet], Selection]:
    """The hits without one filter. Choosing a kind of file also brings those with no title, so they count for it."""

    @cache
    def unfiltered(*, untitled: bool) -> tuple[Selection, Matching]:
        selection, matching = sought(tables, gate, search.typed, {}, withdrawn=search.withdrawn, untitled=untitled)
        matching.widen()
        return selection, matching

    def without(facet: Facet) -> Selection:
        others = {name: values for name, values in search.filters.items() if name != facet}
        selection, matching = unfiltered(untitled=facet == "kind" or names_files(others))
        selection = facets.filtered(selection, others, tables, gate)
        return matching.narrow(only(selection) if only else selection)

    return without


def _commonest(counted: Sequence[Counted], most: int, chosen: Sequence[str]) -> list[Counted]:
    kept = {*chosen, *map(facet_value, chosen)}
    return [*counted[:most], *(each for each in counted[most:] if each.value in kept)]


def _in_order(count: Count) -> str:
    """A shorter number is a smaller one."""
    return count.value.zfill(10)
