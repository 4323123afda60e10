from playwright.sync_api import expect

from archive.recordings.uploads import Upload, waiting_uploads
from domain.privacy.levels import OPERATOR
from tests.browser.desk import fill, is_sound, press


def test_a_ticked_upload_goes_with_an_erasure_and_the_other_is_said_to_remain(site, ours):
    entry = ours.enter("Il forno")
    _going, staying = (Upload.begin(ours.archive, OPERATOR, size) for size in (5_000, 7_000_000))
    page = site.open(f"/curate/erase/{entry}", "archivist")
    is_sound(page, "Erase it for good?")

    page.get_by_label("0 of 5 kB").check()
    fill(page, To_confirm="ERASE")
    press(page, "Erase for good")

    is_sound(page, "It is erased")
    expect(page.locator("#loose li")).to_contain_text(["0 of 7,000 kB"])
    assert [each.id for each in waiting_uploads(ours.archive)] == [staying.id]
