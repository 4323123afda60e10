"""Two writers, each with its own connections and cache, as two processes have."""

import random
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from threading import Barrier

import pytest

from archive.storage.envelope import Head
from domain.errors import Conflict, IllegalMove, Refusal, Stale
from domain.privacy.levels import OPERATOR, LevelSet
from tests import players
from tests.association import ocanto_record, registers, tale_record


@pytest.fixture
def theirs(open_archive, settings):
    return open_archive(settings)


def race(first, second, *, between):
    """Both decide before either stores. Returns what each gave or raised, refusals last."""
    barrier = Barrier(2, timeout=60)
    for association in between:
        log = association.archive.log

        def store_together(commit, log=log):
            del log.store
            barrier.wait()
            log.store(commit)

        log.store = store_together
    with ThreadPoolExecutor(2) as pool:
        running = [pool.submit(first), pool.submit(second)]
    return sorted((each.exception() or each.result() for each in running), key=lambda end: isinstance(end, Exception))


@pytest.mark.parametrize(("options", "refusal"), [({}, Conflict), ({"only_at": [0]}, Stale)])
def test_of_two_racing_moves_one_wins_and_the_other_is_told_why(ours, theirs, options, refusal):
    game = ours.add(ocanto_record())

    won, lost = race(
        partial(ours.move, game, registers("Il forno"), **options),
        partial(theirs.move, game, registers("La fontana"), **options),
        between=(ours, theirs),
    )

    assert type(lost) is refusal
    assert "move 1" in str(lost)
    assert ours.state(game) == theirs.state(game) == won
    assert len(ours.titles()) == len(ours.sql("SELECT * FROM vault WHERE kind = 'words'")) == 1


def test_a_request_that_races_its_own_repeat_makes_one_move_and_both_hear_of_it(ours, theirs):
    game, roll = ours.add(ocanto_record()), {"move": "roll", "player": "Anna"}

    first, second = race(
        partial(ours.move, game, roll, key="k"), partial(theirs.move, game, roll, key="k"), between=(ours, theirs)
    )

    assert first == second == ours.state(game)
    assert first["move"] == 1


def test_two_imports_of_one_record_at_once_store_it_once(ours, theirs):
    record = ocanto_record(registers("Il forno"))

    receipts = race(partial(ours.receipt, record), partial(theirs.receipt, record), between=(ours, theirs))

    assert sorted(receipt.duplicate for receipt in receipts) == [False, True]
    assert ours.titles() == ["Il forno"]


@pytest.mark.parametrize("world_exists", [False, True])
def test_of_two_games_opened_at_once_in_one_world_exactly_one_starts(ours, theirs, world_exists):
    if world_exists:
        ours.add(tale_record({"move": "end"}))

    won, lost = race(
        partial(ours.add, tale_record(), new_table=True),
        partial(theirs.add, tale_record(world="BRUMALONGA"), new_table=True),
        between=(ours, theirs),
    )

    assert isinstance(lost, IllegalMove)
    assert f"The game {won} is still being played" in str(lost)
    assert [line.games for line in ours.worlds().all().items] == [1 + world_exists]


def test_a_retraction_and_a_new_game_never_both_hold_a_world(ours, theirs):
    ended = ours.add(tale_record({"move": "end"}))

    _, lost = race(
        partial(ours.move, ended, {"move": "retract", "to": 0}),
        partial(theirs.add, tale_record(), new_table=True),
        between=(ours, theirs),
    )

    assert isinstance(lost, Refusal)
    assert [game["status"] for game in ours.games()].count("playing") == 1


def test_readers_miss_nothing_while_others_write_and_rebuild(ours, theirs):
    def write(association, seed):
        game = association.add(players.set_up("ocanto", random.Random(seed)), new_table=True)
        for number in range(25):
            association.move(game, registers(f"parola{seed}x{number}", "Zenobia"))
            assert association.titles(f"parola{seed}x{number}") == [f"parola{seed}x{number}"]

    def rebuild(association):
        for _ in range(6):
            association.custode.projector.rebuild()

    with ThreadPoolExecutor(6) as pool:
        running = [pool.submit(write, each, seed) for seed, each in enumerate((ours, ours, theirs, theirs))]
        running += [pool.submit(rebuild, each) for each in (ours, theirs)]

    assert [each.exception() for each in running] == [None] * 6
    assert len(ours.titles()) == 100
    assert len(ours.sql("SELECT * FROM projections")) == 1


def test_the_logs_order_is_the_order_of_commits(ours, theirs):
    """Were a later place committed first, a reader that passed it would never see the earlier one."""
    first, second = ours.archive.commit(OPERATOR), theirs.archive.commit(OPERATOR)
    first.add(Head("game-first"), [LevelSet(level="public")])
    second.add(Head("game-second"), [LevelSet(level="public")])

    with ThreadPoolExecutor(1) as pool, ours.archive.database.writing() as session:
        session.insert_events(first.events)
        overtaking = pool.submit(theirs.archive.log.store, second)
        wait([overtaking], timeout=0.5)
        seen_meanwhile = theirs.archive.log.batch(0)

    assert seen_meanwhile == []
    assert [each.stream for each in theirs.archive.log.batch(0)] == ["game-first", "game-second"]
