"""Storing a draft piece by piece, around whatever people have done meanwhile."""

from collections.abc import Sequence
from typing import NamedTuple

from archive.archive import Archive, GuardedDeposit, retried
from archive.closed_values import record
from archive.recordings.cues import CueWriter
from archive.recordings.drafts.hints import hints_for
from archive.recordings.drafts.state import find_drafting
from archive.recordings.timing import timed_by_listening
from archive.state.items import find_recording
from domain import streams
from domain.events import Event
from domain.media.alignment import Heard
from domain.media.cues import Cue, TranscriptDrafted, TranscriptEdited, edit_between
from domain.media.drafts import DraftAdvanced, DraftAsked, fitted, is_machines, lacks_times
from domain.media.recordings import Recording
from domain.media.stretches import Stretch, joined, without
from domain.media.transcripts import SpokenCue
from domain.media.types import MediaType
from domain.privacy.gate import Gate
from domain.privacy.levels import OPERATOR
from domain.values import Id


class Task(NamedTuple):
    """What the recogniser is to do next. What it hears is stored only while all of this still holds."""

    recording: Id
    asked: DraftAsked
    asked_at: int
    stretch: Stretch
    file: str
    media_type: MediaType
    silenced: tuple[Stretch, ...]
    hints: list[str]


def next_task(archive: Archive, gate: Gate, recording: Recording) -> Task | None:
    drafting, file = find_drafting(archive, recording).drafting, gate.unjudged(recording.file)
    if not (drafting.asked and drafting.left and file):
        return None
    return Task(
        recording=recording.id,
        asked=drafting.asked,
        asked_at=drafting.asked_at,
        stretch=drafting.left[0],
        file=file.value,
        media_type=recording.media_type,
        silenced=joined(recording.erased_stretches),
        hints=hints_for(archive, recording),
    )


@retried
def keep_piece(archive: Archive, task: Task, heard: Sequence[SpokenCue], until_ms: int) -> Task | None:
    """Gives what is left of the task. None if it is done, or no longer holds and so nothing was stored."""
    deposit, (recording, head) = archive.deposit(OPERATOR), find_recording(archive.log, task.recording)
    if next_task(archive, deposit.gate, recording) != task:
        return None
    since, end = task.stretch
    if (until := min(until_ms, end)) <= since:
        return task
    events = [*_drafted(archive, deposit, recording, task, heard, until), DraftAdvanced(stretch_ms=(since, until))]
    commit = archive.commit(OPERATOR, deposit)
    record(commit, deposit.gate, head, recording, events)
    archive.log.store(commit)
    return task._replace(stretch=(until, end)) if until < end else None


@retried
def keep_times(archive: Archive, task: Task, heard: Sequence[Heard]) -> None:
    """The one piece of a task that times a text, for the cues as they are now."""
    deposit, (recording, head) = archive.deposit(OPERATOR), find_recording(archive.log, task.recording)
    if next_task(archive, deposit.gate, recording) != task:
        return
    events: list[Event] = [DraftAdvanced(stretch_ms=task.stretch)]
    if lacks_times(recording.cues):
        timed = timed_by_listening(deposit, recording, heard, may_open=task.asked.may_open)
        events.insert(0, edit_between(recording.cues, timed))
    commit = archive.commit(OPERATOR, deposit)
    record(commit, deposit.gate, head, recording, events)
    archive.log.store(commit)


def _drafted(
    archive: Archive, deposit: GuardedDeposit, recording: Recording, task: Task, heard: Sequence[SpokenCue], until: int
) -> list[Event]:
    since, end = task.stretch
    earlier = [cue for cue in recording.cues if is_machines(cue) and since <= cue.start_ms < until]
    deposit.gate.fetch(cue.text for cue in earlier)
    going = {cue.key for cue in earlier if cue.end_ms <= end and deposit.gate.unjudged(cue.text)}
    staying = [cue for cue in recording.cues if cue.key not in going]
    # An earlier draft's next cues make way when their turn comes.
    standing = [cue for cue in staying if not (is_machines(cue) and cue.start_ms >= until and cue.end_ms <= end)]
    taken = [(cue.start_ms, cue.end_ms) for cue in (*standing, *_deleted(archive, recording, task.asked_at))]
    free = without([(since, until)], [each for each in taken if each[1] > since and each[0] < until])
    parts = [part for cue in heard for part in fitted(cue, free, task.silenced)]
    writer = CueWriter(deposit, recording)
    new = [writer.write(key, part, None) for key, part in enumerate(parts, recording.next_key)]
    if not (new or going):
        return []
    edit = dict(edit_between(recording.cues, _merged(staying, new)))
    return [TranscriptDrafted(**edit, model=task.asked.model, language=task.asked.language), *writer.held_back()]


def _deleted(archive: Archive, recording: Recording, since: int) -> list[Cue]:
    """By a person. Whoever deleted all before this position of its stream wanted to start again."""
    later = archive.log.stream(streams.recording(recording.id), since)
    edits = [each.event for each in later if each.kind is TranscriptEdited]
    keys = {key for edit in edits if isinstance(edit, TranscriptEdited) for key in edit.removed}
    earlier, count = set[int](), 0
    for change in recording.changes:
        count += len(change.put) - len(change.lost)
        if not count:
            earlier.clear()
        elif change.save and change.lost:
            earlier |= {cue.key for cue in change.lost} - {cue.key for cue in change.put}
    keys = (keys | earlier) - {cue.key for cue in recording.cues}
    last = {cue.key: cue for cue in recording.replaced_cues if cue.key in keys}
    return [cue for cue in last.values() if cue.timed]


def _merged(staying: Sequence[Cue], new: Sequence[Cue]) -> list[Cue]:
    """Those that stay keep their order, even if it is not that of their times."""
    cues = list(staying)
    for cue in new:
        place = len(cues)
        while place and cues[place - 1].start_ms > cue.start_ms:
            place -= 1
        cues.insert(place, cue)
    return cues
