"""HEAD answers as GET does, with no body, and makes nothing."""

import pytest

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
