"""Commands and routes never ask: they go ahead, and warn."""

from api.settings import Settings
from tests.command import Command
from tests.media import make_media


def test_speakers_are_set_and_earlier_versions_hidden_from_the_command_line(tmp_path):
    custode = Command(Settings(data=tmp_path / "data"))
    (photograph := tmp_path / "a.png").write_bytes(make_media("png"))
    entry = custode.json("entry", "add", "Da Gualtiero", "--access", "public")["id"]
    added = custode.json("recording", "add", photograph, "--entry", entry)["id"]

    assert "no consent covers it" in custode.run("level", entry, "public", "--parts").stderr
    custode.run("recording", "speakers", added, status=2)
    custode.run("recording", "speakers", added, "Rosa", "Ugo")
    assert custode.json("recording", "show", added)["speakers"] == ["Rosa", "Ugo"]
    custode.run("recording", "show", added, "--as", "public", status=1)

    custode.run("entry", "correct", entry, "--set", "title=Dal mugnaio")
    assert custode.json("show", entry, "--version", 1, "--as", "public")["title"] == "Da Gualtiero"
    assert custode.json("entry", "correct", entry, "--hide-earlier")["version"] == 2
    custode.run("show", entry, "--version", 1, "--as", "members", status=1)


def test_a_route_opens_an_uncovered_file_with_a_warning(ours, browser):
    client, entry = browser(headers=ours.bearer("archivist")), ours.enter("Il forno")
    photograph = ours.attach(make_media("png"), entry=entry)

    opened = client.put(f"/api/v1/recordings/{photograph}/level", json={"level": "public"})
    assert (opened.status_code, "no consent covers it" in opened.headers["Custode-Warning"]) == (204, True)
    assert client.get("/api/v1/consent-gaps").json()["urgent"] == 1

    assert client.patch(f"/api/v1/register/{entry}", json={"keepers": ["Rosa"]}).json()["warnings"] == []
    assert browser().get(f"/api/v1/recordings/{photograph}/media").status_code == 404
    (warning,) = client.patch(f"/api/v1/register/{entry}", json={"keepers": None}).json()["warnings"]
    assert "no consent covers it" in warning
