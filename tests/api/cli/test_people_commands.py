import json

import pytest

from api.settings import Settings
from tests.association import EXAMPLES, ocanto_record, registers
from tests.command import Command


@pytest.fixture
def local(tmp_path):
    local = Command(Settings(data=tmp_path / "data"))
    local.game = local.json("import", EXAMPLES / "ocanto-first.json", "--access", "public")["id"]
    local.people = {line["name"]: line["id"] for line in local.lines("person", "list")}
    return local


def test_a_secretary_records_a_consent_and_hands_over_a_page(local, tmp_path):
    person = local.people["Pimpinella"]

    local.run("person", "consent", person, "--words", "public", "--voice", "members", "--named", "--guardian", "<Zia>")
    local.run("person", "export", person, "--out", tmp_path / "lei.html")

    assert local.json("search", "sbrisolo", "--as", "public")["items"][0]["speakers"] == ["Pimpinella"]
    assert [line["name"] for line in local.lines("person", "list", "--without-consent")] == ["Tarassaco", "Zefirina"]
    page = (tmp_path / "lei.html").read_text("utf-8")
    assert ("«sbrisolo»" in page, "&lt;Zia&gt;" in page, "per i passeri" in page) == (True, True, False)
    assert (
        "must be a date"
        in local.run(
            "person", "consent", person, "--words", "public", "--voice", "public", "--embargo", "poi", status=1
        ).stderr
    )
    local.run("level", local.game, "members", "--parts")
    assert local.json("search", "--as", "public")["total"] == 0


def test_an_import_warns_of_known_names_and_they_can_then_be_merged(local, tmp_path):
    (tmp_path / "next.json").write_text(json.dumps(ocanto_record(players=[{"name": "zefirina"}, {"name": "Bruno"}])))

    warned = local.run("import", tmp_path / "next.json").stderr
    suggested = local.run("person", "similar").stdout.partition("custode ")[2].split()
    local.run(*suggested)
    local.run("person", "rename", local.people["Zefirina"], "Zefira")

    assert "already has 1 person called Zefirina" in warned
    assert [(line["name"], line["games"]) for line in local.lines("person", "list")][2:] == [
        ("Zefira", 2),
        ("Bruno", 1),
    ]


def test_an_erasure_shows_first_and_takes_only_yes_for_an_answer(local):
    person = local.people["Pimpinella"]

    for answer in ("", "no\n"):
        asked = local.run("person", "erase", person, typed=answer, status=1)
        assert ("sbrisolo" in asked.stdout, "Nothing was erased" in asked.stderr) == (True, True)
    local.run("person", "erase", person, typed="yes\n")

    assert local.json("search", "sbrisolo")["total"] == 0
    assert local.json("person", "erase", local.people["Zefirina"], "--yes")["scrubbed"]
    assert local.json("erase", local.json("search", "forno")["items"][0]["id"], "--yes")["erased"] == 2


def test_the_operator_gives_out_and_takes_back_tokens_and_links(local):
    token = local.json("token", "create", "--role", "researcher", "--label", "tesi")
    link = local.json("account", "invite", "--role", "admin", "--url", "https://archivio.example/")["link"]
    local.run("token", "seat", local.game, "zefirina")

    local.run("token", "revoke", token["id"])

    assert link.startswith("https://archivio.example/link/custode_")
    assert [line["purpose"] for line in local.lines("token", "list")] == ["invitation", "seat"]
    (account,) = local.lines("account", "list")
    assert local.json("account", "change", account["username"], "--disable")["disabled"]


def test_an_archivist_does_the_same_over_http(client, ours):
    added = client.post("/api/v1/people", json={"name": " Anna "}).headers["location"]
    posted = client.post("/api/v1/games", json=ocanto_record(registers("Il forno"))).json()
    (group,) = client.get("/api/v1/people/similar").json()["items"]

    client.post(f"{added}/merge", json={"people": [group[1]["id"]]})
    client.put(f"{added}/name", json={"name": "Anna Rossi"})
    client.post(f"{added}/consents", json={"words": "Public", "voice": "members", "embargo": "01/02/2020"})

    assert "already has 1 person called Anna" in posted["warnings"][0]
    assert client.get(added).json()["consent"] == {
        "words": "public",
        "voice": "members",
        "named": False,
        "embargo": "2020-02-01",
    }
    assert "Il forno" in client.get(f"{added}/erasure").text
    assert client.post(f"{added}/erasure").json()["erased"] == 4
    assert (client.get(added).status_code, ours.search()) == (404, [])
