"""The limit on an address: who reaches it, who does not, and what they are told."""

import pytest
from fastapi.testclient import TestClient

from api.http.visitors import kinds, rate
from api.http.visitors.kinds import kind_of
from api.http.visitors.rate import Rate, household
from api.settings import Settings
from archive.accounts.credentials import Credentials
from archive.accounts.tokens_and_links import Keys
from domain.errors import Malformed
from domain.privacy.levels import OPERATOR
from tests.application import application
from tests.association import ocanto_record, registers
from tests.postgres import on_sqlite
from tests.processes import Server

PICTURE, PROJECTOR = "/api/v1/recordings/1/copy", "/games/1/projector"


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.mark.parametrize(
    ("at_first", "each_second"),
    [
        pytest.param(["/", "/map"] * 200, [PROJECTOR] * 200 + ["/register"] * 20, id="200 phones behind one router"),
        pytest.param([], ["/recordings", *[PICTURE] * 200], id="a page of 200 pictures"),
        pytest.param([], ["/oai"] * 50, id="a quick harvester"),
    ],
)
def test_real_use_stays_within_the_limit_for_ten_minutes(at_first, each_second):
    limit = Rate(Settings().visitor_requests, clock := Clock())
    first, later = ([kind_of(path).counts for path in paths] for paths in (at_first, each_second))

    assert not any(limit.seconds_to_wait("192.0.2.1", each) for each in first)
    for _ in range(600):
        assert not limit.seconds_to_wait("192.0.2.1", sum(later))
        clock.now += 1


def test_addresses_are_forgotten_once_rested_and_beyond_a_number(monkeypatch):
    monkeypatch.setattr(rate, "MOST_ADDRESSES", 5)
    limit = Rate(60, clock := Clock())
    for number in range(9):
        limit.seconds_to_wait(f"192.0.2.{number}", 1)
    assert len(limit._whole_again) == 5
    clock.now += 2
    limit.seconds_to_wait("192.0.2.99", 1)
    assert len(limit._whole_again) == 1


def test_one_subscribers_addresses_are_one():
    assert household("2001:db8:0:1::1") == household("2001:db8:0:1:ff::2") != household("2001:db8:0:2::1")
    assert household("::ffff:192.0.2.1") == household("192.0.2.1") != household("::ffff:192.0.2.2")


@pytest.mark.parametrize("typed", ["-1", "many", "1.5"])
def test_a_limit_that_is_no_count_is_refused_by_its_name(typed, monkeypatch):
    monkeypatch.setenv("CUSTODE_VISITOR_REQUESTS", typed)
    with pytest.raises(Malformed, match="CUSTODE_VISITOR_REQUESTS"):
        Settings()


@on_sqlite
def test_each_costly_route_is_known_as_such_and_none_is_listed_that_has_gone(ours):
    paths = [each.replace("{", "").replace("}", "") for each in application(ours.custode).openapi()["paths"]]
    costly = {each for each in paths if kind_of(each) in (kinds.COSTLY, kinds.EXPORT)}
    twins = {f"{api}/{each}" for api in ("", "/api/v1") for each in ("exports", "concordance", "map")}
    others = ("exports/site", "exports/format", "concordance/format", "retellings/id/suggestions", "games/id/replay")

    assert costly >= twins | {f"/api/v1/{each}" for each in others} | {"/retellings/id/suggestions"}
    assert {kind_of(each) for each in paths} == {*kinds._PATHS, kinds.PAGE}


@on_sqlite
def test_a_visitor_is_told_how_long_to_wait_while_the_table_behind_the_same_router_plays_on(ours):
    app, game = application(ours.custode), ours.add(ocanto_record())
    app.state.visitors.rate = Rate(12, clock := Clock())
    visitor, member, seat = (
        TestClient(app),
        ours.bearer("member"),
        Keys(ours.archive, OPERATOR).seat(game, "Anna").token,
    )
    phone = {"Authorization": f"Bearer {seat}"}

    assert [visitor.get(path).status_code for path in ("/api/v1/exports", "/", "/oai")] == [200] * 3
    refused, harvest = visitor.get("/api/v1/games"), visitor.get("/oai?verb=Identify")
    page = visitor.get("/exports%0A", headers={"Accept": "text/html", "Accept-Language": "it"})

    assert (refused.status_code, refused.headers["retry-after"], refused.json()["code"]) == (429, "5", "too-often")
    assert (page.status_code, page.headers["retry-after"], "Riprova tra 50 secondi" in page.text) == (429, "50", True)
    assert (harvest.status_code, harvest.headers["retry-after"]) == (503, "5")
    for headers in ({"Authorization": "Bearer false"}, {"Cookie": "custode_session=false"}, phone):
        assert visitor.get("/api/v1/exports", headers=headers).status_code == 429
    for method, path in (("GET", "/seat/false"), ("GET", "/static/false.css"), ("PUT", "/static/base.css")):
        assert visitor.request(method, path).status_code == 429
    for path, headers in (("/exports", member), (f"/seat/{seat}", {}), ("/static/base.css", {}), ("/healthz", {})):
        assert visitor.get(path, headers=headers).status_code == 200
    assert visitor.post(f"/api/v1/games/{game}/moves", json=registers("Il forno"), headers=phone).status_code == 201
    assert TestClient(app, client=("192.0.2.2", 1)).get("/oai").status_code == 200
    clock.now += 5
    assert [visitor.get("/api/v1/games").status_code for _ in range(2)] == [200, 429]


@on_sqlite
def test_a_revoked_token_is_refused_at_once_and_soon_counted_as_a_visitor(ours, monkeypatch):
    app, issued = application(ours.custode), Keys(ours.archive, OPERATOR).token_for_role("member")
    app.state.visitors.rate = Rate(1, Clock())
    client = TestClient(app, headers={"Authorization": f"Bearer {issued.token}"})
    assert client.get("/api/v1/games").status_code == 200

    Credentials(ours.archive).revoke(issued.id)

    assert client.get("/api/v1/games").status_code == 401
    monkeypatch.setattr("api.http.visitors.known.TRUSTED_SECONDS", 0)
    assert [client.get("/api/v1/games").status_code for _ in range(2)] == [401, 429]


@on_sqlite
def test_behind_a_proxy_each_visitor_has_a_limit_and_cannot_choose_their_address(ours, tmp_path):
    with Server(ours.custode.settings, tmp_path, CUSTODE_VISITOR_REQUESTS="1") as server:
        client = server.client()
        forwarded = ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1")

        answers = [client.get("/api/v1/games", headers={"X-Forwarded-For": each}) for each in forwarded]

    assert [each.status_code for each in answers] == [200, 200, 429]
    assert "192.0.2" not in server.log
