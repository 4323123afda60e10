"""Keeps the projections up with the log. One path serves live reads and rebuilds: catch up in batches.

The projections share one position and one generation of tables, so that a query can join them behind the gate.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

from archive.archive import Archive
from archive.db.interface import Row, Session
from domain.errors import Unavailable
from projections.engine.pace import Pace, Progress
from projections.engine.tables import Projection, Tables

_SELECT = "SELECT generation, version, position, serving, tables FROM projections ORDER BY generation"


class Generation(NamedTuple):
    number: int
    version: int
    position: int
    serving: int
    tables: str


class Projector:
    def __init__(self, archive: Archive, projections: Sequence[Projection]) -> None:
        self.archive = archive
        self._database = archive.database
        self._projections = projections
        # Versions only rise, so their sum does too.
        self._version = sum(projection.version for projection in projections)
        self._one_at_a_time = Lock()

    @contextmanager
    def reading(self) -> Iterator[Tables]:
        """The tables, holding at least all that was stored before this call."""
        end = self.archive.log.end()
        while True:
            with self._database.reading() as session:
                session.lock("projection-tables", shared=True)
                if (serving := self._serving(session.look_up(_SELECT))) and serving.position >= end:
                    yield Tables(self._database, session, serving.number)
                    return
            self.catch_up()

    def catch_up(self, progress: Progress | None = None) -> None:
        end, pace = self.archive.log.end(), Pace(self.archive, self._projections, progress)
        while not (serving := self._serving(self._database.query(_SELECT))) or serving.position < end:
            with self._one_at_a_time:
                if not (serving := self._serving(self._database.query(_SELECT))):
                    self._build(afresh=False, progress=progress)
                elif serving.position < end:
                    pace.advance(serving.number, serving.position, end)

    def backlog(self) -> int:
        """About how many events the next read must wait for."""
        generations = map(Generation._make, self._database.query(_SELECT))
        reached = next((each.position for each in generations if each.version == self._version), 0)
        return max(self.archive.log.end() - reached, 0)

    def rebuild(self, progress: Progress | None = None) -> None:
        """Make all tables anew beside the old ones, which serve until the swap."""
        self._build(afresh=True, progress=progress)

    def settle(self) -> list[str]:
        """Leave no table behind the log, not even a half-built one. Returns the names of those that remain."""
        self._build(afresh=False)
        self.catch_up()
        return [table for row in self._database.query(_SELECT) for table in Generation(*row).tables.split()]

    def _serving(self, rows: Sequence[Row]) -> Generation | None:
        generations = [Generation(*row) for row in rows]
        if any(each.version > self._version for each in generations):
            raise Unavailable("A newer Custode has rebuilt this archive's projections. Upgrade this one too.")
        return next((each for each in generations if each.serving and each.version == self._version), None)

    def _build(self, *, afresh: bool, progress: Progress | None = None) -> None:
        number, pace = self._begin(afresh=afresh), Pace(self.archive, self._projections, progress)
        # Two builders help each other along. If a later rebuild replaces this one, its tables are followed instead.
        while (newest := Generation(*self._database.query(_SELECT)[-1])).number >= number and not newest.serving:
            self._serving([newest])
            if newest.position < (end := self.archive.log.end()):
                pace.advance(newest.number, newest.position, end)
            else:
                self._swap(newest)

    def _begin(self, *, afresh: bool) -> int:
        with self._database.writing() as session:
            session.lock("catch-up")
            rows = session.run(_SELECT)
            self._serving(rows)
            generations = [Generation(*row) for row in rows]
            if not afresh and generations and generations[-1].version == self._version:
                return generations[-1].number
            self._drop(session, [each for each in generations if not each.serving])
            tables = Tables(self._database, session, generations[-1].number + 1 if generations else 1)
            for projection in self._projections:
                projection.create(tables)
            row = (tables.generation, self._version, " ".join(tables.created))
            session.run("INSERT INTO projections VALUES (?, ?, 0, 0, ?)", row)
            return tables.generation

    def _swap(self, built: Generation) -> None:
        with self._database.writing() as session:
            session.lock("catch-up")
            generations = [Generation(*row) for row in session.run(_SELECT)]
            # A reader who has caught the old tables up must not be handed new ones that are behind them.
            if generations[-1] == built and all(each.position <= built.position for each in generations):
                session.lock("projection-tables")
                self._drop(session, generations[:-1])
                session.run("UPDATE projections SET serving = 1")

    def _drop(self, session: Session, generations: Sequence[Generation]) -> None:
        for generation in generations:
            for table in generation.tables.split():
                session.drop(table)
            session.run("DELETE FROM projections WHERE generation = ?", [generation.number])
