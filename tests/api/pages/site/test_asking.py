import pytest
from fastapi.testclient import TestClient

from api.pages.site import route
from api.pages.site.publishing import SitePublication, last_language
from domain.errors import TooOften
from domain.privacy.levels import OPERATOR
from tests.application import application
from tests.command import Command
from tests.exports import unzipped
from tests.sites import files_of, page_in

SITE = "/api/v1/exports/site"


def test_the_command_writes_a_folder_for_the_public_alone(ours, settings, tmp_path):
    entry, command = ours.enter("Il pane", level="public"), Command(settings)

    refused = command.run("export", "site", "--as", "members", "--out", tmp_path / "site", status=1)
    assert ("`public`" in refused.stderr, (tmp_path / "site").exists()) == (True, False)
    counted = command.json("export", "site", "--as", "public", "--dry-run")
    written = command.json("export", "site", "--as", "public", "--lang", "it", "--out", tmp_path / "site")

    assert counted["included"] == written["included"]
    assert page_in(files_of(tmp_path / "site"), f"register/{entry}").get("lang") == "it"
    SitePublication(ours.custode, OPERATOR).save(tmp_path / "english")
    assert [last_language(ours.archive, tmp_path / each) for each in ("site", "new.zip")] == ["it", "en"]


@pytest.mark.long
def test_the_command_keeps_the_language_of_each_folder(ours, settings, tmp_path):
    for folder, language in (("sito", "it"), ("site", "en")):
        SitePublication(ours.custode, OPERATOR, language=language).save(tmp_path / folder)
    before = files_of(tmp_path / "sito")

    Command(settings).run("export", "site", "--as", "public", "--out", tmp_path / "sito")

    assert files_of(tmp_path / "sito") == before


def test_the_exports_page_leads_an_archivist_to_it(ours):
    ours.enter("Il pane", level="public")
    client = TestClient(application(ours.custode))

    pages = (client.get("/exports", headers=ours.bearer(each)) for each in ("archivist", "member"))

    assert ['href="/curate/site"' in each.text for each in pages] == [True, False]


def test_the_route_gives_the_publics_zip_to_anybody_but_a_large_one_to_no_visitor(ours, monkeypatch):
    entry, closed = ours.enter("Il pane", level="public"), ours.enter("Chiusa")
    client, admin = TestClient(application(ours.custode)), ours.bearer("admin")

    assert "index.html" in unzipped(client.get(SITE).content)
    assert [client.get(f"{SITE}?{each}", headers=admin).status_code for each in ("as=members", "q=pane")] == [422, 422]
    with client.app.state.site_allowance.taken():
        assert client.get(SITE).status_code == 429
    monkeypatch.setattr(route, "MOST_ITEMS", 0)
    assert client.get(SITE).status_code == 403
    files = unzipped(client.get(SITE, headers=admin).content)
    assert [f"register/{each}/index.html" in files for each in (entry, closed)] == [True, False]


def test_visitors_get_a_tenth_of_the_time():
    now, worked = [1000.0], 0
    allowance = route.Allowance(lambda: now[0])

    while now[0] < 101_000:
        try:
            with allowance.taken():
                now[0], worked = now[0] + 20, worked + 20
        except TooOften:
            now[0] += 5

    assert worked == pytest.approx(10_000, rel=0.01)
