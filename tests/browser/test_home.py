"""Arranging the home page, and a visitor's way from it, on a phone."""

from playwright.sync_api import expect

from tests.archive.recordings.described import change
from tests.browser.desk import choose_files, press, said
from tests.browser.site import PHONE, barriers
from tests.jobs import run_jobs, without_children
from tests.media import make_media
from tests.projections.collections.shelf import collect


def test_an_archivist_arranges_the_home_page_and_a_visitor_goes_on_from_it_without_scripts(site, ours):
    entry = ours.enter("Il falò", level="public", period="anni '50", occasion="Epifania")
    for pitch, title in ((100, "La catasta"), (200, "Le fiamme")):
        change(ours, ours.attach(make_media("png", pitch=pitch), entry=entry, level="public"), title=title)
    for title in ("Fuochi", "Acque"):
        collect(ours, entry, title=title, level="public")
    run_jobs(ours.archive)
    page = site.open("/curate/home", "archivist", size=PHONE)

    choose_files(page.locator("#logo"), logo_png=make_media("png"))
    with without_children():
        press(page.locator("#logo"), "Upload")
        expect(page.get_by_alt_text("Logo")).to_be_visible()
    page.get_by_label("In place 1").select_option(label="Fuochi")
    with page.expect_navigation():
        press(page.locator("#collections"), "Save")
    page.get_by_label("La catasta").check()
    with page.expect_navigation():
        press(page.locator("#files"), "Save")
    said(page, "Saved")

    visitor = site.open("/", size=PHONE, java_script_enabled=False)
    expect(visitor.locator(".wall li, .chosen h3")).to_have_text(["La catasta", "Fuochi"])
    expect(visitor.locator(".welcome .logo")).to_be_visible()
    expect(visitor.locator(".masthead").get_by_role("link", name="Calendar")).to_be_hidden()
    press(visitor, "More")
    visitor.locator(".masthead").get_by_role("link", name="Calendar").click()
    expect(visitor.locator("#month-1 li")).to_contain_text("Il falò")
    for path in ("/", "/calendar", "/timeline"):
        page.goto(path)
        assert barriers(page) == [], path
