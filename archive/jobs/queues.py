"""Huey's queues, one for each lane. They say whose turn it is, and hold nothing but the ids of jobs."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from huey import Huey
from huey.api import TaskWrapper
from huey.registry import Message
from huey.serializer import Serializer

from archive.db.interface import Database
from archive.jobs.attempts import Outcome
from archive.jobs.ledger import Job, Lane
from domain.errors import Unavailable

_FIRST = 10**9


class _Json(Serializer):  # type: ignore[misc]
    """In place of pickles, which would let whoever can write to the database run code on every worker."""

    def _serialize(self, message: Message) -> bytes:
        return json.dumps(message).encode()

    def _deserialize(self, stored: bytes) -> Message:
        message = Message(*json.loads(stored))
        return message._replace(args=tuple(message.args))


class Queues:
    """Each is opened when it is first needed, and again after a fault."""

    def __init__(self, database: Database, do: Callable[[str], Outcome | None]) -> None:
        self._database = database
        self._do = do
        self._open: dict[Lane, tuple[Huey, TaskWrapper]] = {}

    def put(self, job: Job, lane: Lane) -> None:
        with self._queue(lane) as (_huey, task):
            task(job.id, priority=job.awaited * _FIRST - job.seconds)

    def take(self, lane: Lane) -> Callable[[], Outcome | None] | None:
        """The next task, to be called."""
        with self._queue(lane) as (huey, _task):
            taken = huey.dequeue()
        return None if taken is None else taken.execute

    @contextmanager
    def _queue(self, lane: Lane) -> Iterator[tuple[Huey, TaskWrapper]]:
        try:
            if lane not in self._open:
                huey = self._database.queue(lane, results=False, serializer=_Json())
                self._open[lane] = huey, huey.task(name="job")(self._do)
            yield self._open[lane]
        except self._database.queue_faults as error:
            self.close()
            raise Unavailable(f"The queue of jobs cannot be used: {' '.join(str(error).split())}") from error

    def close(self) -> None:
        while self._open:
            with suppress(*self._database.queue_faults):
                self._open.popitem()[1][0].storage.close()
