import re

from playwright.sync_api import expect

from tests.archive.recordings.described import change, interview, narrator, shown
from tests.browser.desk import MARKUP, choose_files, fill, follow, is_sound, name_a_stranger, press, said
from tests.jobs import run_jobs
from tests.media import make_media


def test_an_interview_is_added_alone_corrected_beside_a_colleague_and_moved(site, ours):
    entry, page = ours.enter("La filanda"), site.open("/curate/upload", "archivist")
    choose_files(page, nella_wav=make_media("wav"), forno_png=make_media("png"))
    page.get_by_text("Describe it now").click()
    fill(page, Place="Andalo")
    name_a_stranger(page, "Interviewer or photographer", "Marta")
    press(page, "Upload")
    said(page, "safe in the archive")
    assert len(ours.people()["Marta"]) == 1

    follow(page, "See those that stand alone")
    is_sound(page, "Recordings, photographs and documents")
    follow(page, "Look after it nella.wav")
    tape, form = page.url.rpartition("/")[2], page.locator("#description")
    fill(form, Title=MARKUP)
    change(ours, tape, title="Del collega", language="noneso")
    press(form, "Save the description")
    said(page, "Somebody else has just changed this: Title")
    expect(page.locator("#history")).to_contain_text("Del collega")
    press(form, "Save the description")
    said(page, "Saved")
    now = shown(ours, tape)
    assert (now.title, now.language, now.place, now.maker) == (MARKUP, "noneso", "Andalo", "Marta")

    page.get_by_role("searchbox").fill("filanda")
    press(page, "Search")
    page.get_by_label("La filanda").check()
    press(page, "Move it there")
    said(page, "It is moved")
    is_sound(page, MARKUP)
    page.goto(f"/register/{entry}")
    follow(page, MARKUP)
    is_sound(page, MARKUP)


def test_a_page_shows_each_copy_as_soon_as_it_is_ready(site, ours):
    entry = ours.enter("La filanda", level="public", keepers=[narrator(ours, "Nella")])
    tape = interview(ours, make_media("aiff"), entry=entry, title="Il canto", file_name="segreto.aiff")
    interview(ours, make_media("tiff"), entry=entry, title="Il cortile", text="Con i gelsi")
    listening, reading = site.open(f"/recordings/{tape}"), site.open(f"/register/{entry}")
    expect(reading.get_by_text("is being prepared")).to_have_count(2)
    expect(reading.get_by_alt_text("Il cortile")).to_be_hidden()

    run_jobs(ours.archive)

    expect(reading.get_by_text("is being prepared")).to_have_count(0)
    expect(reading.get_by_alt_text("Il cortile")).to_have_attribute("srcset", re.compile("part=small 400w"))
    reading.wait_for_function("() => document.querySelector('.media img').naturalWidth > 0")
    expect(reading.locator("figure", has_text="Il cortile")).to_contain_text("Con i gelsi")
    listening.bring_to_front()
    listening.locator(".waveform").click()
    listening.wait_for_function("() => Math.abs(document.getElementById('sound').currentTime - 1) < 0.1")
    assert "segreto" not in listening.content() + reading.content()
