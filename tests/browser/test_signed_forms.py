"""Attaching, viewing and removing a consent's signed form, on a phone."""

from playwright.sync_api import expect

from tests.browser.desk import agreeing, choose_files, is_sound, press, said
from tests.browser.site import PHONE
from tests.media import make_tagged_photograph


def test_an_iphones_photograph_of_a_form_is_attached_shown_upright_and_removed(site, ours):
    ours.enter("Il forno", keepers=["Rosa"])
    ours.consent("Rosa", "public")
    page = site.open(f"/people/{ours.person('Rosa')}", "archivist", size=PHONE)
    page.get_by_text("Attach the signed form", exact=True).click()
    form = page.locator("#signed-form")

    choose_files(form, foto_heic=make_tagged_photograph("heic", orientation=6), modulo_rtf=rb"{\rtf1 Firmato}")
    press(form, "Attach")
    expect(form.locator(".error").first).to_contain_text("RTF")
    page.reload()
    page.locator("#history summary").click()
    expect(page.get_by_alt_text("The signed form")).to_have_js_property("naturalHeight", 64, timeout=30_000)
    is_sound(page, "Rosa")

    agreeing(page)
    press(page.locator("#history"), "Remove")
    said(page, "The form is erased")
    expect(page.locator("#history summary")).to_have_count(0)
    assert ours.archive.media.stored() == set()
