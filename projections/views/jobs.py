"""The jobs that wait, run or have failed, for archivists."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from archive.archive import Archive
from archive.jobs.attempts import Recovery
from archive.jobs.kinds import ArchiveJobKind, JobKind, Kinds
from archive.jobs.ledger import Job, Ledger, State
from archive.jobs.planner import Planner
from archive.state.items import find_recording
from domain.errors import Conflict, NotFound, Unavailable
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
    recording: Id | None
    """None for a job of the whole archive, such as a backup."""
    title: str | None
    """The recording's, or else its file's name."""
    state: JobState
    progress: float
    """From 0 to 1."""
    cause: str | None
    """Why it has failed."""
    can_be_cancelled: bool


class JobCounts(View):
    running: int
    waiting: int
    failed: int
    workers: int
    """How many have given a sign within the last minute."""


class JobList(JobCounts):
    total: int
    items: list[JobView]


def count_jobs(archive: Archive, kinds: Kinds, viewer: Viewer) -> JobCounts:
    viewer.require_to_see("archivist")
    ledger = Ledger(archive.database)
    if not (workers := ledger.workers()):
        with suppress(Unavailable):
            Recovery(archive).look()
            Planner(archive, kinds, from_the_start=False).read_on(UNATTENDED_BATCHES)
    counts = ledger.counts()
    running, waiting, failed = (sum(counts.get(each, 0) for each in states) for states in _STATES.values())
    return JobCounts(running=running, waiting=waiting, failed=failed, workers=workers)


def list_jobs(archive: Archive, kinds: Kinds, viewer: Viewer, page: Page, only: JobState | None = None) -> JobList:
    counts, gate = dict(count_jobs(archive, kinds, viewer)), archive.gate(viewer)
    shown = [only] if only else list(_STATES)
    states = [each for state in shown for each in _STATES[state]]
    jobs = Ledger(archive.database).listed(states, page.limit, page.offset)
    items = [_view(archive, kinds.get(each.kind), gate, each) for each in jobs]
    return JobList(**counts, total=sum(counts[state] for state in shown), items=items)


def retry_jobs(archive: Archive, viewer: Viewer, typed: str | None = None) -> int:
    """One that has failed, or all. Returns how many."""
    viewer.require("archivist")
    is_an_id = typed is None or (typed.isascii() and typed.isalnum())
    retried = Ledger(archive.database).retry(typed) if is_an_id else 0
    if typed is not None and not retried:
        raise NotFound(_("No such job has failed. It may have been tried again already."))
    return retried


def cancel_job(archive: Archive, kinds: Kinds, viewer: Viewer, typed: str) -> None:
    """One that runs is stopped within a few seconds."""
    viewer.require("archivist")
    ledger = Ledger(archive.database)
    if (job := ledger.find(typed) if typed.isascii() and typed.isalnum() else None) is None:
        raise NotFound(_("There is no such job. It may be done already."))
    if (kind := kinds.get(job.kind)) is None or kind.cancel is None:
        raise Conflict(_("The archive needs this job, so it cannot be cancelled."))
    if isinstance(kind, JobKind):
        kind.cancel(archive, viewer, job.subject, job.variant)
    else:
        kind.cancel(archive, viewer, job.variant)
    with ledger.changing() as session:
        ledger.drop(session, [job])


def _view(archive: Archive, kind: JobKind | ArchiveJobKind | None, gate: Gate, job: Job) -> JobView:
    recording = find_recording(archive.log, job.subject).recording if job.subject else None
    return JobView(
        id=job.id,
        kind=job.kind,
        label=gate.viewer.hears(kind.label) if kind else job.kind,
        recording=job.subject or None,
        title=recording_line(recording, gate).name if recording else None,
        state=next(name for name, states in _STATES.items() if job.state in states),
        progress=job.percent / 100 if job.state == "running" else 0,
        cause=gate.viewer.hears(job.failure) if job.failure else None,
        can_be_cancelled=bool(kind and kind.cancel),
    )
