from datetime import timedelta

from playwright.sync_api import expect

from tests.association import ocanto_record


def test_those_who_write_are_warned_of_a_wrong_clock_until_an_admin_confirms_the_date(site, ours):
    game = ours.add(ocanto_record(), level="public")
    then = ours.archive.clock() - timedelta(days=365)
    ours.archive.clock = lambda: then

    table = site.open(f"/games/{game}/table", "member")
    expect(table.locator("#clock-doubt")).to_contain_text("an admin can confirm it")
    expect(site.open(f"/games/{game}", None).locator("#clock-doubt")).to_have_count(0)
    hub = site.open("/curate", "admin")
    hub.get_by_role("button", name="It is right: today is").click()
    expect(hub.locator("#clock-doubt")).to_have_count(0)
    table.reload()
    expect(table.locator("#clock-doubt")).to_have_count(0)
