"""One attempt at a job, from claiming it to noting how it ended; and the attempts whose workers have died."""

import logging
import time
import traceback
from contextlib import suppress
from threading import Event
from typing import Literal
from uuid import uuid4

from archive.archive import Archive
from archive.jobs.kinds import ArchiveJobKind, JobKind, Kinds
from archive.jobs.ledger import ATTEMPTS, Job, Ledger
from archive.state.items import find_recording
from archive.storage.child_process import Killed, Progress
from archive.storage.envelope import Head
from domain import streams
from domain.errors import Refusal, Unavailable
from domain.text.messages import _

logger = logging.getLogger("custode")
Outcome = Literal["done", "failed"]

REPORT_SECONDS = 1
SILENT_LOOKS = 3600
"""About 15 minutes, whatever the clocks do. On a disk that has no locks, only silence shows that a worker is dead."""
_INTERRUPTED = _("It was interrupted {times} times. The computer may have too little memory for it.", times=ATTEMPTS)


class _Stopped(Exception):
    """The worker is stopping, or the job is no longer due."""


def attempt(archive: Archive, kinds: Kinds, identifier: str, stopping: Event) -> Outcome | None:
    """None if the job was not this worker's to do, or waits again."""
    ledger, run = Ledger(archive.database), str(uuid4())
    with archive.media.work_folder(run):
        if (job := ledger.claim(identifier, run)) is None:
            return None
        kind, progress = kinds.get(job.kind), _reporter(ledger, job, stopping)
        head = archive.log.head(streams.recording(job.subject))
        try:
            if isinstance(kind, JobKind):
                kind.run(archive, job.subject, job.variant, progress)
            # Another worker may have done it between this one's asking and its entering it.
            elif isinstance(kind, ArchiveJobKind) and job.variant in kind.due(archive):
                kind.run(archive, job.variant, progress)
        except _Stopped:
            ledger.put_back(job, counted=False)
            return None
        except Killed:
            return _interrupted(ledger, job)
        except Refusal as refusal:
            return _failed(ledger, job, refusal)
        except Exception as error:
            logger.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            return _failed(ledger, job, Refusal(_("Custode has a fault. The server's log says where.")))
        # What came meanwhile may need the same job again, and has found it already in the ledger.
        while not _finished(archive, job, head):
            head = archive.log.head(head.stream)
            if isinstance(kind, JobKind) and _is_due(archive, kind, job):
                ledger.put_back(job, counted=False)
                return None
        return "done"


class Recovery:
    """Lets the jobs of dead workers wait again."""

    def __init__(self, archive: Archive) -> None:
        self._work = archive.media.work
        self._ledger = Ledger(archive.database)
        self._unchanged: dict[Job, int] = {}

    def look(self) -> list[Outcome]:
        self._unchanged = {job: self._unchanged.get(job, 0) + 1 for job in self._ledger.listed(["running"])}
        dead = (
            job
            for job, looks in self._unchanged.items()
            if looks > SILENT_LOOKS or not self._work.is_held(job.run or "")
        )
        return [outcome for job in dead if (outcome := _interrupted(self._ledger, job))]


def _finished(archive: Archive, job: Job, head: Head) -> bool:
    """Unless its recording has changed since `head`."""
    ledger = Ledger(archive.database)
    with ledger.changing() as session:
        if unchanged := archive.log.head(head.stream) == head:
            ledger.finish(session, job)
    return unchanged


def _is_due(archive: Archive, kind: JobKind, job: Job) -> bool:
    return job.variant in kind.due(archive, find_recording(archive.log, job.subject).recording)


def _reporter(ledger: Ledger, job: Job, stopping: Event) -> Progress:
    last = time.monotonic()

    def report(done: float) -> None:
        nonlocal last
        if stopping.is_set():
            raise _Stopped
        if time.monotonic() - last >= REPORT_SECONDS:
            last = time.monotonic()
            # An hour's work is not given up because the database is away for a moment.
            with suppress(Unavailable):
                if not ledger.advance(job, done):
                    raise _Stopped

    return report


def _interrupted(ledger: Ledger, job: Job) -> Outcome | None:
    if job.attempts >= ATTEMPTS:
        return _failed(ledger, job, Refusal(_INTERRUPTED))
    ledger.put_back(job, counted=True)
    return None


def _failed(ledger: Ledger, job: Job, refusal: Refusal) -> Outcome | None:
    if not ledger.fail(job, refusal.wording, for_good=not isinstance(refusal, Unavailable)):
        return None
    subject = f"recording {job.subject}" if job.subject else "the archive"
    logger.warning("The job `%s` of %s has failed. `custode jobs list` says why.", job.kind, subject)
    return "failed"
