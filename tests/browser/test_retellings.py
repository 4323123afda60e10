"""An archivist gathers a story's retellings, and a visitor compares and hears them."""

from playwright.sync_api import expect

from tests.browser.site import PHONE, barriers
from tests.jobs import run_jobs, without_children
from tests.projections.retellings.village import Village

STOPPED_AT = """([number, second]) => {
  const sound = document.querySelectorAll("audio")[number];
  return sound.paused && Math.abs(sound.currentTime - second) < 0.2;
}"""


def test_suggestions_are_linked_with_a_click_and_then_compared_heard_and_unlinked(site, ours):
    with without_children():
        village = Village(ours)
        village.point(village.late_game, 2, 3000, 3400)
        run_jobs(ours.archive)
    village.link(village.early)
    page = site.open(f"/register/{village.entry}", "archivist", size=PHONE)

    page.get_by_role("link", name="Find and link retellings").click()
    expect(page.locator(".shared").first).to_contain_text("Baldassarre")
    for left in (1, 0):
        page.get_by_role("button", name="Link it").first.click()
        expect(page.locator("#suggestions > li")).to_have_count(left)
    page.get_by_role("link", name="See its retellings side by side").click()

    expect(page.locator(".versions .who")).to_have_text(["Anna", "Rosa", "Bruno"])
    expect(page.locator("#version-2 ins")).to_have_text(["put in: due", "put in: camicie"])
    page.locator("#version-2 [data-listens]").click()
    page.locator("#version-3 [data-listens]").click()
    page.wait_for_function(STOPPED_AT, arg=[1, 3.4])
    assert page.evaluate("(a => a.paused)(document.querySelector('audio'))")
    page.get_by_label("Show what was left out").uncheck()
    expect(page.locator("#version-2 del").first).to_be_hidden()
    assert barriers(page) == []

    page.get_by_role("checkbox", name="Rosa").uncheck()
    page.get_by_label("Mark the differences from").select_option(village.late)
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".versions .who")).to_have_text(["Anna", "Bruno"])
    expect(page.locator("#version-1 ins").first).to_have_text("put in: mugnaio")

    page.goto(f"/recordings/{village.excerpt.replace(':', '/excerpts/')}")
    page.get_by_text("Undo a link").click()
    page.get_by_role("button", name="Unlink").click()
    expect(page.locator("#retells")).to_have_count(0)
    assert village.keys() == [village.early, village.late]
