"""The ways out that show the Register as cards: its own page, the home page, the calendar, the timeline and labels."""

from projections.register.browsing import browse
from projections.register.calendar import calendar
from projections.register.home import home
from projections.register.labels import labels
from projections.register.searching import Search
from projections.register.timeline import timeline
from tests.association import ALL
from tests.consent.model import Entry
from tests.consent.ways_out import is_headline, unless_absent, way


@way(lambda visit, said: is_headline(visit, said) and isinstance(said.owner, Entry))
def cards(visit):
    projector, viewer, everything = visit.ours.custode.projector, visit.viewer, Search("", {})
    yield (found := browse(projector, viewer, everything, ALL))
    assert found.last == found.total == visit.ours.results("", viewer).total
    yield home(projector, viewer), calendar(projector, viewer, everything), timeline(projector, viewer, everything)
    yield [unless_absent(labels, projector, viewer, each.id, ALL) for each in visit.model.entries]
