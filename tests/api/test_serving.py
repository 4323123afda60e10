import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx2
import pytest

from api.settings import Settings
from tests.association import EXAMPLES, ocanto_record
from tests.command import Command


def when_ready(address):
    client = httpx2.Client(base_url=address, trust_env=False, timeout=60)
    for _ in range(1200):
        try:
            client.get("/healthz").raise_for_status()
            return client
        except httpx2.ConnectError:
            time.sleep(0.05)
    pytest.fail("the server never answered")


def test_several_workers_and_the_command_line_share_one_archive(custode, tmp_path):
    with custode.serving(tmp_path / "log", "--workers", "2") as address, closing(when_ready(address)) as client:
        client.headers["Authorization"] = f"Bearer {custode.json('token', 'create', '--role', 'member')['token']}"
        custode.run("import", EXAMPLES / "ocanto-first.json")
        game = client.post("/api/v1/games", json=ocanto_record()).headers["location"]
        roll = {"move": "roll", "player": "Anna", "dice": [1, 2]}
        with ThreadPoolExecutor(8) as pool:
            statuses = pool.map(lambda _: client.post(f"{game}/moves", json=roll).status_code, range(8))

        assert sorted(statuses) == [201] + [409] * 7
        assert client.get("/api/v1/register?q=sbrisolo").json()["total"] == 1
    assert "sbrisolo" not in (tmp_path / "log").read_text("utf-8")


def test_the_demo_is_invented_apart_from_the_users_archive_and_thrown_away(tmp_path):
    command = Command(Settings(data=tmp_path / "mine", database_url=f"postgresql:///mine?host={tmp_path}"))
    (temporary := tmp_path / "temporary").mkdir()
    command.environment["TMPDIR"] = str(temporary)

    with command.serving(tmp_path / "log", "--demo") as address, closing(when_ready(address)) as client:
        games = client.get("/api/v1/games").json()["items"]
        worlds = client.get("/api/v1/worlds").json()["items"]
        assert list(temporary.iterdir())
        printed, public = (tmp_path / "log").read_text("utf-8"), client.get("/api/v1/register").json()["total"]
        signed_in = client.post(
            "/sign-in", data={"username": "demo", "password": re.search(r"password (\S+)", printed)[1]}
        )
        assert (signed_in.status_code, 0 < public < client.get("/api/v1/register").json()["total"]) == (303, True)

    assert {game["game"] for game in games} == {"ocanto", "quella_volta", "mandarin"}
    assert all("inventata" in game["title"] for game in games)
    assert [world["games"] for world in worlds] == [3]
    assert (list(temporary.iterdir()), (tmp_path / "mine").exists()) == ([], False)


def test_a_port_in_use_is_refused_by_number(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]

        assert f"port {port}" in Command(Settings(data=tmp_path)).run("serve", "--port", port, status=1).stderr


def test_the_first_serve_prints_the_link_that_creates_the_admin_and_a_later_one_does_not(tmp_path):
    command = Command(Settings(data=tmp_path / "data"))

    with command.serving(tmp_path / "first") as address, closing(when_ready(address)) as client:
        link = re.search(r"http://\S+/link/\S+", (tmp_path / "first").read_text("utf-8"))[0]
        client.post(link, data={"username": "Segretaria", "password": "una frase lunga"})
        assert client.get("/api/v1/session").json()["account"]["role"] == "admin"
    with command.serving(tmp_path / "second"):
        assert "/link/" not in (tmp_path / "second").read_text("utf-8")
