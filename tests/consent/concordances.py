"""The ways out that a search has beside its hits: its words in context, their table, and its filters' values."""

from exchange.exports.concordance import ConcordanceExport
from projections.register.choices import overview
from projections.register.concordance import concordance
from projections.register.searching import Search
from tests.association import ALL
from tests.consent.ways_out import stops_here, way


@way(stops_here)
def concordances(visit):
    projector, words = visit.ours.custode.projector, sorted(visit.borderline())
    for start in range(0, len(words), 40):
        search = Search(" OR ".join(words[start : start + 40]), {})
        yield (found := concordance(projector, visit.viewer, search, ALL)).items
        assert found.total == len(found.items)
        yield b"".join(ConcordanceExport(projector, visit.viewer, "csv", search).stream())
    yield overview(projector, visit.viewer, Search("", {}), 1000)
