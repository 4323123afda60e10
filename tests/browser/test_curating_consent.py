"""Keeping files, copies and old wordings under the right consent, in the browser."""

import re

from playwright.sync_api import expect

from tests.browser.desk import MARKUP, fill, follow, is_sound, press, said
from tests.browser.site import PHONE
from tests.curator import cues, evening, finder, gaps, hearer, point, promote, reader, sound, speakers
from tests.media import make_media


def test_opening_an_uncovered_photograph_asks_first_and_curate_lists_it_until_it_is_settled(site, ours):
    ours.enter("Altra", keepers=["Rosa"])
    photograph = ours.attach(make_media("png"), entry=(entry := ours.enter(MARKUP)))
    page, answers, asked = site.open(f"/curate/entries/{entry}", "archivist", size=PHONE), ["accept", "dismiss"], []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), getattr(dialog, answers.pop())()))
    page.get_by_role("radio", name="Everyone").check()
    page.get_by_label("Its recordings, photographs and documents too").check()

    press(page, "Change who may see it")
    expect(page.locator("#level .error")).to_have_text("Nothing was changed.")
    assert ("no consent covers it" in asked[0], hearer(ours, photograph)) == (True, "members")
    press(page, "Change who may see it")
    said(page, "Done")
    assert hearer(ours, photograph) == "public"

    page.goto("/curate")
    follow(page, "Settle it")
    is_sound(page, "Voices and faces")
    follow(page, "Say who is in it")
    is_sound(page, "photograph")
    page.get_by_role("textbox", name="Who is heard or seen").fill("ros")
    page.locator("[data-offers] button").first.click()
    press(page.locator("#speakers"), "Save")
    said(page, "Done")
    assert (speakers(ours, photograph), hearer(ours, photograph), gaps(ours)) == (["Rosa"], "members", set())

    answers.append("accept")
    press(page, "Follow the entry’s keepers")
    said(page, "Done")
    assert (speakers(ours, photograph), len(asked)) == ([], 3)


def test_a_correction_offers_to_hide_the_earlier_wording(site, ours):
    entry = ours.enter("Da Gualtiero", level="public")
    page = site.open(f"/curate/entries/{entry}", "archivist")

    fill(page, Title="Dal mugnaio")
    page.get_by_label("Hide the earlier wordings").check()
    press(page, "Save the corrections")
    said(page, "Saved.")

    assert reader(ours, "Gualtiero") == "archivists"
    expect(page.get_by_role("link", name="version 1")).to_be_visible()
    expect(site.open(f"/register/{entry}").get_by_role("link", name=re.compile("^version"))).to_have_text(["version 2"])


def test_an_erasure_names_the_audio_and_is_refused_once_its_preview_is_out_of_date(site, ours):
    game = evening(ours, "lievito")
    point(ours, game, ours.attach(sound(), cues("prima", "lievito"), game=game), 1, 2)
    page = site.open(f"/curate/erase/{ours.search(kind='telling')[0]['id']}", "archivist")
    is_sound(page, "Erase it for good?")
    expect(page.locator("#audio")).to_contain_text("from 0:01 to 0:02")
    promote(ours, game)

    fill(page, To_confirm="ERASE")
    press(page, "Erase for good")
    expect(page.locator("#erase .error")).to_contain_text("Something has changed")
    page.reload()
    fill(page, To_confirm="ERASE")
    press(page, "Erase for good")

    page.wait_for_url("**/curate/erased*")
    assert (finder(ours, "lievito"), finder(ours, "prima")) == (None, "members")
