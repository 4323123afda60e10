from playwright.sync_api import expect

from tests.association import ocanto_record, registers, tale_record
from tests.browser.site import PHONE
from tests.cue_edits import splice
from tests.media import make_media


def test_a_hit_shows_why_it_was_found_and_opens_on_the_word_sought(site):
    ours = site.ours
    recording = ours.attach(make_media("wav", seconds=0.1))
    splice(ours.archive, recording, 0, 0, "Si portava il grano al", "muli::[no vecchio]", state="drafted")
    splice(ours.archive, recording, 2, 2, "El mulin", translation="Il mulino nuovo", timed=False)
    ours.add(ocanto_record(registers("Il forno"), place="Mulino Rosso"))
    ours.add(
        tale_record(
            {"move": "story", "player": "Anna", "text": "Un tempo."},
            {"move": "act", "player": "Anna", "action": "plan", "text": "Volevamo rubare il mulino."},
            {"move": "blunt", "player": "Bruno", "text": "Volevamo rubare il drago."},
        )
    )

    page = site.open("/register?q=grano+al+mulino", "member", size=PHONE, language="it")
    expect(page.locator(".hits mark")).to_have_text(["grano", "muli::[no"])
    expect(page.locator(".hits .badge.machine")).to_be_visible()

    page.goto("/register?q=mulino")
    expect(page.locator(".hits li", has_text="Il forno")).to_contain_text("Serata a Mulino Rosso")
    untimed = page.get_by_role("link", name="Registrazione, nella trascrizione").get_attribute("href")
    assert untimed.startswith(f"/recordings/{recording}#cue-")

    page.locator(".hits h3.telling a").click()
    expect(page.locator("#wordings")).to_contain_text("Volevamo rubare il mulino.")
