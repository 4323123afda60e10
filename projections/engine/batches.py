"""Applies one batch of the log to one generation of tables."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from archive.archive import Archive
from archive.storage import vault
from archive.storage.envelope import Recorded
from projections.engine.tables import Projection, Tables

PATIENCE_SECONDS = 2
"""After so long, whoever waits for an earlier batch applies it too."""


class Turn(NamedTuple):
    """The events between two places of the log, for one generation."""

    generation: int
    after: int
    until: int


class Batches:
    def __init__(self, archive: Archive, projections: Sequence[Projection]) -> None:
        self._log, self._database = archive.log, archive.database
        self._projections = projections

    def apply(self, generation: int, after: int, batch: Sequence[Recorded]) -> None:
        """Unless another process just has."""
        self._store(Turn(generation, after, batch[-1].order), self._prepare(batch))

    def take(self, turn: Turn) -> int:
        """Prepares it while another process stores the batch before, and then stores it. Returns its size."""
        batch = self._log.between(turn.after, turn.until)
        if self._position(turn) <= turn.after:
            prepared, since = self._prepare(batch), time.monotonic()
            while (position := self._position(turn)) < turn.after:
                if time.monotonic() - since > PATIENCE_SECONDS:
                    self.apply(turn.generation, position, self._log.between(position, turn.after))
                time.sleep(0.003)
            self._store(turn, prepared)
        return len(batch)

    def _position(self, turn: Turn) -> int:
        """A generation that was dropped needs nothing more."""
        found = self._database.query("SELECT position FROM projections WHERE generation = ?", [turn.generation])
        return int(found[0][0]) if found else turn.until

    def _prepare(self, batch: Sequence[Recorded]) -> list[Callable[[Tables], None]]:
        values = vault.read(self._database, {words for each in self._projections for words in each.needs(batch)})
        return [projection.prepare(batch, values) for projection in self._projections]

    def _store(self, turn: Turn, prepared: Sequence[Callable[[Tables], None]]) -> None:
        with self._database.deriving() as session:
            session.lock("catch-up")
            if session.run(
                "UPDATE projections SET position = ? WHERE generation = ? AND position = ? RETURNING 1",
                (turn.until, turn.generation, turn.after),
            ):
                tables = Tables(self._database, session, turn.generation)
                for apply in prepared:
                    apply(tables)
