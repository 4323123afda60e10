import socket
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from api.settings import Settings
from tests.api.cli.test_serve import when_ready
from tests.association import ocanto_record, tells
from tests.command import Command
from tests.media import make_media

SONG = make_media("wav", seconds=5)


def begin(client, size):
    return client.post("/api/v1/uploads", json={"size": size}).headers["location"]


def send(client, upload, offset, content):
    return client.patch(upload, content=content, headers={"Upload-Offset": str(offset)})


def finish(client, upload, **form):
    return client.post("/api/v1/recordings", json={"upload": upload.rpartition("/")[2]} | form)


@pytest.fixture
def entry(client):
    return client.post("/api/v1/register", json={"title": "Canto"}).json()["id"]


def test_an_upload_goes_in_pieces_and_is_served_whole_or_by_range(client, entry, browser):
    upload = begin(client, len(SONG))

    assert send(client, upload, 0, SONG[:1000]).json()["offset"] == 1000
    assert (send(client, upload, 0, SONG).status_code, finish(client, upload, entry=entry).status_code) == (409, 409)
    assert send(client, upload, 1000, SONG[1000:] + b"more").status_code == 413
    send(client, upload, 1000, SONG[1000:])
    media = finish(client, upload, entry=entry).headers["location"] + "/media"

    part = client.get(media, headers={"Range": "bytes=100-199"})
    assert (part.status_code, part.content, part.headers["content-type"]) == (206, SONG[100:200], "audio/wav")
    assert (client.get(media).content, client.get(upload).status_code) == (SONG, 404)
    for asked, status in (("bytes=5-1", 400), ("bytes=99999999-", 416)):
        assert client.get(media, headers={"Range": asked}).json()["status"] == status
    assert browser().get(media, headers={"Range": "bytes=0-1"}).status_code == 404


def test_an_upload_is_its_senders_alone_and_has_a_limit(client, browser, ours):
    upload, other = begin(client, 10), browser(headers=ours.bearer("admin"))

    assert [other.get(upload).status_code, send(other, upload, 0, b"x").status_code] == [404, 404]
    assert client.post("/api/v1/uploads", json={"size": 10**12}).status_code == 413
    assert (client.delete(upload).status_code, client.get(upload).status_code) == (204, 404)


def test_a_transcript_a_stretch_and_later_words_are_sent_over_http(client):
    game = client.post("/api/v1/games", json=ocanto_record(*tells(None))).json()["id"]
    send(client, upload := begin(client, len(SONG)), 0, SONG)
    recording, move = finish(client, upload, game=game), f"/api/v1/games/{game}/moves/2"
    address = recording.headers["location"]

    stored = client.put(f"{address}/transcript", content="1\n00:00:01,000 --> 00:00:02,000\nperché\n".encode("cp1252"))
    client.put(f"{address}/cues/1", json={"text": "perché no"})
    client.put(f"{move}/stretch", json={"recording": recording.json()["id"], "start": 1, "end": 2.5})
    telling = client.put(f"{move}/words", json={"text": "parole"}).json()["id"]

    assert (stored.json()["cues"], client.get(address).json()["cues"][0]["text"]) == (1, "perché no")
    assert client.get(f"/api/v1/register/{telling}").json()["recordings"][0]["stretch"] == [1, 2.5]
    assert len(client.get(f"/api/v1/games/{game}/replay").json()["recordings"]) == 2
    assert client.post(f"{move}/entry", json={"title": "Una voce"}).status_code == 201


def test_an_upload_resumes_after_a_connection_really_breaks(tmp_path):
    command = Command(Settings(data=tmp_path / "data"))
    bearer = f"Bearer {command.json('token', 'create', '--role', 'member')['token']}"
    with command.serving(tmp_path / "log") as address, closing(when_ready(address)) as client:
        client.headers["Authorization"] = bearer
        entry, upload = client.post("/api/v1/register", json={"title": "Canto"}).json()["id"], begin(client, len(SONG))
        request = f"PATCH {upload} HTTP/1.1\r\nHost: x\r\nAuthorization: {bearer}\r\nUpload-Offset: 0\r\n"
        with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as connection:
            connection.sendall(f"{request}Expect: 100-continue\r\nContent-Length: {len(SONG)}\r\n\r\n".encode())
            assert b"100 Continue" in connection.recv(100)
            connection.sendall(SONG[:5000])
        while "abandoned" not in (tmp_path / "log").read_text("utf-8"):
            time.sleep(0.05)

        arrived = client.get(upload).json()["offset"]
        send(client, upload, arrived, SONG[arrived:])

        assert arrived <= 5000
        assert client.get(finish(client, upload, entry=entry).headers["location"] + "/media").content == SONG


def test_a_file_sent_as_the_body_may_name_its_encoding(client, ours):
    send(client, upload := begin(client, len(SONG)), 0, SONG)
    address = finish(client, upload, entry=ours.enter("Una voce")).headers["location"]
    cues, sheet = "00:01.000 --> 00:02.000\nLa città".encode("cp850"), "titolo\nLa città".encode("cp850")

    client.put(f"{address}/transcript?encoding=cp850", content=cues)
    guessed, chosen = (
        client.post(f"/api/v1/imports?{query}", content=sheet).json() for query in ("", "encoding=cp850")
    )

    assert client.get(address).json()["cues"][0]["text"] == chosen["first"]["title"] == "La città"
    assert (guessed["guessed_encoding"], chosen["guessed_encoding"]) == ("cp1252", None)
    assert client.post("/api/v1/imports?encoding=zlib", content=sheet).status_code == 422
