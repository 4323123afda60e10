import io
import zipfile

from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from archive.jobs.ledger import Ledger
from tests.association import ocanto_record, registers
from tests.browser.desk import MARKUP, choose_files, follow, is_sound, press, said
from tests.exports import all_text
from tests.jobs import run_jobs
from tests.media import make_media, make_tagged_photograph


def amounts(page):
    return [row.split("\t") for row in page.locator("#amounts tbody tr").all_inner_texts()]


def downloads(page):
    """What each link of the page gives, by its format."""
    links = [link.get_attribute("href") for link in page.locator(".purposes .button").all()]
    answers = {link.partition("?")[0].rpartition("/")[2]: page.request.get(link) for link in links}
    assert {answer.status for answer in answers.values()} == {200}
    return {format: answer.body() for format, answer in answers.items()}


def test_without_scripts_an_export_withholds_what_its_page_said_and_is_noted_for_its_people(site, ours):
    game = ours.add(ocanto_record(registers("Il pane"), registers("Il vino", "Bruno"), title=MARKUP), level="public")
    ours.consent("Anna", "public", named=True)
    page = site.open(f"/games/{game}", "archivist", java_script_enabled=False)
    follow(page.locator("#about"), "Export")
    expect(page.locator("#level [aria-current]")).to_contain_text("The association only")
    assert amounts(page) == [["Evenings", "1", "0"], ["Entries", "2", "0"], ["People", "2", "0"]]

    follow(page, "Everyone")
    expect(page.locator("#withheld li")).to_have_text(["Entries: 1", "Names replaced by made-up ones: 1"])
    assert ["Entries", "1", "1"] in amounts(page)
    with page.expect_download() as download:
        follow(page, "Download the tables")
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(saved := download.value.path().read_bytes()))
    cells = {
        cell for name in workbook.sheet_names for row in workbook.get_sheet_by_name(name).to_python() for cell in row
    }
    assert cells & {"Il pane", "Anna", "Il vino", "Bruno"} == {"Il pane", "Anna"}
    assert set(downloads(page)) == {
        "docx",
        "xlsx",
        "csv",
        "qdpx",
        "bag",
        "csl",
        "events",
        "record",
        "tei",
        "modi",
        "report",
    }

    page = site.open(f"/exports?game={game}&as=public", "archivist")
    is_sound(page, "Take it with you")
    page.goto(f"/people/{ours.person('Anna')}")
    expect(page.locator("#exports li", has_text="XLSX").first).to_contain_text("archivist1 downloaded")

    page.goto("/curate/imports")
    choose_files(page, tabelle_xlsx=saved)
    press(page, "See the preview")
    press(page, "Import one entry")
    said(page, "The entries are in the Register.")
    assert ours.titles("pane") == ["Il pane"] * 2


def test_a_level_above_ones_own_is_never_offered_and_a_closed_recording_says_so(site, ours):
    cues = "WEBVTT\n\n00:00.000 --> 00:01.000\n<v Rosa>Il pane si fa così"
    recording = ours.attach(make_media("ogg"), cues, entry=ours.enter("Il pane", level="public"))
    page = site.open(f"/exports?recording={recording}", "member", java_script_enabled=False)

    expect(page.locator(".levels strong")).to_have_text(["Everyone", "Researchers", "The association only"])
    files = downloads(page)
    assert all("Il pane si fa così".encode() in files[format] for format in ("vtt", "eaf"))
    follow(page, "Researchers")
    expect(page.locator("#amounts")).to_contain_text("it is not open to those whom you chose")
    expect(page.locator(".purposes")).to_have_count(0)
    assert page.goto("/exports?as=archivists").status == 403

    visitor = site.open("/register?q=pane&kind=entry", java_script_enabled=False)
    follow(visitor, "Export these results")
    expect(visitor.locator(".levels strong")).to_have_text(["Everyone"])
    assert amounts(visitor) == [["Entries", "1"]]
    tables = zipfile.ZipFile(
        io.BytesIO(visitor.request.get(visitor.get_by_text("CSV", exact=True).get_attribute("href")).body())
    )
    assert b"Il pane" in tables.read("entries.csv")


def test_an_export_shows_how_far_its_missing_copies_are_and_then_starts(site, ours, monkeypatch):
    monkeypatch.setattr(Ledger, "workers", lambda self: 1)
    photograph = ours.attach(make_tagged_photograph(located=True), level="public", speakers=["Rosa"])
    ours.consent("Rosa", "public")
    page = site.open(f"/recordings/{photograph}")
    follow(page.locator("#heard"), "Export")

    page.locator("[href*='/exports/bag']").click()

    expect(page.locator("#copying")).to_contain_text("Copies still to make: 1.")
    with page.expect_download() as download:
        run_jobs(ours.archive)
    assert sum(name.endswith(".jpg") for name in zipfile.ZipFile(download.value.path()).namelist()) == 1


def test_a_secretary_supplies_what_the_inventory_lacks_and_chooses_the_reports_year(site, ours):
    ours.add(ocanto_record(registers(MARKUP, period="1950"), played_on="2019-05-01"))
    page = site.open("/exports", "admin")
    follow(page, "See what the entries still lack")
    expect(page.locator(".lacking li")).to_contain_text("Provincia, Comune")
    is_sound(page, "Take it with you")

    follow(page.locator("#modi"), "Your archive")
    page.locator("[name=name]").fill("Noi")
    page.get_by_label("Province").select_option("TN")
    for municipality, outcome in (("Alpe", "Every entry has all the mandatory data."), ("", "Missing: Comune")):
        page.get_by_label("Municipality").fill(municipality)
        press(page, "Save")
        said(page, "Saved.")
        page.goto("/exports?format=modi")
        expect(page.locator("#modi")).to_contain_text(outcome)
        assert f"<LCC>{municipality}</LCC>".encode() in downloads(page)["modi"]
        page.goto("/curate/identity")

    page.goto("/exports")
    follow(page, "See the figures, or choose another year")
    page.get_by_label("Year").fill("2019")
    press(page, "Show")
    expect(page.locator("#report tr").first).to_have_text("Evenings1")
    assert "Report on the year 2019" in all_text(downloads(page)["report"])
