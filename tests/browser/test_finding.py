from playwright.sync_api import expect

from tests.browser.site import PHONE, barriers
from tests.media import make_media
from tests.projections.register.test_speech import vtt


def test_on_a_phone_one_chooses_among_many_places_and_hears_a_word_in_its_context(site, ours, monkeypatch):
    monkeypatch.setattr("api.pages.reading.searches.COUNTED_AT_ONCE", 20)
    ours.import_sheet("titolo;luogo\n" + "".join(f"pane;<b>Borgo {n}\n" for n in range(30)))
    ours.attach(make_media("wav", seconds=3), vtt("si faceva", "il pane di segale"))
    page = site.open("/register?q=pane", "member", size=PHONE)

    page.get_by_role("link", name="Choose among all 30").click()
    page.get_by_label("<b>Borgo 7").check()
    page.get_by_role("searchbox").fill("29")
    page.keyboard.press("Enter")
    expect(page.get_by_role("checkbox")).to_have_count(1)
    page.get_by_role("checkbox").check()
    page.get_by_role("button", name="Show the results").click()
    expect(page.locator("#chosen .said")).to_have_text(["Place: <b>Borgo 7", "Place: <b>Borgo 29"])
    expect(page.locator(".hits > li")).to_have_count(2)

    page.goto("/register?q=pane")
    page.get_by_role("link", name="See the words in context").click()
    page.get_by_role("link", name="words before").click()
    expect(page.locator(".line").last).to_have_text("si faceva il pane di segale")
    page.get_by_role("button", name="Listen").click()
    page.wait_for_function("() => document.querySelector('audio').currentTime > 1")
    assert page.evaluate("() => document.querySelector('audio').played.start(0)") >= 0.9
    page.locator(".tick input").last.check()
    expect(page.locator("#ticked strong")).to_have_text("Ticked: 1")
    assert barriers(page) == []
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert "31;si faceva il;pane;di segale;" in download.value.path().read_text("utf-8")
