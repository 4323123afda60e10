"""Storing the times that listening has found for a transcript that had none."""

from collections.abc import Sequence

from archive.archive import Archive, GuardedDeposit, retried
from archive.closed_values import record
from archive.recordings.drafts.pieces import Task, next_task
from archive.state.items import find_recording
from domain.errors import Conflict
from domain.events import Event
from domain.media import word_times
from domain.media.alignment import Heard, timed_by
from domain.media.cues import Cue, edit_between
from domain.media.drafts import DraftAdvanced, lacks_times
from domain.media.recordings import Recording
from domain.media.transcripts import SpokenCue
from domain.privacy.levels import OPERATOR
from domain.text.messages import _


@retried
def keep_times(archive: Archive, task: Task, heard: Sequence[Heard]) -> None:
    """For the cues as they are now. Nothing of what was heard is stored."""
    deposit, (recording, head) = archive.deposit(OPERATOR), find_recording(archive.log, task.recording)
    if next_task(archive, deposit.gate, recording) != task:
        return
    events: list[Event] = [DraftAdvanced(stretch_ms=task.stretch)]
    if lacks_times(recording.cues):
        if recording.closed_stretches() and not task.asked.may_open:
            raise Conflict(_("Meanwhile a part of it was closed, so only an archivist can have its text timed."))
        events.insert(0, edit_between(recording.cues, _timed(deposit, recording, heard)))
    commit = archive.commit(OPERATOR, deposit)
    record(commit, deposit.gate, head, recording, events)
    archive.log.store(commit)


def _timed(deposit: GuardedDeposit, recording: Recording, heard: Sequence[Heard]) -> list[Cue]:
    deposit.gate.fetch(cue.text for cue in recording.cues)
    texts = [(cue, deposit.gate.unjudged(cue.text)) for cue in recording.cues]
    typed = [SpokenCue(cue.start_ms, cue.end_ms, text.value if text else "", timed=cue.timed) for cue, text in texts]
    if (found := timed_by(typed, heard, recording.whole[1], wary=recording.has_closed_parts)) is None:
        raise Conflict(_("Too few of the text’s words were heard in the recording. Give it its times in the editor."))
    cues = []
    for (cue, text), now in zip(texts, found, strict=True):
        timed = cue.but(start_ms=now.start_ms, end_ms=now.end_ms, timed=True)
        if text and now.words:
            written = word_times.written(now.words)
            timed = timed.but(timing=deposit.keep(written, "timing", text.owner, None, text.speakers, text.closed_to))
        cues.append(timed)
    return cues
