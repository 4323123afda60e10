import logging

import pytest
from fastapi.testclient import TestClient

from api.http.app import create_app
from api.settings import Settings
from api.wiring import Custode
from tests import postgres
from tests.association import registers, tale_record


def test_the_log_holds_no_name_or_told_word_even_after_a_fault(client, caplog, monkeypatch):
    def fail(projector, viewer, query, *more, **options):
        raise ValueError(query)

    caplog.set_level(logging.INFO, "custode")
    client.post("/api/v1/games", json=tale_record(registers("sbrisolo")))
    client.get("/api/v1/worlds/Brumalonga")
    token = client.headers["authorization"].split()[1]
    client.get(f"/seat/{token}")
    monkeypatch.setattr("api.http.register.search", fail)

    response = client.get("/api/v1/register?q=sbrisolo")

    assert (response.status_code, response.headers["content-type"]) == (500, "application/problem+json")
    assert "GET /api/v1/worlds/{name:path} 200" in caplog.text
    assert "ValueError" in caplog.text
    assert [word for word in ("sbrisolo", "Brumalonga", "Anna", token) if word in caplog.text + response.text] == []


@pytest.mark.usefixtures("cluster")
def test_health_follows_postgresql_through_a_restart():
    with (
        postgres.running_cluster() as own,
        own.database() as url,
        TestClient(create_app(Custode(Settings(database_url=url)))) as client,
    ):
        assert client.get("/healthz").json() == {"status": "ok"}
        own.stop()
        down = client.get("/healthz").status_code
        own.start()

        assert (down, client.get("/healthz").status_code) == (503, 200)
