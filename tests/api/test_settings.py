import pytest
from fastapi.testclient import TestClient

from api.app import create_app
from api.settings import Settings
from api.wiring import Custode
from domain.errors import Malformed
from tests.association import Association
from tests.processes import Process


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" HTTPS://Archivio.Example.org:443/ ", "https://archivio.example.org"),
        ("http://192.0.2.7:8000", "http://192.0.2.7:8000"),
        ("http://[2001:db8::1]:8000//", "http://[2001:db8::1]:8000"),
        ("https://città.example", "https://xn--citt-3na.example"),
    ],
)
def test_the_base_url_is_spelled_as_a_browser_spells_it(typed, meant):
    assert Settings(base_url=typed).base_url == meant


@pytest.mark.parametrize(
    "typed",
    ["example.org", "ftp://example.org", "https://example.org/archivio", "https://a:b@example.org", "http://x/?a"],
)
def test_a_base_url_that_links_cannot_start_with_is_refused_by_name(typed):
    with pytest.raises(Malformed, match="CUSTODE_BASE_URL"):
        Settings(base_url=typed)


@pytest.mark.parametrize(("given", "start"), [(None, "http://testserver"), ("https://x.example/", "https://x.example")])
def test_a_link_starts_with_the_base_url_or_else_with_the_requests_own_address(given, start):
    with Custode(Settings(base_url=given)) as custode:
        client = TestClient(create_app(custode), headers=Association(custode).bearer("admin"))

        assert client.post("/api/v1/invitations", json={"role": "member"}).json()["link"].startswith(f"{start}/link/")


def test_the_command_lines_links_start_with_the_base_url_too(tmp_path):
    invite = Process(Settings(base_url="https://x.example"), tmp_path, "account", "invite", "--role", "member")

    assert (invite.wait(), invite.printed.startswith("https://x.example/link/")) == (0, True)


@pytest.mark.parametrize(
    ("name", "typed"), [("TRUSTED_PROXIES", "caddy"), ("TRUSTED_PROXIES", "*"), ("LOG_FORMAT", "xml")]
)
def test_a_setting_that_would_silently_do_nothing_is_refused_by_name(monkeypatch, name, typed):
    monkeypatch.setenv(f"CUSTODE_{name}", typed)

    with pytest.raises(Malformed, match=f"CUSTODE_{name}"):
        Settings()
