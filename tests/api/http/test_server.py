"""A server as an operator runs it: behind a proxy, with a log that programs read, and stopped."""

import json
import resource
import signal
import socket
from contextlib import ExitStack, suppress

import pytest
from fastapi.testclient import TestClient

from api.app import create_app
from api.cli.ports import PortInUse, listen
from api.http import shutdown
from api.settings import Settings
from api.wiring import Custode
from archive.accounts.tokens_and_links import Keys
from domain.privacy.levels import OPERATOR
from tests.association import Association, ocanto_record
from tests.processes import Server, until


def with_no_grace():
    shutdown.GRACE_SECONDS = 0


def with_few_open_files():
    resource.setrlimit(resource.RLIMIT_NOFILE, (100, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))


def begin_to_post(server, bearer, body):
    """Sends all but the body, and waits until the server asks for that."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    head = f"Host: localhost\r\nAuthorization: {bearer}\r\nContent-Length: {len(body)}\r\nExpect: 100-continue"
    connection.sendall(f"POST /api/v1/games HTTP/1.1\r\n{head}\r\n\r\n".encode())
    assert connection.recv(1000).startswith(b"HTTP/1.1 100")
    return connection


@pytest.mark.parametrize(("prepare", "status"), [(None, 201), (with_no_grace, 503)], ids=["in time", "too late"])
def test_a_stop_ends_streams_at_once_and_gives_other_requests_a_time_to_finish(tmp_path, prepare, status):
    settings, body = Settings(log_format="json"), json.dumps(ocanto_record(title="sbrisolo")).encode()
    with Custode(settings) as custode:
        game, member = Association(custode).add(ocanto_record()), Association(custode).bearer("member")

    with (
        Server(settings, tmp_path, prepare=prepare) as server,
        server.client(member | {"Accept": "text/event-stream"}).stream("GET", f"/api/v1/games/{game}/live") as live,
        begin_to_post(server, member["Authorization"], body) as posting,
    ):
        events = live.iter_text()
        assert '"move": 0' in next(events)
        server.signal(signal.SIGTERM)

        assert all(event.endswith("\n\n") for event in events)
        if status == 201:
            posting.sendall(body)
        assert (int(posting.recv(1000).split()[1]), server.wait()) == (status, 0)

    lines = [json.loads(line) for line in server.log.splitlines()]
    assert sorted((line["method"], line["route"], line["status"]) for line in lines if "ms" in line) == [
        ("GET", "/api/v1/games/{id}/live", 200),
        ("POST", "/api/v1/games", status),
    ]
    assert ({line["level"] for line in lines}, "sbrisolo" in server.log) == ({"info"}, False)
    assert [file.name for file in settings.data.iterdir()] == ["custode.sqlite3"]


def test_a_hall_may_have_more_connections_than_the_system_allows_by_default(tmp_path):
    with Server(Settings(), tmp_path, prepare=with_few_open_files) as server, ExitStack() as phones:
        for _ in range(120):
            phones.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))

        assert server.client().get("/healthz").status_code == 200


def test_workers_do_not_outlive_a_killed_supervisor_and_keep_its_port(tmp_path):
    with Server(Settings(), tmp_path, "--workers", 2) as server:
        client, port = server.client(), server.port
        client.get("/healthz").raise_for_status()

        server.signal(signal.SIGKILL)

        def takes_the_port():
            with suppress(PortInUse), listen("127.0.0.1", port):
                return True

        assert until(takes_the_port)


@pytest.mark.parametrize(("proxies", "scheme"), [("192.0.2.0/24, 127.0.0.0/8", "https"), ("192.0.2.7", "http")])
def test_forwarded_headers_count_only_from_a_trusted_proxy(tmp_path, proxies, scheme):
    settings = Settings(trusted_proxies=proxies)
    with Custode(settings) as custode:
        headers = Association(custode).bearer("admin") | {"X-Forwarded-Proto": "https"}

    with Server(settings, tmp_path) as server:
        link = server.client(headers).post("/api/v1/invitations", json={"role": "member"}).json()["link"]

    assert link.startswith(f"{scheme}://127.0.0.1")


@pytest.mark.parametrize(
    ("host", "origin", "status", "secure"),
    [
        ("x.example", "https://x.example", 201, True),
        ("custode:8000", "https://x.example", 201, False),
        ("x.example", "https://elsewhere.example", 403, False),
    ],
)
def test_the_base_url_is_the_servers_own_origin_whatever_a_proxy_passes_on(host, origin, status, secure):
    with Custode(Settings(base_url="https://x.example")) as custode:
        form = {
            "token": Keys(custode.archive, OPERATOR).setup().token,
            "username": "Rosa",
            "password": "una frase lunga",
        }

        answer = TestClient(create_app(custode)).post(
            "/api/v1/links", json=form, headers={"Host": host, "Origin": origin}
        )

    assert (answer.status_code, "Secure" in answer.headers.get("set-cookie", "")) == (status, secure)
