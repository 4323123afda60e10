import re

from playwright.sync_api import expect

from tests.association import ocanto_record, registers
from tests.browser.desk import MARKUP, agreeing, fill, follow, is_sound, press, said


def test_a_consent_opens_the_public_page_and_an_erasure_empties_it(site, ours):
    moves = registers("Il pane nero", text=MARKUP), registers("Il forno", "Bruno", text="Lo accendeva Anna.")
    game = ours.add(ocanto_record(*moves), level="public")
    entry = ours.search("pane")[0]["id"]
    visitor = site.open(f"/register/{entry}", java_script_enabled=False)
    expect(visitor.locator("h1")).to_have_text("There is nothing here")

    page = site.open("/curate", "archivist")
    expect(page.locator(".attention")).to_contain_text("2 people have not been asked")
    follow(page, "See who")
    follow(page, "Anna")
    page.locator("[name=words][value=public]").check()
    press(page, "Note the consent")
    expect(page.get_by_role("group", name="Who may hear")).to_contain_text("Make a choice here.")
    page.locator("[name=voice][value=members]").check()
    page.get_by_label("Their name may be shown").check()
    fill(page, Collected_by=MARKUP, Everything_stays="0030-01-01")
    press(page, "Note the consent")
    expect(page.get_by_label("Everything stays")).to_have_attribute("aria-invalid", "true")
    fill(page, Everything_stays="")
    press(page, "Note the consent")
    said(page, "Consent noted")
    expect(page.locator("#history")).to_contain_text(f"collected by {MARKUP}")
    is_sound(page, "Anna")
    visitor.reload()
    expect(visitor.locator("article")).to_contain_text("Kept by Anna.")
    with page.expect_download() as dossier:
        follow(page, "Download the dossier")
    assert "Il pane nero" in dossier.value.path().read_text("utf-8")

    follow(page, "Erase this person")
    expect(page.locator("#going")).to_contain_text(MARKUP)
    is_sound(page, "Erase Anna for good?")
    follow(page.locator("#mentions"), "Erase")
    expect(page.locator("#going")).to_contain_text("Il forno")
    fill(page, To_confirm="yes")
    press(page, "Erase for good")
    expect(page.locator(".error")).to_have_text("Type exactly ERASE.")
    assert ours.titles("forno") == ["Il forno"]
    fill(page, To_confirm=" erase")
    press(page, "Erase for good")
    is_sound(page, "It is erased")
    follow(page, "Back to the person’s erasure")
    expect(page.locator("h1")).to_have_text("Erase Anna for good?")
    fill(page, To_confirm="ERASE")
    press(page, "Erase for good")
    expect(page.locator("h1")).to_have_text("It is erased")

    assert (list(ours.people()), ours.titles()) == (["Bruno"], [])
    assert "Anna" not in visitor.goto(f"/games/{game}").text()


def test_people_are_added_renamed_and_merged_and_get_a_form_of_one_page(site, ours):
    ours.add(ocanto_record())
    ours.add(ocanto_record(title="Un’altra"))
    page = agreeing(site.open("/people/similar", "archivist", language="it"))
    is_sound(page, "Nomi che si somigliano")
    expect(page.get_by_role("button", name="Unisci a Anna")).to_be_disabled()
    page.get_by_role("checkbox", name="Anna").check()
    press(page, "Unisci a Anna")
    said(page, "una persona sola")
    assert [len(ours.people()[name]) for name in ("Anna", "Bruno")] == [1, 2]

    follow(page, "Persone e consensi")
    is_sound(page, "Persone e consensi")
    fill(page, Nome_e_cognome="Nina")
    press(page, "Aggiungi")
    expect(page.locator("h1")).to_have_text("Nina")
    fill(page, Come_si_scrive=MARKUP)
    press(page, "Correggi il nome")
    expect(page.locator("h1")).to_have_text(MARKUP)
    page.get_by_role("searchbox").fill("an")
    press(page, "Cerca")
    page.get_by_role("checkbox", name="Anna").check()
    press(page, f"Unisci a {MARKUP}")
    said(page, "una persona sola")
    assert set(ours.people()) == {MARKUP, "Bruno"}

    follow(page, "Stampa il modulo")
    expect(page.locator(".blank").first).to_contain_text(MARKUP)
    is_sound(page, "Le mie parole nell’archivio")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
