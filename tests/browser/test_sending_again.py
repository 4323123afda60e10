from playwright.sync_api import expect

from archive.register.sheet_imports import withdraw_import
from domain.privacy.levels import OPERATOR
from tests.browser.desk import choose_files, fill, is_sound, press, said
from tests.browser.site import PHONE


def test_a_changed_sheet_updates_its_import_and_a_withdrawn_one_offers_no_restoring(site, ours):
    batch = ours.import_sheet("Inv;titolo;luogo\n1;Forno;Cles\n2;Fonte;Tuenno\n", file_name="schede.csv").batch
    page = site.open("/curate/imports", "archivist", size=PHONE)
    choose_files(page, schede_csv=b"Inv;titolo;luogo\n1;Forno;Denno\n9;Fonte;Tuenno\n")
    press(page, "See the preview")
    page.get_by_label("tells the rows apart").select_option("Inv")
    press(page, "See what would change")
    expect(page.locator("#changes")).to_contain_text("Cles → Denno")
    page.get_by_label("is new: add it").check()
    is_sound(page, "schede.csv")
    press(page, "Update the earlier import")
    said(page, "The entries are up to date.")
    (forno,) = ours.search("Denno")
    assert sorted(ours.titles()) == ["Fonte", "Fonte", "Forno"]

    withdraw_import(ours.archive, OPERATOR, batch)
    page.goto(f"/curate/entries/{forno['id']}")
    expect(page.locator("#withdrawal")).to_contain_text("withdrawn with its whole import")
    expect(page.locator("#withdrawal button")).to_have_count(0)


def test_an_entry_whose_answer_was_lost_is_made_once_even_after_a_reload(site, ours):
    page = site.open("/curate/write", "member")
    page.route("**/api/v1/register", lambda route: (route.fetch(), route.abort()), times=1)
    fill(page, Title="Il forno")
    press(page, "Put it in the Register")
    expect(page.locator(".error")).to_contain_text("does not answer")
    page.reload()
    press(page, "Put it in the Register")
    said(page, "It is in the Register.")

    assert ours.titles() == ["Il forno"]

    page.goto("/curate/write")
    page.route("**/api/v1/register", lambda route: (route.fetch(), route.abort()), times=1)
    for title, answer in (("La fonte", "does not answer"), ("La fontana", "did arrive")):
        fill(page, Title=title)
        press(page, "Put it in the Register")
        expect(page.locator(".error")).to_contain_text(answer)
    assert sorted(ours.titles()) == ["Il forno", "La fonte"]
    assert ours.search("fonte")[0]["id"] in page.get_by_role("link", name="See what arrived").get_attribute("href")
    press(page, "Put it in the Register")
    said(page, "It is in the Register.")
    assert len(ours.titles()) == 3
