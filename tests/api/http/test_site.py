"""Publishing the site over HTTP and on the command line, into several places."""

import pytest
from fastapi.testclient import TestClient

from api.job_kinds import job_kinds
from api.pages.site.publishing import SitePublication
from archive.integrity.verify import verify
from archive.publishing.publications import publications
from domain.privacy.levels import OPERATOR
from tests.application import application
from tests.command import Command
from tests.exports import unzipped
from tests.jobs import run_jobs
from tests.postgres import on_sqlite
from tests.sites import page_in

SITE = "/api/v1/site"


@pytest.fixture
def client(ours, tmp_path, monkeypatch):
    (tmp_path / "stick").mkdir()
    allowed = ours.custode.settings.model_copy(update={"backup_folders": str(tmp_path / "stick")})
    monkeypatch.setattr(ours.custode, "settings", allowed)
    return TestClient(application(ours.custode), headers=ours.bearer("admin") | {"Accept-Language": "en"})


def work(ours):
    return run_jobs(ours.archive, {"site": job_kinds(ours.custode)["site"]})


def standing(client):
    return [(each["folder"], each["outdated"]) for each in client.get(SITE).json()["copies"]]


def test_each_folder_and_the_zip_warn_until_they_are_replaced_or_forgotten(ours, client, tmp_path):
    entry, folder = ours.enter("Il pane", level="public"), str(tmp_path / "stick" / "sito")
    for _twice in range(2):
        assert (
            client.post(f"{SITE}/copies", json={"folder": str(tmp_path / "stick"), "name": "sito"}).status_code == 202
        )
    assert work(ours) == {"done": 1}
    ours.set_level(entry, "members")
    client.post(f"{SITE}/zip", json={"language": "it"})
    work(ours)
    assert client.head(f"{SITE}/zip").status_code == 200
    assert standing(client) == [(folder, 1)]

    files = unzipped(client.get(f"{SITE}/zip").content)

    assert page_in(files, f"register/{entry}").findtext(".//h1") == "Questa pagina non è più disponibile"
    assert standing(client) == [(None, 0), (folder, 1)]
    assert [each in client.get("/curate").text for each in ("still shows", "An older copy")] == [False, True]
    zipped, older = (each["id"] for each in client.get(SITE).json()["copies"])
    client.post(f"{SITE}/copies/{older}/updates")
    work(ours)
    assert client.delete(f"{SITE}/copies/{zipped}").status_code == 204
    assert (standing(client), client.get(f"{SITE}/zip").status_code) == ([(folder, 0)], 404)


@on_sqlite
def test_only_an_archivists_download_is_a_publication(ours, client):
    entry = ours.enter("Il pane", level="public")
    client.get("/api/v1/exports/site")
    ours.set_level(entry, "members")

    for headers in ({}, ours.bearer("member")):
        assert TestClient(client.app).get("/api/v1/exports/site", headers=headers).status_code == 200

    assert standing(client) == [(None, 1)]


@on_sqlite
def test_a_zip_that_waits_goes_with_an_erasure_or_a_closing(ours, client):
    first, second = (ours.enter(each, level="public") for each in ("Prima", "Seconda"))
    for close, left in (
        (lambda: ours.erasure(first, person=False).carry_out(), 0),
        (lambda: ours.set_level(second, "members"), 1),
    ):
        client.post(f"{SITE}/zip")
        work(ours)
        assert verify(ours.archive).faults == []
        close()
        assert len(list(ours.archive.media.work.folder.glob("*.zip"))) == left
        assert (client.get(f"{SITE}/zip").status_code, standing(client)) == (404, [])
        assert list(ours.archive.media.work.folder.glob("*.zip")) == []


@on_sqlite
def test_a_folder_that_is_not_allowed_taken_or_away_is_refused(ours, client, tmp_path):
    stick = tmp_path / "stick"
    (stick / "tesi.docx").touch()
    orders = [{"folder": str(stick), "name": each} for each in ("..", "sito.zip", "", "sito")]

    assert [client.post(f"{SITE}/copies", json=each).status_code for each in orders] == [403, 409, 202, 202]
    assert work(ours) == {"failed": 1, "done": 1}
    assert "holds other files" in client.get("/curate/site").text
    client.delete(f"/api/v1/jobs/{client.get('/api/v1/jobs').json()['items'][0]['id']}")
    assert "holds other files" not in client.get("/curate/site").text
    stick.rename(tmp_path / "unplugged")
    (copy,) = client.get(SITE).json()["copies"]
    assert "out of reach" in client.post(f"{SITE}/copies/{copy['id']}/updates").text


@on_sqlite
def test_the_command_line_tells_the_same(ours, settings, tmp_path):
    entry, command = ours.enter("Il pane", level="public"), Command(settings)
    SitePublication(ours.custode, OPERATOR).save(tmp_path / "site")
    ours.set_level(entry, "members")

    said = command.run("site", "status").stdout
    assert ("Your site still shows 1 thing" in said, f"entry {entry} Il pane" in said) == (True, True)
    assert "An older copy" in command.run("export", "site", "--as", "public", "--out", tmp_path / "site.zip").stderr
    assert "published site holds it" in command.run("erase", entry, "--yes").stdout
    command.run("site", "forget", said.splitlines()[1].split()[0])
    assert [each.folder for each in publications(ours.archive)] == [""]
