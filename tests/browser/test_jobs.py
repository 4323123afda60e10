from playwright.sync_api import expect

from tests.browser.site import PHONE, barriers
from tests.jobs import run_jobs, working
from tests.media import make_media


def test_a_failure_is_found_from_the_hub_and_tried_again(site, ours):
    ours.attach(picture := make_media("png"), entry=ours.enter("Forno"), speakers=["Rosa"])
    (path,) = map(ours.archive.media.path, ours.archive.media.stored())
    path.write_bytes(picture[:40])
    run_jobs(ours.archive)

    page = site.open("/curate", "archivist", size=PHONE)
    page.get_by_role("link", name="See why").click()
    expect(page.locator("#failed")).to_contain_text("damaged")
    assert barriers(page) == []
    path.write_bytes(picture)
    page.get_by_role("button", name="Try again").click()

    expect(page.locator("#waiting li")).to_have_count(1)
    expect(page.locator("#summary")).to_contain_text("Nothing is doing this work")
    with working(ours.archive):
        expect(page.locator("#summary")).to_contain_text("All is done")
