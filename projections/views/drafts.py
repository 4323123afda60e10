"""How a recording's draft stands, and the words that drafts offer for a telling."""

from collections.abc import Sequence
from typing import Literal

from archive.archive import Archive
from archive.jobs.ledger import Ledger
from archive.recordings.drafts.commands import may_ask, may_cancel
from archive.recordings.drafts.state import find_drafting
from archive.recordings.transcripts import check_heard
from archive.register.file_speakers import left_out
from archive.register.tellings import told_in
from archive.state.items import find_recording
from domain.media import word_times
from domain.media.cues import Cue
from domain.media.drafts import lacks_times
from domain.media.recordings import Recording, RecordingAttached
from domain.media.stretches import Stretch, within
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import RANK, Viewer, strictest
from domain.values import Id

DRAFT = "draft"
"""The kind of job."""


class DraftView(View):
    id: Id
    """The recording's."""
    state: Literal["none", "waiting", "running", "failed", "cancelled", "done"]
    progress: float
    """From 0 to 1."""
    times_only: bool
    """Its transcript has no times, so asking finds those, and stores no words."""
    model: str | None
    language: str | None
    cause: str | None
    """Why it has failed."""
    worked_on: bool
    """False if it waits, and no worker runs."""
    cues: int
    unchecked: int
    released: bool
    may_ask: bool
    may_cancel: bool


class HeardIn(View):
    draft: DraftView
    stretch_ms: Stretch | None


class Offer(View):
    text: str | None
    """What the transcripts of a telling's recordings say. None while they have no words for it."""
    checked: bool
    """False if any of that is a machine's."""
    recordings: list[HeardIn]


def draft_view(archive: Archive, viewer: Viewer, typed: str) -> DraftView:
    viewer.require_to_see("member")
    recording, gate = find_recording(archive.log, typed).recording, archive.gate(viewer)
    check_heard(gate, recording, typed)
    return draft_of(archive, gate, recording)


def draft_of(archive: Archive, gate: Gate, recording: Recording, stretch: Stretch | None = None) -> DraftView:
    ledger, stored, viewer = Ledger(archive.database), find_drafting(archive, recording), gate.viewer
    job, drafting = next((each for each in ledger.of(recording.id) if each.kind == DRAFT), None), stored.drafting
    state: Literal["none", "waiting", "running", "failed", "cancelled", "done"]
    if drafting.left or (job and not drafting.was_decided):
        state = job.state if job and (job.state == "running" or job.state == "failed") else "waiting"
    elif stretch and not within(drafting.wanted, stretch):
        state = "none"
    else:
        state = "cancelled" if drafting.cancelled else "done" if drafting.asked else "none"
    progress = max(drafting.progress(recording.whole), job.percent / 100 if job and state == "running" else 0)
    cues = _counted(gate, recording)
    return DraftView(
        id=recording.id,
        state=state,
        progress=round(progress, 3) if drafting.left else int(state == "done"),
        times_only=lacks_times(recording.cues),
        model=drafting.asked.model if drafting.asked else None,
        language=drafting.asked.language if drafting.asked else None,
        cause=viewer.hears(job.failure) if job and job.failure and state == "failed" else None,
        worked_on=state != "waiting" or ledger.workers() > 0,
        cues=len(cues),
        unchecked=sum(not cue.checked for cue in cues),
        released=recording.drafts_released,
        may_ask=may_ask(viewer, recording, stretch),
        may_cancel=state in ("waiting", "running", "failed") and may_cancel(viewer, stored),
    )


def _counted(gate: Gate, recording: Recording) -> Sequence[Cue]:
    """Pages ask every few seconds, so the vault is read only where single cues may be closed or erased."""
    if not recording.has_closed_parts:
        return recording.cues
    gate.fetch(cue.text for cue in recording.cues)
    return [cue for cue in recording.cues if gate.read(cue.text)]


def offer_for(archive: Archive, viewer: Viewer, game: str, move: int) -> Offer:
    """It holds nothing that is more closed than the telling is to members, and nobody else's line, since
    accepting it would open that."""
    viewer.require_to_see("member")
    play, gate = archive.plays.visible(game, viewer).play, archive.gate(viewer)
    tellers = told_in(play, move).speakers
    attached = (each for each in play.curation if isinstance(each, RecordingAttached) and each.move == move)
    stretches = {each.recording: each.stretch_ms for each in attached}
    reader = archive.gate(Viewer(strictest("members", play.level)))
    recordings, parts = [], list[tuple[Cue, str]]()
    for identifier, stretch in stretches.items() if play.stands(move) else ():
        recording = find_recording(archive.log, identifier).recording
        if gate.read(recording.file) and reader.read(recording.file):
            recordings.append(HeardIn(draft=draft_of(archive, gate, recording, stretch), stretch_ms=stretch))
            cues = [cue for cue in recording.cues if stretch is None or (cue.timed and cue.overlaps(stretch))]
            closed = [each for each, level in recording.closed_stretches() if RANK[level] > RANK[play.level]]
            others = left_out(gate, {cue.speaker for cue in cues if cue.speaker}, tellers)
            cues = [cue for cue in cues if cue.speaker not in others and not any(map(cue.overlaps, closed))]
            reader.fetch(words for cue in cues for words in cue.values)
            parts += [(cue, text) for cue in cues if (text := _said(reader, cue, stretch))]
    text = " ".join(text for _cue, text in parts)
    return Offer(text=text or None, checked=all(cue.checked for cue, _text in parts), recordings=recordings)


def _said(gate: Gate, cue: Cue, stretch: Stretch | None) -> str:
    """What lies outside the stretch may be another player's."""
    if (text := gate.read(cue.text)) is None:
        return ""
    if stretch is None or (stretch[0] <= cue.start_ms and cue.end_ms <= stretch[1]):
        return text.value
    timing = gate.read(cue.timing) if cue.timing else None
    words = word_times.read(timing.value) if timing else []
    inside = [word for word in words if stretch[0] <= (word.start_ms + word.end_ms) // 2 < stretch[1]]
    return text.value[inside[0].start : inside[-1].end] if inside else ""
