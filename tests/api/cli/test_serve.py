import json
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx2

from api.settings import Settings
from tests.association import EXAMPLES, ocanto_record
from tests.processes import Process, Server


def when_ready(address):
    client = httpx2.Client(base_url=address, trust_env=False, timeout=60)
    client.get("/healthz").raise_for_status()
    return client


def test_several_workers_and_the_command_line_share_one_archive(settings, tmp_path):
    with Server(settings, tmp_path, "--workers", 2) as server:
        token = Process(settings, tmp_path, "--json", "token", "create", "--role", "member")
        assert (token.wait(), Process(settings, tmp_path, "import", EXAMPLES / "ocanto-first.json").wait()) == (0, 0)
        client = server.client({"Authorization": f"Bearer {json.loads(token.printed)['token']}"})
        game = client.post("/api/v1/games", json=ocanto_record()).headers["location"]
        roll = {"move": "roll", "player": "Anna", "dice": [1, 2]}
        with ThreadPoolExecutor(8) as pool:
            statuses = pool.map(lambda _: client.post(f"{game}/moves", json=roll).status_code, range(8))

        assert sorted(statuses) == [201] + [409] * 7
        assert client.get("/api/v1/register?q=sbrisolo").json()["total"] == 1
        assert server.stop() == 0
    assert "sbrisolo" not in server.log


def assert_the_village_is_shown_whole(client):
    home = client.get("/").text
    files = set(re.findall(r'src="(/logo.png|/api/v1/recordings/[^"]+)"', home))
    types = {client.get(each).headers["content-type"] for each in files}
    assert types == {"image/png", "image/jpeg", "audio/mp4"}
    assert len(set(re.findall(r'href="/collections/([^"]+)"', home))) == 2

    entries = client.get("/api/v1/register?kind=entry&limit=100").json()["items"]
    assert {each["nature"] for each in entries} == {"invented"}
    legend = next(each["id"] for each in entries if each["title"] == "La vecchia che ricuce il torrente")
    retold = client.get(f"/retellings/{legend}").text
    assert re.search("Tobia.*Erminia Pimpinella.*Genziana", retold, re.DOTALL)
    assert "Codirosso" not in retold
    interview = re.search(r'href="(/recordings/[^"]+)">L’ultima mugnaia', home)[1]
    assert "Il silenzio di mezzogiorno" in client.get(interview).text
    assert "Case Altrove" in client.get("/map").text


def test_the_demo_is_invented_apart_from_the_users_archive_and_thrown_away(tmp_path):
    settings = Settings(data=tmp_path / "mine", database_url=f"postgresql:///mine?host={tmp_path}")
    (temporary := tmp_path / "temporary").mkdir()

    with Server(settings, tmp_path, "--demo", "--no-jobs", TMPDIR=str(temporary)) as server:
        client = server.client()
        games = client.get("/api/v1/games").json()["items"]
        worlds = client.get("/api/v1/worlds").json()["items"]
        assert_the_village_is_shown_whole(client)
        assert list(temporary.iterdir())
        password, public = (
            re.search(r"password (\S+)", server.printed)[1],
            client.get("/api/v1/register").json()["total"],
        )
        signed_in = client.post("/sign-in", data={"username": "demo", "password": password})
        assert (signed_in.status_code, 0 < public < client.get("/api/v1/register").json()["total"]) == (303, True)
        server.signal(signal.SIGINT)
        assert (server.wait(), "Traceback" in server.log) == (0, False)

    assert {game["game"] for game in games} == {"ocanto", "quella_volta", "mandarin"}
    assert all("inventata" in game["title"] for game in games)
    assert [world["games"] for world in worlds] == [3]
    assert (list(temporary.iterdir()), (tmp_path / "mine").exists()) == ([], False)


def test_a_port_in_use_is_refused_by_number(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = Process(Settings(), tmp_path, "serve", "--port", port)

        assert (refused.wait(), f"Another program is using port {port}." in refused.log) == (1, True)


def test_the_first_serve_prints_the_link_that_creates_the_admin_and_a_later_one_does_not(tmp_path):
    with Server(Settings(), tmp_path) as first:
        client = first.client()
        link = re.search(r"http://\S+/link/\S+", first.printed)[0]
        client.post(link, data={"username": "Segretaria", "password": "una frase lunga"})
        assert client.get("/api/v1/session").json()["account"]["role"] == "admin"
    with Server(Settings(), tmp_path) as second:
        second.client().get("/healthz")
        assert "/link/" not in second.printed + second.log
    assert link not in first.log
