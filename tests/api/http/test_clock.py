import time
from datetime import timedelta

from fastapi.testclient import TestClient

from api.app import create_app
from api.http.routes import clock
from tests.postgres import on_sqlite


@on_sqlite
def test_upkeep_tells_of_the_doubt_and_only_the_clocks_own_date_confirms_it(ours, browser):
    ours.enter("Il pane")
    admin, then = browser(headers=ours.bearer("admin")), ours.archive.clock() - timedelta(days=365)
    ours.archive.clock = lambda: then

    assert admin.get("/api/v1/upkeep").json()["clock"]["kind"] == "behind"
    days = [str(then.date() + timedelta(days=1)), "ieri", str(then.date())]
    assert [admin.put("/api/v1/clock", json={"today": day}).status_code for day in days] == [409, 422, 204]
    assert "clock" not in admin.get("/api/v1/upkeep").json()


@on_sqlite
def test_a_server_notices_by_itself_and_says_so_once(ours, monkeypatch):
    said = []
    monkeypatch.setattr(clock, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(clock.logger, "warning", lambda form, doubt: said.append(doubt.kind))
    ours.enter("Il pane")
    then, readings = ours.archive.clock() - timedelta(days=1), []

    with TestClient(create_app(ours.custode)):
        ours.archive.clock = lambda: readings.append(then) or then
        while len(readings) < 20:
            time.sleep(0.01)

    assert said == ["behind"]
