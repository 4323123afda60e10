"""What `test_additions.py` runs inside its copy of the source, which has the field `lute` and two more formats."""

import json
from dataclasses import replace
from zipfile import ZipFile

import lxml.html
import pytest
from fastapi.testclient import TestClient

from archive.publishing.identity import set_identity
from domain.errors import Malformed
from domain.privacy.levels import OPERATOR
from domain.publishing.identity import IdentityForm
from domain.register.sheet_imports import content_digest
from exchange.bags import writer
from exchange.bags.editions import EDITIONS
from exchange.research.phrases import read_phrases
from exchange.spreadsheets import read_sheet
from tests.application import application
from tests.association import ocanto_record, registers
from tests.command import Command
from tests.exchange.bags.new_edition import SAMPLES
from tests.exchange.bags.test_bag import check
from tests.exports import all_text, export, unzipped
from tests.media import make_recording

SOUND = make_recording("au", "pcm_s16be", seconds=0.5)
RELEASED_SHEETS = {
    "titolo;Scaffale;Liuto;Nota\nLa serenata;A1;mandola;rara\n": "e26bb69fded0097e",
    "titolo;luogo;Scaffale\nLa ninna nanna;Andalo;A1\n": "5ac25cdc1af3f694",
}
"""With the start of the digest by which the first release knew each."""


@pytest.fixture
def client(ours):
    with TestClient(application(ours.custode), "http://localhost", headers=ours.bearer("archivist")) as opened:
        yield opened


def page(client, path):
    return lxml.html.fromstring(client.get(path, headers={"Accept-Language": "en"}).raise_for_status().text)


def test_the_api_stores_corrects_finds_and_erases_the_field(ours, client):
    sent = {"title": "La serenata", "lute": "mandola", "keepers": ["Rosa"]}
    entry = client.post("/api/v1/register", json=sent).json()["id"]

    assert client.patch(f"/api/v1/register/{entry}", json={"lute": "tiorba"}).json()["lute"] == "tiorba"
    assert client.get(f"/api/v1/register/{entry}?version=1").json()["lute"] == "mandola"
    assert ours.titles("tiorba") == ["La serenata"]
    ours.erasure(ours.person("Rosa")).carry_out()
    assert ours.sql("SELECT * FROM vault WHERE kind = 'words'") == []


def test_the_command_line_sets_and_shows_the_field(settings):
    shown = Command(settings).run("entry", "add", "La serenata", "--set", "lute=mandola").stdout

    assert "lute: mandola" in shown


def test_the_forms_the_item_page_and_harvesters_have_the_field(ours, client):
    set_identity(ours.archive, OPERATOR, IdentityForm(name="Noi", contact="a@example.org", identifier="a.example"))
    entry = ours.enter("La serenata", lute="mandola", level="public")

    assert page(client, "/curate/write").xpath("//label[input/@name='lute']/span/text()") == ["Lute"]
    assert page(client, f"/curate/entries/{entry}").xpath("//input[@name='lute']/@value") == ["mandola"]
    assert page(client, f"/register/{entry}").xpath("//dt[.='Lute']/following-sibling::dd[1]/text()") == ["mandola"]
    assert "<dc:relation>mandola<" in client.get("/oai?verb=ListRecords&metadataPrefix=oai_dc").text


def test_a_spreadsheet_fills_the_field_and_the_exported_tables_read_back(ours):
    ours.import_sheet("Titolo;Strumento a corde\nLa serenata;mandola\n")

    assert ours.item(ours.search("mandola")[0]["id"]).lute == "mandola"
    for saved in (unzipped(ours.export("csv"))["entries.csv"], ours.export("xlsx")):
        assert [(row.fields.lute, row.fields.extra) for row in read_sheet(saved, {}).rows] == [("mandola", {})]
    assert "On the lute" in all_text(ours.export("docx"))


@pytest.mark.parametrize("text", RELEASED_SHEETS)
def test_a_sheet_that_the_release_imported_is_a_duplicate_still(ours, text):
    assert content_digest(read_sheet(text.encode(), {}))[:16] == RELEASED_SHEETS[text]
    assert [ours.import_sheet(text).duplicate for _ in range(2)] == [False, True]


def test_an_entry_without_the_field_is_stored_without_it(ours):
    ours.enter("Senza")
    ours.enter("Con", lute="mandola")

    without, having = (line["event"]["data"]["description"].keys() for line in ours.events())
    assert having - without == {"lute"}


def test_a_new_bag_holds_the_additions_and_verifies(ours, tmp_path):
    game = ours.add(ocanto_record(registers("La serenata", lute="mandola")))
    recording = ours.attach(SOUND, game=game)
    export(ours, "bag", "members").save(bag := tmp_path / "bag")

    assert check(bag).faults == []
    for name in ("index.html", "tables/entries.csv", "tables/moves.csv", f"records/{game}.json"):
        assert "mandola" in (bag / "data" / name).read_text("utf-8"), name
    assert json.loads((bag / f"data/records/{game}.json").read_bytes())["tuning"] == "low"
    assert (bag / f"data/media/{recording}.au").read_bytes() == SOUND


@pytest.mark.parametrize(
    ("fields", "sound", "hidden"),
    [({}, None, 0), ({"lute": "mandola"}, None, 1), ({}, SOUND, 1)],
    ids=["nothing", "field", "media"],
)
def test_the_first_edition_cannot_be_used_to_hide_an_addition(ours, tmp_path, monkeypatch, fields, sound, hidden):
    entry = ours.enter("La serenata", keepers=["Rosa"], **fields)
    if sound:
        ours.attach(sound, entry=entry)
    with ZipFile(SAMPLES / "1" / "empty.zip") as bundle:
        (wording,) = (bundle.read(name) for name in bundle.namelist() if name.endswith("/wording.json"))
    (first,) = (each for each in EDITIONS.values() if each.number == 1)
    monkeypatch.setattr(writer, "NEWEST", replace(first, media=writer.NEWEST.media))
    monkeypatch.setattr(writer, "todays_wording", lambda number: read_phrases(wording))
    export(ours, "bag", "members").save(tmp_path / "bag")

    beyond = [each.where[0] for each in check(tmp_path / "bag").faults if "no bag with this" in each.what]
    assert beyond == ["data/export.json", *["data/events.jsonl"] * hidden]


def test_the_media_format_is_kept_served_and_named_in_refusals(ours, client):
    entry = ours.enter("La serenata", keepers=["Rosa"])
    served = client.get(f"/api/v1/recordings/{ours.attach(SOUND, entry=entry)}/media")

    assert (served.headers["content-type"], served.content) == ("audio/basic", SOUND)
    with pytest.raises(Malformed, match="Sun AU"):
        ours.attach(b"no sound", entry=entry)


def test_the_export_format_is_in_the_help_the_command_the_route_and_the_page(ours, settings, client):
    ours.enter("La serenata")
    custode = Command(settings)

    assert "titles (a list)" in " ".join(custode.run("export", "--help").stdout.split())
    assert custode.run("export", "titles", "--as", "members", "--out", "-").stdout == "La serenata\n"
    (link,) = page(client, "/exports").xpath("//a[.='Only the titles']/@href")
    assert client.get(link).text == "La serenata\n"
