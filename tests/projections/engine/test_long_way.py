"""Catching up in long batches and two processes gives the tables that followed the log event by event."""

import random

import pytest

from archive.storage import log
from projections.engine import batches, pace
from projections.engine.batches import Batches, Turn
from projections.indexes.registry import PROJECTIONS
from tests.association import example, ocanto_record, registers
from tests.pairs import answers_of_the_second
from tests.postgres import on_sqlite
from tests.projections.indexes.test_visibility import Life, tables_of

__all__ = ["answers_of_the_second"]


@pytest.fixture
def hurry(monkeypatch, answers_of_the_second):
    def begin():
        monkeypatch.setattr(log, "BATCH", 4)
        monkeypatch.setattr(pace, "LONG_WAY", 30)
        return answers_of_the_second

    return begin


def all_but_items(ours):
    ((generation,),) = ours.sql("SELECT generation FROM projections")
    names = "games undone changes retellings offers offer_keepers offer_clock words tallies people imports"
    rows = {name: ours.sql(f"SELECT * FROM p{generation}_{name}") for name in names.split()}
    rows["tallies"] = [row for row in rows["tallies"] if row[-1]]
    return {name: sorted(own, key=repr) for name, own in rows.items()}


def test_two_processes_build_the_tables_that_followed_live_play(ours, hurry):
    life = Life(ours, random.Random(3))
    ours.add(example("quella-volta-1"))
    ours.import_sheet("titolo;custode\n" + "".join(f"Voce {n};Rosa\n" for n in range(60)), level="public")
    for _ in range(25):
        life.go_on()
        ours.custode.projector.catch_up()
    live, progress, answered = (tables_of(ours), all_but_items(ours)), [], hurry()

    ours.custode.projector.rebuild(progress.append)

    assert (tables_of(ours), all_but_items(ours)) == live
    assert sum(progress) == ours.archive.log.size()
    assert len(answered) > 1
    assert all(answered)


@on_sqlite
def test_it_gives_way_to_a_move_and_loses_to_an_erasure(ours, open_archive, settings, hurry):
    game = ours.add(ocanto_record(registers("Prima")))
    made = [ours.enter(f"Voce {n}", text="parolasparita" * (n == 17)) for n in range(90)]
    theirs, waiting = open_archive(settings), [True]
    theirs.search()
    answered = hurry()

    def meanwhile(taken):
        if waiting and waiting.pop():
            theirs.move(game, registers("Durante"))
            assert theirs.titles("durante") == ["Durante"]
            assert theirs.erasure(made[17], person=False).carry_out().scrubbed

    ours.custode.projector.rebuild(meanwhile)

    assert len(ours.search()) == 91
    assert all(answered)
    assert not any(b"parolasparita" in each.read_bytes() for each in settings.data.glob("custode.sqlite3*"))


@on_sqlite
def test_a_batch_whose_forerunner_never_comes_applies_that_too(ours, monkeypatch):
    monkeypatch.setattr(batches, "PATIENCE_SECONDS", 0)
    ours.search()
    for title in ("Uno", "Due", "Tre"):
        ours.enter(title)

    Batches(ours.archive, PROJECTIONS).take(Turn(1, 2, 3))

    assert ours.sql("SELECT COUNT(*), (SELECT position FROM projections) FROM p1_items") == [(3, 3)]
