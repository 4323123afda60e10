"""Follows the log, and enters in the ledger what each recording that has changed, and the archive, still need."""

import logging
from itertools import islice

from archive.archive import Archive
from archive.copies.store import EDITION
from archive.jobs.kinds import ArchiveJobKind, JobKind, Kinds
from archive.jobs.ledger import WHOLE_ARCHIVE, Job, Ledger, job
from archive.state.items import find_recording
from archive.storage.envelope import DamagedEvent
from archive.storage.log import BATCH
from domain import streams
from domain.errors import Unavailable
from domain.events import Event
from domain.privacy.erasure import Erased, PersonErased, WordsErased
from domain.stream_kinds import RECORDING
from domain.values import Id

logger = logging.getLogger("custode")

SPAN, AT_A_TIME = 20_000, 500
"""The database passes over so many places of the log in one step, and gives at most so many of their events."""
_CONCERNING: set[type[Event]] = {*RECORDING.events, PersonErased, WordsErased}


class Planner:
    def __init__(self, archive: Archive, kinds: Kinds, *, from_the_start: bool) -> None:
        self._kinds = {name: kind for name, kind in kinds.items() if isinstance(kind, JobKind)}
        self._archive_kinds = {name: kind for name, kind in kinds.items() if isinstance(kind, ArchiveJobKind)}
        self._archive = archive
        self._ledger = Ledger(archive.database)
        # A release with a new kind of job, or new copies, looks at every recording again.
        self._rules = " ".join([*sorted(self._kinds), str(EDITION)])
        saved = archive.database.query("SELECT position FROM jobs_planned WHERE rules = ?", [self._rules])
        self._position: int = saved[0][0] if saved and not from_the_start else 0
        self._saved = self._position
        self._troubled: set[str] = set()

    def read_on(self, batches: int = 1) -> bool:
        """At most this many batches of the log. False if it has reached the end."""
        return all(self._step() for _batch in range(batches))

    def review_the_archive(self) -> None:
        known = {each.id: each for each in self._ledger.of(WHOLE_ARCHIVE)}
        for name, kind in self._archive_kinds.items():
            try:
                due = [job(name, WHOLE_ARCHIVE, *each) for each in kind.due(self._archive).items()]
            except Exception as error:
                # One kind's trouble, such as a stick that cannot be read, must not stop the others.
                if name not in self._troubled:
                    logger.warning("What is due of `%s` cannot be told: %s.", name, type(error).__name__)
                self._troubled.add(name)
                continue
            self._troubled.discard(name)
            ids, new = {each.id for each in due}, [each for each in due if each.id not in known]
            over = [each for each in known.values() if each.kind == name and each.id not in ids and not each.run]
            if new or over:
                with self._ledger.changing() as session:
                    self._ledger.drop(session, over)
                    self._ledger.add(session, new)

    def _step(self) -> bool:
        log = self._archive.log
        if (end := min(log.end(), self._position + SPAN)) <= self._position:
            return False
        batch = list(islice(log.of_kinds(_CONCERNING, self._position, end), AT_A_TIME))
        changed = {streams.id_of(each.stream) for each in batch if streams.kind_of(each.stream) == "recording"}
        if any(issubclass(each.kind, Erased) for each in batch):
            changed |= {each.subject for each in self._ledger.listed(["running", "failed"])} - {WHOLE_ARCHIVE}
        for recording in sorted(changed):
            try:
                self.review(recording)
            except Exception as error:
                if isinstance(error, Unavailable) and not isinstance(error, DamagedEvent):
                    raise
                logger.warning("Recording %s cannot be read, so it gets no jobs. Run `custode verify`.", recording)
        self._position = batch[-1].order if len(batch) == AT_A_TIME else end
        # Moves are cheaper to read again than to make wait for this write.
        if changed or self._position - self._saved >= BATCH:
            with self._ledger.changing() as session:
                session.run("DELETE FROM jobs_planned")
                session.run("INSERT INTO jobs_planned VALUES (?, ?)", [self._rules, self._position])
            self._saved = self._position
        return True

    def review(self, identifier: Id) -> None:
        recording, head = find_recording(self._archive.log, identifier)
        known = self._ledger.of(identifier)
        due: list[Job] = [
            job(name, identifier, variant, seconds)
            for name, kind in self._kinds.items()
            for variant, seconds in kind.due(self._archive, recording).items()
        ]
        if known or due:
            ids = {each.id for each in due}
            with self._ledger.changing() as session:
                # Otherwise its later events bring it back, perhaps to another worker that is already ahead.
                if self._archive.log.head(head.stream) == head:
                    self._ledger.drop(session, [each for each in known if each.id not in ids])
                    self._ledger.add(session, due)
