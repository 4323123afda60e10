import re

import pytest
from playwright.sync_api import expect

from api.job_kinds import job_kinds
from api.settings import Settings
from api.wiring import Custode
from archive.accounts.passwords import Door
from archive.accounts.tokens_and_links import Keys
from archive.integrity import restore
from archive.register.entries import Entries
from domain.privacy.levels import OPERATOR
from exchange.backups.automatic.keys import new_key
from exchange.backups.folder_lists import keep_list
from tests.api.http.test_first_run import NEW, admin, pausing
from tests.association import Association
from tests.browser.desk import fill, follow, is_sound, press
from tests.browser.site import PHONE
from tests.formats.test_formats import FORMATS
from tests.jobs import without_children, working
from tests.sticks import Stick, spoil, tell


@pytest.fixture
def page(site, ours, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "casa"))
    (tmp_path / "casa").mkdir()
    return site.open(f"/link/{Keys(ours.archive, OPERATOR).setup().token}", size=PHONE, language="it")


def test_a_volunteer_whose_laptop_was_stolen_gets_the_archive_back(page, ours, tmp_path, monkeypatch):
    with Custode(Settings(data=tmp_path / "rubato")) as custode:
        lost = Association(custode)
        admin(lost, "rosa")
        tell(lost)
        entry, stick = lost.enter("Il segreto"), Stick(lost, tmp_path / "casa" / "Copie <b>&amp;")
        Stick(lost, tmp_path / "disco", stick.key).back_up()
        stick.back_up()
        before = stick.media()
        tell(lost, pitch=660)
        stick.back_up()
        Entries(lost.archive, OPERATOR).withdraw(entry)
        Door(lost.archive).use_link(Keys(lost.archive, OPERATOR).reset("rosa").token, None, "una password dimenticata")
        keep_list(lost.archive, stick.home)
    spoil(*set(stick.media()) - set(before))
    follow(page, "Ripristina una copia")
    for link in ("casa", "Copie <b>&amp;"):
        follow(page, link)

    page.locator("[name=key]").fill(new_key().secret)
    press(page, "Guarda che cosa contiene")
    expect(page.locator("#order .error")).to_contain_text("non apre")
    page.locator("[name=key]").fill(stick.key.secret.lower())
    press(page, "Guarda che cosa contiene")
    expect(page.locator("[data-fact=recordings]")).to_have_text("2")
    is_sound(page, "Ripristina")
    press(page, "Ripristina questa copia")
    expect(page.locator("#trouble")).to_contain_text(re.compile("danneggiato.*Non è stato ripristinato nulla"))
    page.reload()
    press(page, "Prova la copia precedente")
    page.locator("[name=key]").fill(stick.key.secret)
    press(page, "Guarda che cosa contiene")
    expect(page.locator("[data-fact=recordings]")).to_have_text("1")
    assert "SECRET" not in page.evaluate("JSON.stringify([sessionStorage, localStorage, location.href])").upper()

    with without_children(), working(ours.archive, job_kinds(ours.custode)):
        with pausing(monkeypatch, restore, "_load_files") as reached:
            press(page, "Ripristina questa copia")
            reached()
            page.reload()
            expect(page.get_by_role("progressbar")).to_be_visible()
        is_sound(page, "L’archivio è tornato")
    expect(page.locator("#folders li")).to_have_text(str(tmp_path / "disco"))
    expect(page.locator("main")).to_contain_text("una nuova: rosa")
    fill(page, Nome_utente="rosa", Scegli_una_password=NEW)
    press(page, "Salva ed entra")
    follow(page, "Registro")
    expect(page.locator("main")).to_contain_text("Il forno")
    expect(page.locator("main")).not_to_contain_text("Il segreto")


def test_a_backup_file_is_uploaded_with_its_list(page):
    follow(page, "Ripristina una copia")
    follow(page, "Carica il file di una copia")
    page.locator("[name=backup]").set_input_files(FORMATS[0] / "backup.zip")
    page.locator("[name=list]").set_input_files(FORMATS[0] / "expected.json")
    press(page, "Guarda che cosa contiene")
    expect(page.locator("#order .error")).to_contain_text("custode-erasures.json")
    page.locator("[name=list]").set_input_files(FORMATS[0] / "custode-erasures.json")
    press(page, "Guarda che cosa contiene")
    expect(page.locator("#unlisted")).to_be_visible()

    page.get_by_label("È solo una prova").check()
    with page.expect_request("**/restore") as order:
        press(page, "Ripristina questa copia")

    assert order.value.post_data_json["trial"] is True
    expect(page.locator("h1")).to_have_text("L’archivio è tornato")
