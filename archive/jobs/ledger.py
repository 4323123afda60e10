"""The table of jobs that wait, run or have failed. A job that is done leaves it.

All of it can be worked out again from the log, so it is neither synced to disk nor backed up.
"""

import json
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Literal, NamedTuple

from archive.db.interface import Database, Parameter, Row, Session
from domain.text.wording import Wording
from domain.values import Id

State = Literal["due", "queued", "running", "failed"]
"""A job that is due has yet to be put in a queue."""
Lane = str
LANES = ("short", "awaited", "long")
"""A worker does one job of each at a time, so that neither a photograph nor a listener waits for a long film."""
WHOLE_ARCHIVE = ""
"""The subject of a job that is about no one recording."""

SHORT_SECONDS = 30
ATTEMPTS = 5
"""Of a job that is interrupted, or fails for a cause that may pass."""
PRESENT_SECONDS = 60
"""A worker that has given no sign for longer is taken to be gone."""


class Job(NamedTuple):
    id: str
    kind: str
    subject: Id
    variant: str
    seconds: int
    """How long it is expected to take."""
    awaited: int = 0
    """1 once somebody has asked for its result."""
    state: State = "due"
    run: str | None = None
    """The work folder whose lock its worker holds."""
    attempts: int = 0
    percent: int = 0
    touched: int = 0
    cause: str | None = None

    def lane(self, own_lanes: Sequence[Lane]) -> Lane:
        if self.kind in own_lanes:
            return self.kind
        return "short" if self.seconds <= SHORT_SECONDS else "awaited" if self.awaited else "long"

    @property
    def failure(self) -> Wording | None:
        return Wording(*json.loads(self.cause)) if self.cause and self.state == "failed" else None


def job(kind: str, subject: Id, variant: str, seconds: float) -> Job:
    return Job(sha256(f"{kind} {subject} {variant}".encode()).hexdigest()[:32], kind, subject, variant, int(seconds))


