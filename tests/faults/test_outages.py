"""PostgreSQL stops, or crashes, under a server that is at work."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier, Event
from typing import NamedTuple

import pytest

from archive.db.postgres_pool import THREADS
from archive.integrity.verify import verify
from tests.association import ocanto_record, registers
from tests.processes import Server, until

pytestmark = pytest.mark.parametrize("new_settings", ["postgresql"], indirect=True)


class Answer(NamedTuple):
    asked: float
    answered: float
    status: int
    retry_after: str | None


def play_and_search(client, game, answers, enough):
    """Sends each move until it is acknowledged. Returns how many were."""

    def succeeds(method, path, **options):
        asked, answer = time.monotonic(), client.request(method, path, **options)
        answers.append(Answer(asked, time.monotonic(), answer.status_code, answer.headers.get("retry-after")))
        assert answer.status_code in (200, 201, 503), answer.text
        return answer.is_success

    for made in count():
        if enough.is_set():
            return made
        move = {"json": registers(f"mossa {made}"), "headers": {"Idempotency-Key": str(made)}}
        until(lambda move=move: succeeds("POST", f"/api/v1/games/{game}/moves", **move), seconds=120)
        succeeds("GET", "/api/v1/register?q=mossa&limit=3")
    return None


def test_a_restart_gives_503_with_retry_after_and_then_service_at_once(ours, settings, cluster, tmp_path, long, report):
    outages = [("fast", 0), ("immediate", 0)] * (9 if long else 1) + [("fast", 20), ("immediate", 70)] * long
    games = [ours.add(ocanto_record(), new_table=True) for _ in range(16 if long else 3)]
    member, answers, enough, recoveries = ours.bearer("member"), [], Event(), []

    def since(moment):
        return [each for each in answers[-1000:] if each.asked > moment]

    with Server(settings, tmp_path) as server, ThreadPoolExecutor(len(games)) as pool:
        players = [pool.submit(play_and_search, server.client(member), game, answers, enough) for game in games]
        try:
            until(lambda: len(answers) > 2 * len(games))
            for mode, seconds in outages:
                cluster.stop(mode)
                try:
                    down = time.monotonic()
                    until(lambda: since(down + seconds), seconds=seconds + 60)  # noqa: B023
                    assert (
                        {each.status for each in since(down)} == {server.client().get("/healthz").status_code} == {503}
                    )
                finally:
                    cluster.start()
                back = time.monotonic()
                until(lambda: len(since(back)) > 4 * len(games))  # noqa: B023
                assert {each.status for each in since(back)} <= {200, 201}
                recoveries.append(min(each.answered for each in since(back)) - back)
        finally:
            enough.set()
        made = [each.result() for each in players]

    refused = [each for each in answers if each.status == 503]
    assert {each.retry_after for each in refused} == {"2"}
    assert ([ours.state(game)["move"] for game in games], verify(ours.archive).faults) == (made, [])
    assert len(ours.titles("mossa")) == sum(made)
    assert "mossa" not in server.log
    report(
        f"{len(outages)} outages, {sum(made):,} moves, {len(refused):,} refusals, the slowest of them in "
        f"{max(each.answered - each.asked for each in refused):.2f} s; back within {max(recoveries):.2f} s"
    )


@pytest.mark.parametrize("trusted_seconds", [0, 60])
def test_a_connection_that_died_while_idle_costs_no_request(ours, monkeypatch, cluster, trusted_seconds):
    monkeypatch.setattr("archive.db.postgres_pool.TRUSTED_SECONDS", trusted_seconds)
    ((connection,),) = ours.sql("SELECT pg_backend_pid()")

    cluster.execute(f"SELECT pg_terminate_backend({connection}, 60000)")

    assert ours.sql("SELECT pg_backend_pid()") != [(connection,)]


def test_readers_who_each_need_a_second_connection_do_not_wait_for_one_another(ours):
    database, together = ours.archive.database, Barrier(THREADS, timeout=60)

    def read(_):
        with database.reading():
            together.wait()
            return database.query("SELECT 1")

    with ThreadPoolExecutor(3 * THREADS) as pool:
        assert list(pool.map(read, range(3 * THREADS))) == [[(1,)]] * 3 * THREADS
    assert ours.sql("SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()") <= [(2 * THREADS,)]
