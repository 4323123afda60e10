"""The ways out that a search has beside its hits: its words in context, their table, and its filters' values."""

from exchange.exports.concordance import ConcordanceExport
from projections.register.choices import overview
from projections.register.concordance import concordance
from projections.register.searching import Search
from tests.association import ALL
from tests.consent.ways_out import stops_here, way


@way(stops_here)
def concordances(visit):
    projector, search = visit.ours.custode.projector, Search(" OR ".join(sorted(visit.borderline())[:60]) or "x", {})
    yield (found := concordance(projector, visit.viewer, search, ALL)).items
    assert found.total == len(found.items)
    yield b"".join(ConcordanceExport(projector, visit.viewer, "csv", search).stream())
    yield overview(projector, visit.viewer, Search("", {}), 1000)
