import pytest
from playwright.sync_api import expect

from api.pages.guide.text import pictures
from tests.browser.site import PHONE, barriers
from tests.guide.pictures import follow_the_guide


def test_the_guide_opens_beside_a_page_at_its_part_and_fits_a_phone(site):
    page = site.open("/curate/inbox", "member", size=PHONE, language="it")

    with page.expect_popup() as opened:
        page.get_by_role("link", name="Guida").click()
    guide = opened.value
    guide.wait_for_load_state()

    expect(guide.get_by_role("heading", name="Aggiungere registrazioni e fotografie")).to_be_in_viewport()
    assert guide.evaluate("[...document.images].map((each) => each.naturalWidth > 0)") == [True] * 12
    assert barriers(guide) == []


@pytest.mark.long
@pytest.mark.parametrize("language", ["it", "en"])
def test_the_guides_steps_can_be_followed(chromium, language, tmp_path):
    follow_the_guide(chromium, language, tmp_path / "pictures", tmp_path)

    taken = {each.relative_to(tmp_path).as_posix() for each in tmp_path.glob("pictures/*/*")}
    assert taken == {each for each in pictures() if f"/{language}/" in each}