def _now() -> int:
    return int(time.time())


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, identifier: str) -> Job | None:
        return next(iter(self._select("id = ?", [identifier])), None)

    def of(self, subject: Id) -> list[Job]:
        return self._select("subject = ?", [subject])

    def listed(self, states: Sequence[State], limit: int = 1000, offset: int = 0) -> list[Job]:
        """Those that run come first, then those whose turn is next."""
        order = "ORDER BY state = 'running' DESC, awaited DESC, seconds, id LIMIT ? OFFSET ?"
        return self._select(f"state IN ({','.join('?' * len(states))}) {order}", [*states, limit, offset])

    def queued_in(self, lane: Lane, own_lanes: Sequence[Lane], limit: int) -> list[Job]:
        if lane in own_lanes:
            return self._select("state = 'queued' AND kind = ? LIMIT ?", [lane, limit])
        its_lane = "CASE WHEN seconds <= ? THEN 'short' WHEN awaited = 1 THEN 'awaited' ELSE 'long' END"
        which = f"state = 'queued' AND {its_lane} = ?" + " AND kind <> ?" * len(own_lanes)
        return self._select(f"{which} LIMIT ?", [SHORT_SECONDS, lane, *own_lanes, limit])

    def has_work_on_recordings(self) -> bool:
        return bool(self._select("state <> 'failed' AND subject <> ? LIMIT 1", [WHOLE_ARCHIVE]))

    def counts(self) -> dict[State, int]:
        return dict(self._database.query("SELECT state, COUNT(*) FROM jobs GROUP BY state"))

    def _select(self, condition: str, parameters: Sequence[Parameter]) -> list[Job]:
        return list(map(Job._make, self._database.query(f"SELECT * FROM jobs WHERE {condition}", parameters)))

    @contextmanager
    def changing(self) -> Iterator[Session]:
        with self._database.deriving() as session:
            # Two workers that changed the same rows in different orders would otherwise wait for each other.
            session.lock("jobs")
            yield session

    def _change(self, sql: str, parameters: Sequence[Parameter] = ()) -> list[Row]:
        with self.changing() as session:
            return session.run(sql, parameters)

    def add(self, session: Session, jobs: Sequence[Job]) -> None:
        session.run_many(f"INSERT INTO jobs VALUES ({','.join('?' * len(Job._fields))}) ON CONFLICT DO NOTHING", jobs)

    def drop(self, session: Session, jobs: Sequence[Job]) -> None:
        session.run_many("DELETE FROM jobs WHERE id = ?", [[each.id] for each in jobs])

    def ask_for(self, wanted: Job) -> Job:
        """Somebody waits for it, so it goes first."""
        known = self.find(wanted.id)
        if known is None or (known.state in ("due", "queued") and not known.awaited):
            with self.changing() as session:
                self.add(session, [wanted])
                session.run(
                    "UPDATE jobs SET awaited = 1, state = 'due' WHERE id = ? AND state IN ('due', 'queued')",
                    [wanted.id],
                )
        return known or wanted

    def mark(self, jobs: Sequence[Job], state: State) -> None:
        """Those of them that have not changed since they were read."""
        with self.changing() as session:
            session.run_many(
                "UPDATE jobs SET state = ? WHERE id = ? AND state = ? AND awaited = ?",
                [(state, each.id, each.state, each.awaited) for each in jobs],
            )

    def claim(self, identifier: str, run: str) -> Job | None:
        """None if another worker has it, or it is no longer due."""
        taken = self._change(
            "UPDATE jobs SET state = 'running', run = ?, attempts = attempts + 1, percent = 0, touched = ? "
            "WHERE id = ? AND state IN ('due', 'queued') RETURNING *",
            [run, _now(), identifier],
        )
        return Job._make(taken[0]) if taken else None

    def advance(self, running: Job, done: float) -> bool:
        """False if it is no longer this worker's to do."""
        return self._update(running, "percent = ?", int(100 * done))

    def finish(self, session: Session, running: Job) -> None:
        session.run("DELETE FROM jobs WHERE id = ? AND run = ?", [running.id, running.run])

    def put_back(self, running: Job, *, counted: bool) -> None:
        self._update(running, "state = 'due', run = NULL, attempts = attempts - ?", int(not counted))

    def fail(self, running: Job, cause: Wording, *, for_good: bool) -> bool:
        # A file's hash would go on identifying it after an erasure.
        kept = re.sub("[0-9a-f]{32,}", "…", json.dumps([cause.it, cause.en]))
        attempts = ATTEMPTS if for_good else running.attempts
        return self._update(running, "state = 'failed', run = NULL, cause = ?, attempts = ?", kept, attempts)

    def _update(self, running: Job, changes: str, *values: Parameter) -> bool:
        sql = f"UPDATE jobs SET {changes}, touched = ? WHERE id = ? AND run = ? RETURNING id"
        return bool(self._change(sql, [*values, _now(), running.id, running.run]))

    def revive(self, after_seconds: int) -> None:
        """The jobs whose cause of failure may have passed."""
        which, values = "state = 'failed' AND attempts < ? AND touched <= ?", [ATTEMPTS, _now() - after_seconds]
        if self._select(f"{which} LIMIT 1", values):
            self._change(f"UPDATE jobs SET state = 'due' WHERE {which}", values)

    def retry(self, identifier: str | None) -> int:
        """One job that has failed, or all. Returns how many."""
        sql = "UPDATE jobs SET state = 'due', attempts = 0 WHERE state = 'failed' AND id = COALESCE(?, id) RETURNING id"
        return len(self._change(sql, [identifier]))

    def note_worker(self, worker: str, *, present: bool) -> None:
        with self.changing() as session:
            session.run("DELETE FROM job_workers WHERE id = ? OR seen < ?", [worker, _now() - PRESENT_SECONDS])
            if present:
                session.run("INSERT INTO job_workers VALUES (?, ?)", [worker, _now()])

    def workers(self) -> int:
        present = "SELECT COUNT(*) FROM job_workers WHERE seen >= ?"
        return int(self._database.query(present, [_now() - PRESENT_SECONDS])[0][0])
