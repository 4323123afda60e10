import json

from playwright.sync_api import expect

from tests.association import ocanto_record
from tests.browser.desk import choose_files, is_sound, press, said
from tests.browser.site import PHONE
from tests.media import make_media


def choose_encoding(page, name):
    page.get_by_label("The file’s encoding").select_option(name)
    page.wait_for_url(lambda url: url.endswith(f"encoding={name}"))
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_spreadsheet_and_a_record_are_imported_in_the_encoding_chosen_on_a_phone(site, ours):
    page = site.open("/curate/imports", "archivist", size=PHONE)
    choose_files(page, schede_csv="Titolo;Località;Note\nLa città;Cantù;x\n".encode("cp850"))
    press(page, "See the preview")
    expect(page.locator("#encoding option:checked")).to_have_text("Guessed: cp1252")
    choose_encoding(page, "utf-8")
    expect(page.locator(".notice.grave")).to_contain_text("Line 1 is not in utf-8")
    choose_encoding(page, "cp850")
    expect(page.get_by_label("Località")).to_have_value("place")
    page.get_by_label("Note").select_option("text")
    expect(page.locator("#preview .told")).to_have_text("x")
    is_sound(page, "schede.csv")
    press(page, "Import one entry")
    said(page, "The entries are in the Register.")
    assert ours.titles() == ["La città"]

    page.goto("/curate/imports")
    choose_files(page, partita_json=json.dumps(ocanto_record(title="Però"), ensure_ascii=False).encode("mac-roman"))
    press(page, "See the preview")
    choose_encoding(page, "mac-roman")
    press(page, "Import the game")
    expect(page.locator("h1")).to_contain_text("Però")


def test_a_transcript_is_saved_in_the_encoding_chosen_on_a_phone(site, ours):
    recording = ours.attach(make_media("wav"), entry=ours.enter("Una voce"))
    page = site.open(f"/curate/recordings/{recording}", "archivist", size=PHONE)
    choose_files(page, veglia_srt="1\n00:00:00,000 --> 00:00:01,000\nLa città\n".encode("mac-roman"))
    press(page, "See the preview")
    expect(page.locator("main")).to_contain_text("read as cp1252")
    choose_encoding(page, "mac-roman")
    is_sound(page, "before it is saved")
    press(page, "Save the transcript")
    said(page, "The transcript is saved.")
    expect(page.locator("main")).to_contain_text("La città")
