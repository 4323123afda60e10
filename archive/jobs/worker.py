"""A worker: it plans, fills the queues, and does the jobs that they give it. Any number may work on one archive.

A worker does one job at a time in each lane: first one that somebody has asked for, and then the shortest.

- short: photographs, documents, up to 15 minutes of sound or 30 seconds of video.
- awaited: a longer job whose result somebody has asked for.
- long: the other copies and cuts.
- one for each further kind: drafts, and the jobs of the whole archive, such as backups.

- A file is damaged, crashes the decoder or passes a cap. Its job fails, with the cause, and waits for a retry by
  hand. The others go on.
- The disk is full, or the original is missing. The job fails, and is tried again after 10 minutes and at each start
  of a worker, 5 times in all.
- The child or the worker is killed. The next worker starts the job again at once; it fails after 5 such ends. A
  child ends within a second of its worker.
- The server is stopped. The jobs under way are broken off, and wait for the next start.
- The database is away. The worker says so once in the log, and tries every 5 seconds.
- The queue is lost or damaged. It is filled again.
- A recording is erased, or a stretch closed, while its copy is made. The job stops, and what it made is discarded.
"""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from threading import Event, Thread
from uuid import uuid4

from archive.archive import Archive
from archive.jobs.attempts import Outcome, Recovery, attempt
from archive.jobs.kinds import Kinds, own_lanes
from archive.jobs.ledger import LANES, PRESENT_SECONDS, Lane, Ledger
from archive.jobs.planner import Planner
from archive.jobs.queues import Queues
from domain.errors import Refusal

logger = logging.getLogger("custode")

TURN_SECONDS = 0.25
OUTAGE_SECONDS = 5
REVIEW_SECONDS = 3
"""How often the kinds whose subject is the whole archive are asked what is due."""
REVIVAL_SECONDS = 600
"""How long after a failure that may pass, such as a full disk, its job is tried again."""


class Worker:
    def __init__(self, archive: Archive, kinds: Kinds) -> None:
        self.outcomes = Counter[Outcome]()
        self._archive = archive
        self._kinds = kinds
        self._own_lanes = own_lanes(kinds)
        self._id = str(uuid4())
        self._ledger = Ledger(archive.database)
        self._recovery = Recovery(archive)
        self._stopping = Event()
        self._queues = Queues(archive.database, lambda job: attempt(archive, kinds, job, self._stopping))
        self._threads = ThreadPoolExecutor(len(LANES) + len(self._own_lanes), "job")
        self._busy: dict[Lane, Future[Outcome | None]] = {}
        self._planner: Planner | None = None
        self._next_sign = self._next_review = 0.0

    def do_all(self, each_turn: Callable[[], None] = lambda: None) -> Counter[Outcome]:
        """Looks at every recording, and returns when nothing waits or runs, here or on another worker."""
        with self._at_work():
            self._begin(from_the_start=True)
            end = self._archive.log.end()
            self._do_what_is_due(each_turn)
            # Its own work may have made more due, as a cut does a backup.
            if self._archive.log.end() != end:
                self._do_what_is_due(each_turn)
        return self.outcomes

    def _do_what_is_due(self, each_turn: Callable[[], None]) -> None:
        self._next_review = 0
        self._review_the_archive()
        while self._turn():
            each_turn()
            # Otherwise whatever falls due again and again would never let it end.
            if self._ledger.has_work_on_recordings():
                self._review_the_archive()

    def work_on(self) -> None:
        """Until `stop`. It outlasts an outage of the database or of the disk."""
        told = None
        with self._at_work():
            while not self._stopping.is_set():
                try:
                    if self._planner is None:
                        self._begin(from_the_start=not self._archive.media.copies.is_dir())
                    self._review_the_archive()
                    if not self._turn():
                        self._stopping.wait(TURN_SECONDS)
                    told = None
                except Exception as error:
                    cause = str(error) if isinstance(error, Refusal) else type(error).__name__
                    if cause != told:
                        logger.error("Jobs have to wait. %s", cause, exc_info=not isinstance(error, Refusal))
                    told = cause
                    self._stopping.wait(OUTAGE_SECONDS)

    def stop(self) -> None:
        """The jobs under way are broken off, and wait for the next worker."""
        self._stopping.set()

    @contextmanager
    def _at_work(self) -> Iterator[None]:
        try:
            with closing(self._queues), self._threads:
                try:
                    yield
                finally:
                    self.stop()
        finally:
            with suppress(Refusal):
                self._ledger.note_worker(self._id, present=False)

    def _begin(self, *, from_the_start: bool) -> None:
        self._ledger.revive(0)
        self._planner = Planner(self._archive, self._kinds, from_the_start=from_the_start)

    def _review_the_archive(self) -> None:
        assert self._planner
        if time.monotonic() >= self._next_review:
            self._planner.review_the_archive()
            self._next_review = time.monotonic() + REVIEW_SECONDS

    def _turn(self) -> bool:
        """False if there is nothing to do."""
        assert self._planner
        if time.monotonic() >= self._next_sign:
            self._ledger.note_worker(self._id, present=True)
            self._ledger.revive(REVIVAL_SECONDS)
            self._next_sign = time.monotonic() + PRESENT_SECONDS / 3
        for lane in [lane for lane, future in self._busy.items() if future.done()]:
            self.outcomes.update(filter(None, [self._busy.pop(lane).result()]))
        planning = self._planner.read_on()
        states = self._ledger.counts().keys() - {"failed"}
        if "running" in states:
            self.outcomes.update(self._recovery.look())
        if "due" in states:
            self._queue_what_is_due()
        if states - {"running"}:
            self._fill_the_lanes()
        if self._busy and not planning:
            wait(self._busy.values(), TURN_SECONDS, FIRST_COMPLETED)
        elif states and not planning:
            self._stopping.wait(TURN_SECONDS)
        return bool(planning or states or self._busy)

    def _queue_what_is_due(self) -> None:
        due = self._ledger.listed(["due"], 200)
        for job in due:
            self._queues.put(job, job.lane(self._own_lanes))
        self._ledger.mark(due, "queued")

    def _fill_the_lanes(self) -> None:
        for lane in (*LANES, *self._own_lanes):
            if lane not in self._busy and self._ledger.queued_in(lane, self._own_lanes, 1):
                if task := self._queues.take(lane):
                    self._busy[lane] = self._threads.submit(task)
                else:
                    # The queue was lost, or a worker died between taking a job and claiming it.
                    self._ledger.mark(self._ledger.queued_in(lane, self._own_lanes, 1000), "due")


@contextmanager
def in_the_background(archive: Archive, kinds: Kinds) -> Iterator[None]:
    worker = Worker(archive, kinds)
    thread = Thread(target=worker.work_on, name="worker", daemon=True)
    thread.start()
    try:
        yield
    finally:
        worker.stop()
        thread.join()
