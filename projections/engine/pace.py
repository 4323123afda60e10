"""How one caller catches up: a batch at a time, or, from far behind, with a second process."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from archive.archive import Archive
from archive.jobs.pair import Pair
from projections.engine.batches import Batches, Turn
from projections.engine.tables import Projection

Progress = Callable[[int], None]
"""Called with the number of events in each batch."""
LONG_WAY = 8000
"""So many events behind, it is worth starting a second process."""


class Pace:
    def __init__(self, archive: Archive, projections: Sequence[Projection], progress: Progress | None) -> None:
        self._archive, self._projections = archive, projections
        self._progress = progress or (lambda events: None)
        self._has_hurried = False

    def advance(self, generation: int, position: int, end: int) -> None:
        """Apply some of the events after `position`, unless another process just has. There is one at `end`."""
        if end - position >= LONG_WAY and not self._has_hurried:
            self._has_hurried = True
            self._hurry(generation, position)
        else:
            batch = self._archive.log.batch(position)
            Batches(self._archive, self._projections).apply(generation, position, batch)
            self._progress(len(batch))

    def _hurry(self, generation: int, position: int) -> None:
        """In long batches, of which two processes take turns to store one and to prepare the next.

        It stops when the log grows: somebody is at work then, who needs a core, and on SQLite the write lock.
        """
        log, end = self._archive.log, self._archive.log.end()

        def turns() -> Iterator[Turn]:
            after = position
            while after < end == log.end():
                yield (turn := Turn(generation, after, log.end_of_long_batch(after)))
                after = turn.until

        with Pair(self._archive, partial(Batches, projections=self._projections)) as pair:
            for taken in pair.map(Batches.take, turns()):
                self._progress(taken)
