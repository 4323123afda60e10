from datetime import UTC, datetime

import pytest

from archive.storage import log
from domain.errors import Unavailable
from projections.engine.projector import Projector
from projections.engine.tables import Projection
from projections.indexes.registry import PROJECTIONS
from tests.association import example, ocanto_record, registers


class Counter(Projection):
    """Stands for a projection that a later release adds."""

    version = 1

    def create(self, tables):
        tables.create("seen", "key BIGINT")

    def apply(self, tables, batch, values):
        tables.run_many("INSERT INTO #seen VALUES (?)", [(each.order,) for each in batch])


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(log, "BATCH", 7)


def test_a_read_shows_the_last_write_of_another_process(ours, open_archive, settings):
    theirs, game = open_archive(settings), ours.add(ocanto_record())
    assert theirs.titles() == []

    ours.move(game, registers("Il forno"))

    assert (theirs.titles(), theirs.games()[0]["moves"]) == (["Il forno"], 1)


def test_a_rebuild_mends_damaged_tables_and_reports_every_event(ours):
    ours.add(example("ocanto-all"))
    before, progress = ours.search(), []
    ours.sql("DROP TABLE p1_items")

    ours.custode.projector.rebuild(progress.append)

    assert ours.search() == before
    assert sum(progress) == ours.archive.log.size()


def test_the_old_tables_serve_during_a_rebuild_and_after_one_that_broke_off(ours):
    game = ours.add(example("ocanto-first") | {"moves": example("ocanto-first")["moves"][:20]})
    ours.search()

    def interrupt(taken):
        ours.move(game, registers("Durante", "Zefirina"))
        assert ours.titles("durante") == ["Durante"]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ours.custode.projector.rebuild(interrupt)
    during = ours.search()
    ours.custode.projector.rebuild()

    assert ours.search() == during
    assert len(ours.sql("SELECT * FROM projections")) == 1


def test_a_new_version_rebuilds_by_itself_and_the_old_release_then_stops(ours):
    ours.add(example("ocanto-first"))
    ours.search()

    with Projector(ours.archive, (*PROJECTIONS, Counter())).reading() as tables:
        seen = tables.run("SELECT COUNT(*), COUNT(DISTINCT key) FROM #seen")

    assert seen == [(ours.archive.log.size(),) * 2]
    with pytest.raises(Unavailable, match="newer Custode"):
        ours.search()


def test_a_batch_never_ends_inside_a_commit(ours):
    """Or a reader could meet an entry whose retraction, in the same import, is not yet applied."""
    ours.add(example("ocanto-first"))
    size = ours.archive.log.size()
    ours.archive.clock = lambda: datetime(2030, 1, 1, tzinfo=UTC)
    ours.add(ocanto_record())

    assert len(ours.archive.log.batch(0)) == size > 100


def test_a_batch_ends_early_with_the_commit_that_opens_too_many_streams(ours, monkeypatch):
    monkeypatch.setattr(log, "BATCH", 1000)
    monkeypatch.setattr(log, "BATCH_OPENINGS", 2)
    ours.add(ocanto_record())
    size = ours.archive.log.size()
    ours.archive.clock = lambda: datetime(2030, 1, 1, tzinfo=UTC)
    ours.add(example("ocanto-first"))

    assert len(ours.archive.log.batch(0)) == size < ours.archive.log.size()
