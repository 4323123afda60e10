"""For a command that ends only with a job's result, whether or not a worker runs."""

import time
from collections.abc import Callable
from threading import Event

from archive.archive import Archive
from archive.jobs.attempts import Recovery, attempt
from archive.jobs.kinds import Kinds
from archive.jobs.ledger import Ledger
from archive.jobs.planner import Planner
from domain.errors import Refusal
from domain.values import Id

LOOK_SECONDS = 1


def see_through(archive: Archive, kinds: Kinds, name: str, recording: Id, is_due: Callable[[], bool]) -> None:
    """Does the recording's job of that kind here, or waits while a worker has it. Raises the cause of its failure."""
    ledger, recovery = Ledger(archive.database), Recovery(archive)
    planner = Planner(archive, kinds, from_the_start=False)
    while is_due():
        jobs = [each for each in ledger.of(recording) if each.kind == name]
        if any(each.state == "running" for each in jobs):
            time.sleep(LOOK_SECONDS)
            recovery.look()
            continue
        planner.review(recording)
        for job in (each for each in ledger.of(recording) if each.kind == name):
            if job.failure:
                raise Refusal(job.failure)
            attempt(archive, kinds, job.id, Event())
