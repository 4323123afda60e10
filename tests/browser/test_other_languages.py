"""A language that comes as one file, with no code."""

import pytest
from playwright.sync_api import expect

from tests.application import application
from tests.association import ocanto_record, registers
from tests.browser.site import PHONE, barriers
from tests.translations import translate

FRIULIAN = {
    "Evenings": "Seradis",
    "Register": "Regjistri",
    "Sign in": "Jentre",
    "{players} sit down to {game}.": "{players} si sentin in taule: si zuie a «{game}».",
    "{who} registers {title}{text}": "{who} al regjistre {title}{text}",
    "There is no game {typed}.": "Tal archivi no je la partide {typed}.",
    "Fill this in.": "Chest cjamp al va jemplât.",
}


@pytest.fixture
def ours(ours):
    translate(ours.custode.settings.data, "fur", FRIULIAN)
    translate(ours.custode.settings.data, "de", {}, fallback="en")
    return ours


def test_it_is_in_the_switch_and_speaks_in_pages_narration_refusals_and_scripts(site, tmp_path):
    game = site.ours.add(ocanto_record(registers("Il forno"), played_on="2025-08-10"))
    page = site.open(f"/games/{game}?at=0", "member", size=PHONE)
    expect(page.locator(".corner [hreflang]")).to_have_text(["Italiano", "Deutsch", "Furlan"])

    page.get_by_role("link", name="Furlan").click()
    expect(page.locator(".masthead nav a")).to_contain_text(["Seradis", "Regjistri", "Mondi"])
    expect(page.locator("main")).to_contain_text("Anna e Bruno si sentin in taule")
    expect(page.locator("main")).to_contain_text("10 di Avost dal 2025")
    assert barriers(page) == []
    page.screenshot(path=tmp_path / "friulian.png")

    page.goto("/games/nuie")
    expect(page.locator("main")).to_contain_text("Tal archivi no je la partide “nuie”.")

    page.goto("/curate/write")
    page.locator("form[data-does=entry] button.primary").click()
    expect(page.locator("main")).to_contain_text("Chest cjamp al va jemplât.")


def test_a_browser_that_asks_for_it_gets_it(site):
    page = site.open("/", language="fur")

    expect(page.get_by_role("link", name="Jentre")).to_be_visible()


def test_the_word_that_confirms_an_erasure_may_be_translated_in_small_letters(ours, site):
    translate(ours.custode.settings.data, "fur", {"ERASE": "scancele"})
    application(ours.custode)
    entry = ours.enter("Il forno")
    page = site.open(f"/curate/erase/{entry}", "archivist", language="fur")

    page.get_by_label("Per confermare, scrivi scancele").fill("scancele")
    page.keyboard.press("Enter")

    page.wait_for_url("**/curate/erased*")
    assert ours.search() == []
