"""What is typed outlives a reload, and must not then replace a colleague's work unseen."""

from playwright.sync_api import expect

from archive.narrators.commands import RequestForm, ask
from archive.recordings.chapters import add_chapter, change_chapter
from domain.media.chapter_fields import ChapterChange, ChapterFields
from domain.privacy.levels import OPERATOR, Viewer
from domain.privacy.requests import StoryPlace
from projections.views.recordings import recording_view
from tests.browser.desk import fill, press, said
from tests.projections.citations.interviews import Interview, spoken, words


def test_a_chapter_is_replaced_only_once_their_change_was_shown(site, ours):
    tape = Interview(ours)
    add_chapter(ours.archive, OPERATOR, tape.id, ChapterFields(start=0, title="Il mulino"))
    page = site.open(f"/recordings/{tape.id}", "archivist")
    chapter = page.locator("#chapter-1")
    chapter.locator("summary").click()
    fill(chapter, Synopsis="La mia.")
    change_chapter(ours.archive, OPERATOR, tape.id, 1, ChapterChange(start=0, title="Il mulino", synopsis="La sua."))
    page.reload()

    press(chapter, "Save")
    expect(chapter.get_by_role("alert")).to_contain_text("Somebody has changed this chapter")
    expect(chapter.locator(".synopsis")).to_have_text("La sua.")
    press(chapter, "Save")
    expect(chapter.locator(".synopsis")).to_have_text("La mia.")


def test_a_correction_stays_with_its_passage_when_another_is_split_or_it_is_joined(site, ours):
    tape = Interview(ours)
    page = site.open(f"/curate/recordings/{tape.id}", "archivist")
    second, third = (page.locator(f'[id="cue-{tape.passage(place)}"]') for place in (1, 2))
    second.locator("summary").click()
    second.get_by_label("The right words").fill("Si andava al forno,")
    tape.edit(0, 1, spoken(0, "Ugo", "Che cosa", length=500), spoken(0.5, "Ugo", "si faceva?", length=500))
    page.reload()

    expect(page.locator(".cue[open] summary")).to_contain_text("al mulino")
    press(second, "Save")
    said(page, "Corrected.")
    saved = words(recording_view(ours.archive, OPERATOR, tape.id).cues)
    assert saved == ["Che cosa", "si faceva?", "Si andava al forno,", "con la lanterna accesa."]

    third.locator("summary").click()
    third.get_by_label("The right words").fill("con la lucerna.")
    tape.edit(2, 4, spoken(1, "Rosa", "Si andava al forno, con la lanterna accesa."))
    press(third, "Save")
    said(page, "con la lucerna.")


def test_so_does_one_that_answers_a_narrator(site, ours):
    tape = Interview(ours)
    rosa = Viewer("public", narrator=tape.people["Rosa"])
    form = RequestForm(wish="correction", story=tape.id, text="Era una lucerna.")
    request = ask(ours.archive, rosa, form, StoryPlace(kind="recording", id=tape.id))
    page = site.open(f"/curate/requests/{request}", "archivist")
    page.locator("summary", has_text="lanterna").click()
    typed_in = page.locator("main details[open]")
    typed_in.get_by_label("How it should read").fill("con la lucerna.")
    tape.edit(0, 1, spoken(0, "Ugo", "Che cosa", length=500), spoken(0.5, "Ugo", "si faceva?", length=500))

    press(typed_in, "Correct it and confirm")
    said(page, "save again")
    press(typed_in, "Correct it and confirm")
    said(page, "It is done")
    saved = words(recording_view(ours.archive, OPERATOR, tape.id).cues)
    assert saved[2:] == ["Si andava al mulino di notte,", "con la lucerna."]
