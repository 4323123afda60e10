"""A historian gathers and arranges a collection on a phone, and an archivist changes many things at once."""

from playwright.sync_api import expect

from tests.browser.site import PHONE, barriers
from tests.projections.collections.shelf import Shelf


def test_ticks_last_across_pages_and_searches_and_the_keyboard_reorders(site, ours):
    shelf = Shelf(ours)
    ours.import_sheet("titolo\n" + "".join(f"Canto {n}\n" for n in range(25)), level="public")
    page = site.open("/register?q=canto", "researcher", size=PHONE)
    titles = [page.locator(".hits h3").first.inner_text()]
    page.locator(".tick input").first.check()
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".hits li")).to_have_count(1)
    titles.append(page.locator(".hits h3").inner_text())
    page.locator(".tick input").check()
    page.goto("/register?q=lanterna")
    page.get_by_role("button", name="Tick this page").click()
    expect(page.locator("#ticked")).to_contain_text("Ticked: 3")

    page.get_by_role("link", name="Add to a collection").click()
    page.get_by_label("Title").fill("Canti <b>e</b> mulini")
    page.get_by_role("button", name="Make the collection").click()

    expect(page.locator(".piece h2")).to_have_text([*titles, "Il mulino"])
    expect(page.locator("h1")).to_have_text("Canti <b>e</b> mulini")
    assert (page.evaluate("sessionStorage.ticks"), barriers(page)) == (None, [])

    page.get_by_role("link", name="Arrange and change it").click()
    page.get_by_role("button", name="Move up").last.focus()
    for position in (1, 0):
        expect(page.locator("form[aria-busy]")).to_have_count(0)
        page.keyboard.press("Enter")
        expect(page.locator(".arranged li").nth(position)).to_contain_text("Il mulino")
    expect(page.get_by_role("button", name="Move up").first).to_be_focused()
    assert barriers(page) == []
    page.get_by_label("Title", exact=True).fill("Canti")
    page.get_by_label("Only me and the archivists").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("h1")).to_have_text("Canti")

    page.goto(f"/recordings/{shelf.interview.id}")
    page.get_by_label("Cite line 4").check()
    page.locator("#chosen-collect[href]").click()
    expect(page.locator("#existing")).to_contain_text("Canti Archivists only")
    page.get_by_role("button", name="Add them here").click()
    expect(page.locator(".piece").nth(3)).to_contain_text("Poi restodelnastro.")


def test_an_archivist_sees_what_would_open_before_anything_does(site, ours):
    closed = ours.enter("Canto chiuso")
    ours.enter("Canto aperto", level="public")
    page = site.open("/register?q=canto", "archivist")
    page.get_by_role("link", name="Change all 2 at once").click()
    page.get_by_label("Who may see it").select_option("public")
    page.get_by_role("button", name="See what would change").click()
    expect(page.locator("#refused")).to_contain_text("stays so unless you allow opening")
    expect(page.locator("#confirm")).to_be_hidden()

    page.get_by_label("Also open").check()
    expect(page.locator("#preview")).to_be_hidden()
    page.get_by_role("button", name="See what would change").click()
    expect(page.locator("#opened")).to_contain_text("Canto chiuso")
    assert ours.item(closed).level == "members"
    page.get_by_role("button", name="Make these changes").click()

    expect(page.locator("#done")).to_contain_text("Changed: 1")
    assert ours.item(closed).level == "public"
