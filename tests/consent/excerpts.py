"""Every version of every transcript, as anybody may ask for it; and the step that hides the old ones."""

from archive.recordings.earlier_wordings import hide_earlier_wordings
from archive.state.items import find_recording
from domain.media.excerpts import Excerpt
from domain.media.transcript_history import cues_after, passage_versions
from domain.privacy.levels import OPERATOR
from projections.register.excerpts import Excerpts
from projections.views.earlier_transcripts import transcript_changes
from tests.consent.commands import step
from tests.consent.model import ARCHIVISTS
from tests.consent.ways_out import unless_absent, way


@step()
def hide_old_wordings(run):
    file = run.pick([each for each in run.model.files if run.model.texts(each, "cue", current=False)])
    hide_earlier_wordings(run.ours.archive, OPERATOR, file.id)
    for old in run.model.texts(file, "cue", current=False):
        old.cap = ARCHIVISTS


def is_citable(visit, said):
    """A replaced cue may be kept back for the sake of any other wording at its time, or of any who may have said it."""
    if said.field != "cue" or said.owner.taken_back:
        return False
    there = [each for each in visit.model.said if each.owner is said.owner and each.second == said.second]
    are_open = all(max(visit.reaches[each.word], each.sure) <= visit.level and each.speakers for each in there)
    return said.current or (are_open and any(each.current for each in there))


@way(is_citable)
def excerpts(visit):
    ours = visit.ours
    for file in visit.model.files:
        stored = find_recording(ours.archive.log, file.id)
        changes = [each.event for each in transcript_changes(ours.archive, stored)]
        reader = unless_absent(Excerpts, ours.custode.projector, visit.viewer, file.id)
        for version in range(1, len(changes) + 1) if reader else ():
            for cue in cues_after(changes[:version]):
                first_word = Excerpt(recording=file.id, version=version, first=cue.key, start=0, last=cue.key, end=1)
                yield unless_absent(reader.view, first_word)
        latest = passage_versions(stored.recording)
        for cue in stored.recording.replaced_cues:
            for version in range(1, latest[cue.key] + 1):
                yield unless_absent(ours.item, stored.recording.passage_id(cue), visit.viewer, version)
