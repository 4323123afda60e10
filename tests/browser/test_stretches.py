from playwright.sync_api import expect

from tests.browser.desk import agreeing, fill, press
from tests.browser.site import PHONE, barriers
from tests.curator import silenced
from tests.jobs import working
from tests.stretches import Tape


def test_a_stretch_is_chosen_closed_made_a_clip_and_erased_on_a_phone(site, ours):
    tape = Tape(ours)
    with working(ours.archive):
        page = agreeing(site.open(f"/curate/recordings/{tape.id}/stretches", "archivist", size=PHONE))
        expect(page.get_by_text("Drag across the waveform")).to_be_visible()
        page.locator("#waveform").scroll_into_view_if_needed()
        box = page.locator("#waveform").bounding_box()
        page.mouse.move(box["x"] + box["width"] / 8, box["y"] + 50)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 50, steps=6)
        page.mouse.up()
        press(page, "Close the stretch")
        expect(page.locator("#closed")).to_contain_text("Archivists only")
        ((start, end),) = silenced(ours, tape.id)
        assert (round(start * 2), round(end * 2)) == (1, 4)
        # axe copies the waveform's style sheet, without its nonce.
        assert barriers(site.open(page.url, "archivist", bypass_csp=True)) == []
        press(page, "Open it again")
        expect(page.locator("#closed")).to_have_count(0)

        page.get_by_label("I have listened to all of it").check()
        press(page, "Confirm the clip")
        expect(page.locator("#clips")).to_contain_text("It is a clip, under the consent of Anna.")

        tape.erase_telling()
        page.goto("/curate/stretches")
        page.get_by_role("link", name="Listen 0:01–0:03").click()
        fill(page, **{"It ends at": "2.5"})
        press(page, "Erase the stretch…")
        expect(page.get_by_label("It ends at")).to_have_attribute("aria-invalid", "true")
        fill(page, **{"It ends at": "0:02,0"})
        press(page, "Erase the stretch…")
        expect(page.get_by_text("What you leave out of that will be heard again.")).to_be_visible()
        page.get_by_label("I have listened").check()
        fill(page, **{"To confirm, type": "erase"})
        press(page, "Erase for good")
        expect(page.locator("#erased")).to_contain_text("It is gone from the original.")

    assert tape.hears() == "#.##"
    page = site.open(f"/recordings/{tape.id}")
    expect(page.get_by_text("A stretch is withheld, and silent: 0:01–0:02.")).to_be_visible()
