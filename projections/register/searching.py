"""Searching the Register. Access is applied before anything is matched, counted, ordered or suggested."""

from typing import NamedTuple

from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.engine.tables import Tables
from projections.indexes.register_files import FILE_KINDS
from projections.indexes.register_terms import facet_value
from projections.indexes.visible_items import Selection
from projections.register import facets
from projections.register.filters import Filters, as_lists
from projections.register.hits import hits, read_found, with_following
from projections.register.matching import Matching
from projections.register.query_limits import bounded
from projections.register.ranking import ranked
from projections.register.results import Results


class Search(NamedTuple):
    typed: str
    filters: Filters
    withdrawn: bool = False


def search(
    projector: Projector,
    viewer: Viewer,
    typed: str = "",
    filters: Filters | None = None,
    page: Page | None = None,
    *,
    language: str = "en",
    counts: bool = False,
    withdrawn: bool = False,
) -> Results:
    """With `withdrawn`, among the withdrawn entries instead, which only archivists see."""
    gate = projector.archive.gate(viewer)
    with projector.reading() as tables:
        selection, matching = sought(tables, gate, typed, filters or {}, withdrawn=withdrawn)
        if has_alternatives := matching.query.has_alternatives:
            matching.widen()
        total, keys = ranked(tables, selection, matching, page or Page())
        # Where anything is found, every word that is no alternative has matched.
        if not (total or has_alternatives) and matching.widen():
            total, keys = ranked(tables, selection, matching, page or Page())
        found = with_following(tables, read_found(tables, keys, gate), matching.runs, gate)
        counted = facets.counts(tables, matching.narrow(selection), gate) if counts else {}
    commonest = {facet: values[: facets.MOST_VALUES] for facet, values in counted.items()}
    return Results(
        total=total,
        items=hits(found, gate, language, matching.marker()),
        widened=matching.widenings(),
        facets=facets.labelled(commonest, gate) if counts else None,
    )


def matches(tables: Tables, gate: Gate, typed: str, filters: Filters, *, withdrawn: bool = False) -> Selection:
    """All that a search finds, with every cue of a phrase."""
    selection, matching = sought(tables, gate, typed, filters, withdrawn=withdrawn)
    matching.widen()
    return matching.in_full(selection)


def sought(
    tables: Tables, gate: Gate, typed: str, filters: Filters, *, withdrawn: bool = False, untitled: bool = False
) -> tuple[Selection, Matching]:
    """The items that pass the filters, and what narrows them to the query. No word is widened yet."""
    query, visible = bounded(typed, gate.viewer), Selection.visible(gate).listed(withdrawn=withdrawn)
    visible = visible.fullest(gate) if untitled or names_files(filters) else visible.titled()
    selection = facets.filtered(visible, filters, tables, gate)
    if typed.strip() and not (query.clauses or query.excluded):
        selection = selection.where("1 = 0")
    return selection, Matching(tables, query, visible, gate.viewer)


def names_files(filters: Filters) -> bool:
    """Then those with no title are found too."""
    return not set(map(facet_value, as_lists(filters).get("kind", ()))).isdisjoint(FILE_KINDS)
