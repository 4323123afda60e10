import logging

from tests.association import registers, tale_record


def test_the_log_holds_no_name_or_told_word_even_after_a_fault(client, caplog, monkeypatch):
    def fail(projector, viewer, query, *more, **options):
        raise ValueError(query)

    caplog.set_level(logging.INFO, "custode")
    client.post("/api/v1/games", json=tale_record(registers("sbrisolo")))
    client.get("/api/v1/worlds/Brumalonga")
    token = client.headers["authorization"].split()[1]
    client.get(f"/seat/{token}")
    monkeypatch.setattr("api.http.routes.register.search", fail)

    response = client.get("/api/v1/register?q=sbrisolo")

    assert (response.status_code, response.headers["content-type"]) == (500, "application/problem+json")
    assert "GET /api/v1/worlds/{name:path} 200" in caplog.text
    assert "ValueError" in caplog.text
    assert [word for word in ("sbrisolo", "Brumalonga", "Anna", token) if word in caplog.text + response.text] == []
