"""Indexing an interview on a phone, and reading it by its index."""

from playwright.sync_api import expect

from tests.browser.site import PHONE, barriers
from tests.jobs import run_jobs, without_children
from tests.projections.citations.interviews import Interview


def test_an_archivist_indexes_an_interview_and_a_reader_follows_it(site, ours):
    with without_children():
        tape = Interview(ours)
        run_jobs(ours.archive)
    page = site.open(f"/recordings/{tape.id}", "archivist", size=PHONE)
    form, titles = page.locator("#chapter-form"), page.locator(".chapters strong")

    page.get_by_text("Begin an index").click()
    form.get_by_label("Title").fill("Le <b>domande</b>")
    form.get_by_label("Keywords").fill("mulino, notte")
    form.get_by_label("It ends at").fill("1.30")
    form.get_by_role("button", name="Add the chapter").click()
    expect(form.locator(".error")).to_contain_text("Type minutes and seconds")
    form.get_by_label("It ends at").fill("0:02")
    form.get_by_role("button", name="Add the chapter").click()
    expect(titles).to_have_text(["Le <b>domande</b>"])

    page.get_by_label("Cite line 3").check()
    page.get_by_role("button", name="Make it a chapter").click()
    page.keyboard.type("La lanterna\n")
    expect(titles).to_have_text(["Le <b>domande</b>", "La lanterna"])
    page.locator("#chapter-2 summary").click()
    page.locator("#chapter-2").get_by_label("Synopsis").fill("Come si faceva luce.")
    page.locator("#chapter-2").get_by_role("button", name="Save").click()
    expect(page.locator("#chapter-2 .synopsis")).to_have_text("Come si faceva luce.")
    assert barriers(page) == []

    reader = site.open(f"/recordings/{tape.id}", size=PHONE)
    expect(reader.locator("#chapter-1")).to_contain_text("mulino · notte")
    expect(reader.locator("#index form")).to_have_count(0)
    reader.evaluate("document.getElementById('sound').play = async () => {}")
    reader.get_by_role("link", name="0:02 La lanterna").click()
    expect(reader.locator(".chapters [aria-current] strong")).to_have_text("La lanterna")
    expect(reader.locator("#now-playing")).to_have_text("La lanterna")
    reader.locator("#chapter-2").get_by_role("link", name="Read and cite it").click()
    expect(reader.locator(".quotation .words")).to_have_text(["con la lanterna accesa."])

    page.on("dialog", lambda asked: asked.accept())
    page.locator("#chapter-1").get_by_role("button", name="Remove the chapter").click()
    expect(titles).to_have_text(["La lanterna"])
