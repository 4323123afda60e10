"""Linking retellings to entries, and the ways by which a link could show either of its ends."""

from contextlib import suppress

from archive.state.items import find_recording
from domain.errors import Conflict, NotFound
from domain.privacy.levels import OPERATOR
from projections.register.retellings.comparison import compare
from projections.register.retellings.links import Links
from projections.register.retellings.suggestions import suggest
from tests.consent.commands import step
from tests.consent.model import Telling
from tests.consent.ways_out import is_listed, unless_absent, way


@step(2)
def link_retellings(run):
    """A link changes nobody's reach, so the model need not know of it."""
    model, links = run.model, Links(run.ours.custode.projector, OPERATOR)
    entry = run.pick([each for each in model.standing(model.entries) if not each.taken_back])
    recordings = (find_recording(run.ours.archive.log, each.id).recording for each in model.files)
    passages = [each.passage_id(cue) for each in recordings for cue in each.cues]
    for among in filter(None, ([each.id for each in model.standing(model.tellings)], passages)):
        with suppress(Conflict, NotFound):
            links.link(entry.id, run.pick(among))


@step()
def unlink_retelling(run):
    links = Links(run.ours.custode.projector, OPERATOR)
    entries = (each for each in run.model.standing(run.model.entries) if not run.model.survivor(each))
    entry, key = run.pick([(each.id, one.version.key) for each in entries for one in links.retellings(each.id)])
    links.unlink(entry, key)
    assert key not in [each.version.key for each in links.retellings(entry)]


@way(lambda visit, said: is_listed(visit, said) and said.field == "told" and isinstance(said.owner, Telling))
def retellings(visit):
    projector, model = visit.ours.custode.projector, visit.model
    passages = [each["id"] for each in visit.ours.search(kind="passage")]
    for subject in dict.fromkeys([*(each.id for each in (*model.entries, *model.tellings)), *passages]):
        yield unless_absent(compare, projector, visit.viewer, subject)
    for entry in model.entries:
        yield unless_absent(suggest, projector, visit.viewer, entry.id)
