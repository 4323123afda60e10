"""Visitors wait for their turns, and a table waits for none of them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event, current_thread, main_thread

import anyio
import pytest
from httpx2 import ASGITransport, AsyncClient

from api.http import openapi
from api.http.routes import exports, media
from api.http.visitors import door, queues
from api.http.visitors.kinds import COSTLY, FILE, FORM
from archive.db.postgres_pool import THREADS
from tests.application import application
from tests.association import ocanto_record, registers
from tests.postgres import on_sqlite

PREVIEW = "/api/v1/exports"


def client_of(app, address="192.0.2.1", **options):
    return AsyncClient(transport=ASGITransport(app, client=(address, 1)), base_url="http://testserver", **options)


async def until(holds):
    with anyio.fail_after(60):
        while not holds():
            await asyncio.sleep(0.001)


@pytest.fixture
def previews(monkeypatch):
    """Each notes its `q` as it begins, and then stops until the event is set."""
    begun, go_on, preview = [], Event(), exports.preview

    def held(projector, caller, scope, *more):
        begun.append(scope.query)
        assert go_on.wait(60)
        return preview(projector, caller, scope, *more)

    monkeypatch.setattr(exports, "preview", held)
    yield begun, go_on
    go_on.set()


@on_sqlite
def test_48_previews_take_one_thread_and_another_address_does_not_wait_for_them_all(ours, previews):
    (begun, go_on), app, member = previews, application(ours.custode), ours.bearer("member")

    async def crowd():
        waiting = app.state.visitors.queue(COSTLY).open
        asked = [asyncio.create_task(client_of(app).get(f"{PREVIEW}?q=crowd")) for _ in range(48)]
        await until(lambda: begun and waiting.total() == 48)
        asked.append(asyncio.create_task(client_of(app, "192.0.2.2").get(f"{PREVIEW}?q=other")))
        await until(lambda: waiting.total() == 49)
        assert (await client_of(app).get("/oai")).status_code == 200
        assert (begun, anyio.to_thread.current_default_thread_limiter().borrowed_tokens) == (["crowd"], 1)
        asked.append(asyncio.create_task(client_of(app, headers=member).get(f"{PREVIEW}?q=member")))
        await until(lambda: len(begun) == 2)
        go_on.set()
        return {each.status_code for each in await asyncio.gather(*asked)}, waiting

    assert asyncio.run(crowd()) == ({200}, {})
    assert begun[:4] == ["crowd", "member", "other", "crowd"]


@on_sqlite
@pytest.mark.parametrize(("limit", "value"), [("PATIENCE_SECONDS", 0), ("MOST_OPEN", 1)])
def test_a_queue_has_an_end(ours, previews, monkeypatch, limit, value):
    (begun, go_on), app = previews, application(ours.custode)

    async def three():
        first = asyncio.create_task(client_of(app).get(PREVIEW))
        await until(lambda: begun)
        with monkeypatch.context() as limited:
            limited.setattr(door, limit, value)
            second = await client_of(app).get(PREVIEW)
        go_on.set()
        return [
            (each.status_code, "retry-after" in each.headers)
            for each in (await first, second, await client_of(app).get(PREVIEW))
        ]

    assert asyncio.run(three()) == [(200, False), (429, True), (200, False)]


def test_a_table_plays_while_every_other_thread_and_connection_is_taken(ours):
    app, game, member = application(ours.custode), ours.add(ocanto_record()), ours.bearer("member")
    all_read, go_on = Barrier(THREADS + 1, timeout=60), Event()

    def read():
        with ours.archive.database.reading():
            all_read.wait()
            assert go_on.wait(60)

    async def play(readers):
        laptop, threads = client_of(app, headers=member), anyio.to_thread.current_default_thread_limiter()
        await laptop.get(f"/games/{game}/table")
        for _ in range(THREADS):
            readers.submit(read)
        all_read.wait()
        for _ in range(threads.total_tokens):
            threads.acquire_on_behalf_of_nowait(object())
        with anyio.fail_after(20), app.state.watch.following(ours_play) as screen:
            moved = await laptop.post(f"/api/v1/games/{game}/moves", json=registers("Il forno"))
            await until(lambda: screen.play.move == 1)
            return moved.status_code, "Il forno" in (await laptop.get(f"/games/{game}/table")).text

    ours_play = ours.archive.plays.find(game).play
    with ThreadPoolExecutor(THREADS) as readers:
        try:
            assert asyncio.run(play(readers)) == (201, True)
        finally:
            go_on.set()


@on_sqlite
def test_a_visitor_lets_a_tables_work_go_first(ours, monkeypatch, previews):
    (begun, go_on), app, has_moved = previews, application(ours.custode), Event()
    monkeypatch.setattr(queues, "GIVE_WAY_SECONDS", 60)
    member = ours.bearer("member")
    go_on.set()

    async def both():
        move = asyncio.create_task(app.state.table_work.do(lambda: has_moved.wait(60) and begun.append("move")))
        visit = asyncio.create_task(client_of(app).get(f"{PREVIEW}?q=visit"))
        await until(lambda: app.state.visitors.queue(COSTLY).open)
        # Many times the steps that the preview would need to begin.
        for _ in range(10):
            await client_of(app, headers=member).get("/api/v1/games")
        has_moved.set()
        await asyncio.gather(move, visit)

    asyncio.run(both())

    assert begun == ["move", "visit"]


@on_sqlite
@pytest.mark.parametrize("stalls", ["sending", "reading"])
def test_slow_clients_hold_no_turn_and_an_address_has_only_so_many_bodies_under_way(ours, stalls, monkeypatch):
    app, stalled = application(ours.custode), []
    monkeypatch.setattr(door, "MOST_OPEN_FORMS", FORM.at_once + 1)

    async def stall(*message):
        stalled.append(message)
        await anyio.sleep_forever()

    async def whole():
        return {"type": "http.request"}

    async def crowd():
        request = {"type": "http", "method": "POST", "scheme": "http", "path": "/oai", "query_string": b""}
        request |= {"headers": [(b"host", b"testserver")], "client": ("192.0.2.1", 1)}
        async with anyio.create_task_group() as slow:
            for _ in range(FORM.at_once + 1):
                slow.start_soon(app, dict(request), stall if stalls == "sending" else whole, stall)
            await until(lambda: len(stalled) > FORM.at_once)
            own, other = client_of(app), client_of(app, "192.0.2.2")
            answers = await other.post("/oai"), await own.get("/oai"), await own.post("/sign-in")
            slow.cancel_scope.cancel()
        return [each.status_code for each in answers]

    assert asyncio.run(crowd()) == [200, 200, 429]


@on_sqlite
def test_the_api_is_described_away_from_the_event_loop(ours, monkeypatch):
    app = application(ours.custode)
    monkeypatch.setattr(app, "openapi", lambda: {"in_the_loop": current_thread() is main_thread()})
    monkeypatch.setattr(openapi, "_as_json", openapi._as_json.__wrapped__)

    assert asyncio.run(client_of(app).get("/openapi.json")).json() == {"in_the_loop": False}


@on_sqlite
def test_those_who_wait_for_a_copy_hold_no_turn(ours, monkeypatch):
    app, looks = application(ours.custode), set()
    monkeypatch.setattr(media, "LOOK_SECONDS", 600)

    async def not_ready(look, patient):
        looks.add(look)

    async def crowd():
        monkeypatch.setattr(media, "run_in_threadpool", not_ready)
        async with anyio.create_task_group() as waiting:
            for _ in range(FILE.at_once + 1):
                waiting.start_soon(client_of(app).get, "/api/v1/recordings/1/copy")
            await until(lambda: len(looks) > FILE.at_once)
            waiting.cancel_scope.cancel()
        return app.state.visitors.queue(FILE).open

    assert asyncio.run(crowd()) == {}
