"""The step in which a cue is corrected, or given to somebody else, in the editor."""

from domain import streams
from domain.media.cues import TranscriptEdited, TranscriptSet
from domain.privacy.levels import OPERATOR
from tests.consent.commands import cues_of, sounds, step
from tests.consent.model import ARCHIVISTS, PUBLIC, Said, among
from tests.editing import Page


def wordings(run, file, key):
    """All that the cue with this key has ever said."""
    cues, gate = [], run.ours.archive.gate(OPERATOR)
    for recorded in run.ours.archive.log.stream(streams.recording(file.id)):
        event = recorded.event
        cues += (
            event.put if isinstance(event, TranscriptEdited) else event.cues if isinstance(event, TranscriptSet) else []
        )
        cues += [event.cue] if hasattr(event, "cue") else []
    words = [gate.text(cue.text) for cue in cues if cue.key == key]
    return [each for each in run.model.texts(file, "cue") if each.word in words]


@step(3)
def edit_a_cue(run):
    living = [each for each in cues_of(run) if not any(one.now.erased for one in each.whose)]
    living = [each for each in living if each.owner in sounds(run)]
    corrected = [old.owner for file in sounds(run) for old in run.model.texts(file, "cue", current=False)]
    old = run.rather([each for each in living if each.owner in corrected], living)
    file, word, hide, page = old.owner, run.word(), run.maybe(), Page(run.ours.archive, old.owner.id)
    speaker = run.pick(run.model.living()) if run.pick([True, True, False]) else None
    earlier = wordings(run, file, page.each("key")[old.second])

    named = {"speaker": speaker.id} if speaker else {}
    page.save(page.change(old.second, text=word, checked=True, **named), hide_earlier=hide)

    # What was held back for an erasure's sake stays so.
    is_held = old.second in file.erased_seconds
    new = Said(word, file, "cue", [speaker] if speaker else old.speakers, old.second, cap=ARCHIVISTS * is_held)
    new.sure = ARCHIVISTS if ARCHIVISTS in (old.sure, old.cap) else PUBLIC
    old.current, old.cap = False, run.model.reach(old)
    for each in run.model.texts(file, "cue", current=False):
        each.cap = ARCHIVISTS if hide and each.second == old.second else each.cap
    for each in earlier:
        if speaker and each.speakers and not among(speaker, each.speakers):
            each.speakers = [*each.speakers, speaker]
    file.own += new.speakers or []
    run.model.said.append(new)
