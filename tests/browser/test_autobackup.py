from playwright.sync_api import expect

from api.http.authentication import COOKIE
from api.job_kinds import job_kinds
from archive.accounts.passwords import Door
from archive.accounts.tokens_and_links import Keys
from domain.privacy.levels import OPERATOR
from exchange.backups.automatic.keys import read_key
from tests.browser.desk import fill, follow, press, said
from tests.browser.site import PHONE, barriers
from tests.jobs import working
from tests.sticks import readable

PASSWORD = "sette lune sul forno"


def test_an_admin_prints_the_key_proves_it_and_chooses_a_folder(site, ours, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tmp_path / "casa"))
    (folder := home / "Copie <b>&amp;").mkdir(parents=True)
    ours.enter("Il forno di Rosa")
    session = Door(ours.archive).use_link(Keys(ours.archive, OPERATOR).invitation("admin").token, "rosa", PASSWORD)
    page = site.open("/", size=PHONE)
    page.context.add_cookies([{"name": COOKIE, "value": session.token, "url": site.address}])
    page.goto("/curate")
    follow(page, "Automatic backups")

    fill(page, Your_password=PASSWORD)
    press(page, "Make the key")
    expect(page.locator("#recovery-key")).to_contain_text("AGE-SECRET-KEY-1")
    sheet = page.locator("#recovery-key").inner_text()
    assert barriers(page) == []
    press(page, "I have it on paper")
    fill(page, Type_the_key=sheet[:-3])
    press(page, "Check the key")
    expect(page.locator("#proof .error")).to_contain_text("58 letters")
    fill(page, Type_the_key=sheet.lower())
    press(page, "Check the key")
    said(page, "The key is right")
    kept = page.evaluate(
        "JSON.stringify([sessionStorage, localStorage, document.querySelector('#proof textarea').value])"
    )
    assert sheet.split()[1] not in (kept + page.content()).upper()

    for link in ("Choose a folder", "casa", folder.name):
        follow(page, link)
    press(page, "Back up here")
    with working(ours.archive, job_kinds(ours.custode)):
        expect(page.locator("#standing")).to_contain_text("The last good backup was made on")
    assert barriers(page) == []
    assert b"Il forno di Rosa" in readable(folder, read_key(sheet))
    page.goto("/curate")
    expect(page.locator(".attention")).to_contain_text(f"{folder} is on the same disk")
