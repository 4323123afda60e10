from playwright.sync_api import expect

from api.http.authentication import COOKIE
from api.job_kinds import job_kinds
from archive.accounts.passwords import Door
from archive.accounts.tokens_and_links import Keys
from domain.privacy.levels import OPERATOR
from tests.browser.desk import fill, follow, press, said
from tests.browser.site import PHONE, barriers
from tests.jobs import run_jobs


def test_a_volunteer_publishes_is_warned_after_a_withdrawal_and_publishes_again(site, ours, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tmp_path / "casa"))
    home.mkdir()
    entry = ours.enter("Il forno <b>di Rosa", level="public")
    session = Door(ours.archive).use_link(
        Keys(ours.archive, OPERATOR).invitation("admin").token, "rosa", "sette lune blu"
    )
    page, written = site.open("/", size=PHONE), home / "website" / "register" / entry / "index.html"
    page.context.add_cookies([{"name": COOKIE, "value": session.token, "url": site.address}])

    def work():
        expect(page.locator("#running")).to_contain_text("Making the site")
        run_jobs(ours.archive, {"site": job_kinds(ours.custode)["site"]})
        expect(page.locator("#copies")).to_contain_text("It holds nothing that has been closed")

    page.goto("/curate/site")
    fill(page, The_address_of_your_website="https://example.org/memoria")
    press(page, "Save")
    said(page, "Saved")

    for link in ("Make it in a folder", "casa"):
        follow(page, link)
    press(page, "Make the site here")
    work()
    assert f"https://example.org/memoria/register/{entry}/" in written.read_text(encoding="utf-8")
    ours.set_level(entry, "members")
    page.goto("/curate")
    expect(page.locator(".attention")).to_contain_text("corrected or erased. Il forno <b>di Rosa")
    follow(page, "Publish it again")
    assert barriers(page) == []
    press(page, "Publish it again")
    work()
    assert "no longer available" in written.read_text(encoding="utf-8")
