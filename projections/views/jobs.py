"""The jobs that wait, run or have failed, for archivists."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from archive.archive import Archive
from archive.jobs.attempts import Recovery
from archive.jobs.kinds import KINDS
from archive.jobs.ledger import Job, Ledger, State
from archive.jobs.planner import Planner
from archive.state.items import find_recording
from domain.errors import NotFound, Unavailable
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.values import Id
from projections.engine.paging import Page
from projections.views.recordings import recording_line

UNATTENDED_BATCHES = 2
"""With no worker to follow the log, each look reads this much of it, so that what waits is still seen."""
JobState = Literal["running", "waiting", "failed"]
_STATES: dict[JobState, Sequence[State]] = {"running": ["running"], "waiting": ["due", "queued"], "failed": ["failed"]}


class JobView(View):
    id: str
    kind: str
    label: str
    recording: Id
    title: str | None
    """The recording's, or else its file's name."""
    state: JobState
    progress: float
    """From 0 to 1."""
    cause: str | None
    """Why it has failed."""


class JobCounts(View):
    running: int
    waiting: int
    failed: int
    workers: int
    """How many have given a sign within the last minute."""


class JobList(JobCounts):
    total: int
    items: list[JobView]


def count_jobs(archive: Archive, viewer: Viewer) -> JobCounts:
    viewer.require_to_see("archivist")
    ledger = Ledger(archive.database)
    if not (workers := ledger.workers()):
        with suppress(Unavailable):
            Recovery(archive).look()
            Planner(archive, from_the_start=False).read_on(UNATTENDED_BATCHES)
    counts = ledger.counts()
    running, waiting, failed = (sum(counts.get(each, 0) for each in states) for states in _STATES.values())
    return JobCounts(running=running, waiting=waiting, failed=failed, workers=workers)


def list_jobs(archive: Archive, viewer: Viewer, page: Page, only: JobState | None = None) -> JobList:
    counts, gate = dict(count_jobs(archive, viewer)), archive.gate(viewer)
    shown = [only] if only else list(_STATES)
    states = [each for state in shown for each in _STATES[state]]
    jobs = Ledger(archive.database).listed(states, page.limit, page.offset)
    items = [_view(archive, gate, each) for each in jobs]
    return JobList(**counts, total=sum(counts[state] for state in shown), items=items)


def retry_jobs(archive: Archive, viewer: Viewer, typed: str | None = None) -> int:
    """One that has failed, or all. Returns how many."""
    viewer.require("archivist")
    is_an_id = typed is None or (typed.isascii() and typed.isalnum())
    retried = Ledger(archive.database).retry(typed) if is_an_id else 0
    if typed is not None and not retried:
        raise NotFound(_("No such job has failed. It may have been tried again already."))
    return retried


def _view(archive: Archive, gate: Gate, job: Job) -> JobView:
    recording = find_recording(archive.log, job.subject).recording
    return JobView(
        id=job.id,
        kind=job.kind,
        label=gate.viewer.hears(KINDS[job.kind].label),
        recording=job.subject,
        title=recording_line(recording, gate).name,
        state=next(name for name, states in _STATES.items() if job.state in states),
        progress=job.percent / 100 if job.state == "running" else 0,
        cause=gate.viewer.hears(job.failure) if job.failure else None,
    )
