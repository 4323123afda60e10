"""A lost answer and a retry make one thing."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from api.http import retries
from api.http.routes import register
from api.pages.routers import PAGES
from archive.register import sheet_imports
from archive.storage import keyed_requests
from domain.errors import Conflict

KEY, ENTRIES = {"Idempotency-Key": "k"}, "/api/v1/register"
ENTRY = {"title": "Il forno", "keepers": ["Rosalba"]}
MAKING_NOTHING_TWICE = {
    "POST /api/v1/session",
    "POST /api/v1/links",
    "POST /api/v1/password",
    "POST /api/v1/verifications",
    "POST /api/v1/autobackup/proofs",
    "PATCH /api/v1/uploads/{id}",
    "PATCH /api/v1/first-run/{token}/upload",
    "POST /api/v1/first-run/{token}/previews",
    "POST /api/v1/first-run/{token}/restore",
    "POST /api/v1/recordings/{id}/edits",
    "POST /api/v1/recordings/{id}/cut",
    "POST /api/v1/people/{id}/erasure",
    "POST /api/v1/register/{id}/erasure",
    "POST /api/v1/requests/{id}/erasure",
    "POST /oai",
    "POST /view",
    "POST /sign-in",
    "POST /sign-out",
    "POST /link/{token}",
}


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_every_route_that_can_make_something_takes_a_key(client):
    unkeyed = {
        f"{method.upper()} {path}"
        for path, operations in client.app.openapi()["paths"].items()
        for method, operation in operations.items()
        if method in ("post", "put", "patch")
        and "idempotency-key" not in [each["name"] for each in operation.get("parameters", [])]
    }
    forms = [route.path for router in PAGES for route in router.routes if "POST" in route.methods]

    assert unkeyed | {f"POST {path}" for path in forms if not retries.is_keyed("POST", path)} == MAKING_NOTHING_TWICE


def test_retries_make_one_thing_and_another_body_is_refused(client, ours, browser):
    assert client.post(ENTRIES, json={}, headers=KEY).status_code == 422
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: client.post(ENTRIES, json=ENTRY, headers=KEY), range(3)))

    assert {(each.status_code, each.text, each.headers["location"]) for each in answers} == {
        (201, answers[0].text, f"{ENTRIES}/{ours.search()[0]['id']}")
    }
    other = client.post(ENTRIES, json={"title": "Altro"}, headers=KEY).json()
    assert ("Idempotency-Key" in other["detail"], other["earlier"]["id"]) == (True, answers[0].json()["id"])
    assert (ours.titles(), len(ours.people()["Rosalba"])) == (["Il forno"], 1)
    assert browser().post(ENTRIES, json=ENTRY, headers=KEY).status_code == 401
    assert browser(headers=ours.bearer("member")).post(ENTRIES, json=ENTRY, headers=KEY).json() != answers[0].json()
    assert len({client.post("/api/v1/tokens", json={}, headers=KEY).json()["token"] for _ in range(2)}) == 1


def test_only_ids_are_stored_and_an_erasure_leaves_nothing_to_try_a_guess_on(client, ours, monkeypatch):
    monkeypatch.setattr(retries, "WHOLE_SECONDS", -1)

    def add(name):
        return client.post("/api/v1/people", json={"name": name}, headers=KEY)

    first, again = add("Rosalba"), add("Rosalba")
    tokens = [client.post("/api/v1/tokens", json={}, headers=KEY) for _ in range(2)]
    stored = str(ours.sql("SELECT * FROM keyed_requests"))
    assert (again.status_code, again.json()["id"], tokens[1].status_code) == (201, first.json()["id"], 409)
    assert ("Rosalba" in stored, tokens[0].json()["token"] in stored) == (False, False)

    ours.erasure(first.json()["id"]).carry_out()

    right, wrong = add("Rosalba"), add("Ines")
    assert (right.status_code, right.text, ours.people()) == (409, wrong.text, {})
    assert set(ours.sql("SELECT salt, digest FROM keyed_requests")) == {(None, None)}


def test_a_fault_between_storing_and_answering_makes_no_second_entry(client, ours, monkeypatch):
    monkeypatch.setattr(retries, "BROKEN_OFF_SECONDS", 0)
    with monkeypatch.context() as broken:
        broken.setattr(register, "entry_warnings", None)
        assert client.post(ENTRIES, json=ENTRY, headers=KEY).status_code == 500

    assert (client.post(ENTRIES, json=ENTRY, headers=KEY).status_code, ours.titles()) == (409, ["Il forno"])


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_an_import_that_broke_off_can_be_sent_again_under_its_key(client, ours, monkeypatch):
    request = {"content": b"titolo\nIl forno\n", "headers": KEY}
    with monkeypatch.context() as broken:
        broken.setattr(sheet_imports, "SheetImported", None)
        assert client.post("/api/v1/imports", **request).status_code == 500

    assert [client.post("/api/v1/imports", **request).json()["added"] for _ in range(2)] == [1, 1]
    assert ours.titles() == ["Il forno"]


def test_an_attempt_that_gave_way_can_store_nothing(ours):
    first = keyed_requests.begin(ours.archive.database, "k")
    assert keyed_requests.begin(ours.archive.database, "k") is None
    assert keyed_requests.begin(ours.archive.database, "k", first)

    token = keyed_requests.under_way.set(first)
    with pytest.raises(Conflict, match="sent again"):
        ours.enter("Il forno")
    keyed_requests.under_way.reset(token)

    assert ours.titles() == []
