"""HEAD answers as GET does, with no body, and makes nothing."""

import pytest

from api.pages.site.export import SiteExport
from tests.association import ocanto_record, tells
from tests.jobs import without_children
from tests.media import make_media

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


@pytest.fixture
def game(ours):
    now = ours.archive.clock()
    ours.archive.clock = lambda: now
    return ours.add(ocanto_record(*tells("Il forno.")), level="public")


def test_it_has_the_status_and_the_headers_of_a_get(ours, client, game):
    with without_children():
        media = f"/api/v1/recordings/{ours.attach(make_media('wav', 0.1), game=game)}/media"
    paths = ["/", "/healthz", "/oai?verb=Identify", "/static/base.css", "/nowhere", "/api/v1/accounts"]
    paths += [media, *(f"/api/v1/games/{game}{each}" for each in ("", "/replay", "/live"))]
    for path, headers in [*((each, {}) for each in paths), (media, {"Range": "bytes=2-9"})]:
        head, get = (client.request(method, path, headers=headers) for method in ("HEAD", "GET"))

        assert (head.status_code, head.headers, head.content) == (get.status_code, get.headers, b""), path
    assert client.head("/sign-out").status_code == 405


def test_it_follows_no_game(client, game, monkeypatch):
    monkeypatch.setattr(client.app.state, "watch", None)

    head = client.head(f"/api/v1/games/{game}/live", headers={"Accept": "text/event-stream"})

    assert (head.status_code, head.headers["content-type"].partition(";")[0]) == (200, "text/event-stream")


def test_it_makes_no_export_and_no_copy(ours, client, game, monkeypatch):
    monkeypatch.setattr(SiteExport, "_members", lambda self: iter(()))
    paths = [f"/api/v1/exports/{each}" for each in ("csv", "bag", "csl", "modi", "vtt", "nothing")]
    paths += ["/api/v1/concordance/csv?q=forno", f"/api/v1/games/{game}/record", "/api/v1/exports/site"]
    expected = [client.get(path) for path in paths]
    noted = ours.sql("SELECT COUNT(*) FROM exports")
    for made in ("exchange.exports.pipeline.write", "exchange.exports.outgoing.Outgoing.stream"):
        monkeypatch.delattr(made)

    heads = [client.head(path) for path in paths]
    with without_children():
        ours.consent("Anna", "public")
        ours.attach(make_media("wav", 0.1), game=game, level="public", speakers=[ours.person("Anna")])
    monkeypatch.delattr("projections.export.supply.made")

    assert [(each.status_code, each.headers) for each in heads] == [(e.status_code, e.headers) for e in expected]
    assert [each.status_code for each in heads].count(200) == len(paths) - 3
    for format in ("bag", "site"):
        assert client.head(f"/api/v1/exports/{format}?as=public").status_code == 200
    assert ours.sql("SELECT COUNT(*) FROM exports") == noted != [(0,)]
