"""A server makes only so many exports at once, and gets each place back however its export ends."""

import anyio
import pytest
from starlette.testclient import TestClient

from api.app import create_app
from api.http import export_limit
from api.http.export_limit import AT_ONCE

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
CSL = "/api/v1/exports/csl"


async def stalled_download(app, begun, gone):
    """A visitor who reads nothing, until they are `gone`."""

    async def receive():
        await gone.wait()
        return {"type": "http.disconnect"}

    async def send(message):
        if message["type"] == "http.response.start":
            return await begun.send(message["status"])
        return await anyio.sleep_forever()

    request = {"type": "http", "method": "GET", "scheme": "http", "path": CSL, "query_string": b""}
    await app(request | {"headers": [(b"host", b"testserver")], "client": ("testclient", 1)}, receive, send)


def test_visitors_who_hold_every_place_keep_out_other_visitors_alone_and_only_until_they_go(ours):
    app, answers = create_app(ours.custode), []
    visitor, member = TestClient(app), TestClient(app, headers=ours.bearer("member"))

    async def crowd():
        (begun, statuses), gone = anyio.create_memory_object_stream(AT_ONCE), anyio.Event()
        with begun, statuses, anyio.fail_after(60):
            async with anyio.create_task_group() as visitors:
                for _ in range(AT_ONCE):
                    visitors.start_soon(stalled_download, app, begun, gone)
                    assert await statuses.receive() == 200
                answers.extend([await anyio.to_thread.run_sync(each.get, CSL) for each in (visitor, member)])
                gone.set()

    anyio.run(crowd)

    assert [(each.status_code, each.headers.get("retry-after")) for each in answers] == [(429, "30"), (200, None)]
    assert visitor.get(CSL).status_code == 200


def test_a_place_comes_back_after_a_download_a_refusal_or_a_stall(ours, monkeypatch):
    visitor = TestClient(app := create_app(ours.custode))
    for path, status in ((CSL, 200), ("/api/v1/exports/vtt", 404), ("/api/v1/exports/record", 422)):
        assert [visitor.get(path).status_code for _ in range(AT_ONCE + 1)] == [status] * (AT_ONCE + 1)
    monkeypatch.setattr(export_limit, "STALLED_SECONDS", 0.01)

    async def stall():
        begun, statuses = anyio.create_memory_object_stream(1)
        with begun, statuses, anyio.fail_after(60):
            await stalled_download(app, begun, anyio.Event())
            return statuses.receive_nowait()

    assert [anyio.run(stall) for _ in range(AT_ONCE + 1)] == [200] * (AT_ONCE + 1)
