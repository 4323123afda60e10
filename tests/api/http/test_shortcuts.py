"""A move and a plain search skip the routers, and must be answered as if they had not."""

import pytest
from fastapi.testclient import TestClient

from api.http.authentication import AS_PUBLIC, COOKIE, csrf_token
from api.http.routes import moves, plain_searches
from archive.accounts.credentials import Credentials
from archive.accounts.roles import insert_account
from archive.accounts.tokens_and_links import Keys
from domain import limits
from domain.privacy.levels import OPERATOR
from tests.application import application
from tests.association import ocanto_record, saved, tells

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
QUERIES = (
    "q=forno",
    "q=",
    "q=x&q=forno&lang=it&limit=1&offset=1",
    "q=forno&sort=left",
    "q=forno&limit=+1.0",
    "q=%FF%00",
    "q=" + "+OR+".join(map(str, range(60))),
    "q=" + "a" * (limits.QUERY_CHARACTERS + 1),
)
ROLL = saved({"move": "roll", "player": "Bruno", "dice": [1, 2]})


@pytest.fixture
def game(ours):
    game = ours.add(ocanto_record(*tells("Il forno acceso.")), level="public")
    for level in ("public", "members"):
        ours.enter(f"Il forno: {level}", level=level)
    return game


@pytest.fixture
def callers(ours, game):
    with ours.archive.database.writing() as writing:
        insert_account(writing, account := ours.archive.new_id(), "rosa", "member", None)
        session = Credentials(ours.archive).issue(writing, "session", account, account=account).token
    cookie = {"Cookie": f"{COOKIE}={session}"}
    return [
        {},
        ours.bearer("researcher") | {"Accept": "text/html"},
        {"Authorization": "Bearer false", "Accept-Language": "en"},
        {"Authorization": f"Bearer {Keys(ours.archive, OPERATOR).seat(game, 'Anna').token}"},
        cookie,
        {"Cookie": f"{COOKIE}={session}; {AS_PUBLIC}=yes"},
        cookie | {"X-CSRF-Token": csrf_token(session), "Content-Language": "it", "Custode-Pseudonyms": "readable"},
    ]


def answers(client, requests):
    sent = [client.request(method, path, headers=headers, content=body) for method, path, headers, body in requests]
    return [(each.status_code, dict(each.headers), each.text) for each in sent]


def test_a_plain_search_is_answered_as_its_route_would(ours, callers, monkeypatch):
    client, short, answer = TestClient(application(ours.custode)), [], plain_searches._answer
    monkeypatch.setattr(plain_searches, "_answer", lambda *given: short.append(1) or answer(*given))
    asked = [("GET", query, callers[0]) for query in QUERIES] + [("GET", QUERIES[0], each) for each in callers]
    asked.append(("HEAD", QUERIES[0], {}))
    requests = [(how, f"{path}?{query}", who, None) for path in plain_searches._WAYS for how, query, who in asked]

    taken = answers(client, requests)
    monkeypatch.setattr(plain_searches, "_WAYS", {})

    assert taken == answers(client, requests)
    assert {each[0] for each in taken} == {200, 401, 413, 422}
    assert len(short) == len(requests) - 3


def test_a_move_is_answered_as_its_route_would(ours, game, callers, monkeypatch):
    client, path, member = TestClient(application(ours.custode)), f"/api/v1/games/{game}/moves", callers[-1]
    requests = [("POST", path, each, ROLL) for each in callers[:-1]] + [
        ("POST", path, member | {"If-Match": '"1"'}, ROLL),
        ("POST", path, member | {"Idempotency-Key": "k" * 256}, ROLL),
        ("POST", path, member | {"Accept": "text/html"}, b"{"),
        ("POST", path, member, ROLL.replace(b"Bruno", b"Anna")),
        ("POST", path, {}, b" " * (limits.STRANGERS_BYTES + 1)),
        ("POST", "/api/v1/games/none/moves", member, ROLL),
        ("PUT", path, member, ROLL),
    ]
    once = [("POST", path, member | {"Idempotency-Key": "once"}, ROLL)]

    refused = answers(client, requests)
    with monkeypatch.context() as long_way:
        long_way.setattr(moves.Shortcut, "__call__", lambda self, *request: self._app(*request))
        assert refused == answers(client, requests)
        made = answers(client, once)

    assert made == answers(client, once)
    assert {each[0] for each in refused + made} == {201, 401, 403, 404, 405, 409, 412, 413, 422}
