from playwright.sync_api import expect

from tests.browser.desk import MARKUP, fill, follow, press, said


def test_an_archivist_describes_a_narrator_who_then_has_a_page(site, ours):
    ours.enter("Il pane nero", level="public", keepers=["Anna Zanon"])
    ours.consent("Anna Zanon", "public")
    page = site.open(f"/people/{ours.person('Anna Zanon')}", "archivist")

    fill(page, Year_of_birth="38", Dialects="solandro, noneso", Short_biography=MARKUP)
    press(page, "Save the details")
    expect(page.get_by_label("Year of birth")).to_have_attribute("aria-invalid", "true")
    fill(page, Year_of_birth="1938")
    press(page, "Save the details")
    said(page, "The details are saved")
    fill(page, Choose_another="Annina")
    press(page, "Use this pseudonym")
    expect(page.locator("#pseudonym .error")).to_contain_text("too close to their real name")
    fill(page, Choose_another="Teresa")
    press(page, "Use this pseudonym")
    said(page, "The pseudonym is saved")
    page.get_by_text("They changed their mind").click()
    page.get_by_label("said about their life").check()
    press(page, "Note the consent")
    expect(page.locator("#terms")).to_contain_text("Described in broad terms")

    visitor = site.open("/register?born=1930", java_script_enabled=False)
    expect(visitor.locator(".hits")).to_contain_text("Teresa (pseudonym)")
    ours.consent("Anna Zanon", "public", named=True, described=True)
    visitor.reload()
    visitor.locator(".hits").get_by_role("link", name="Anna Zanon").click()
    expect(visitor.locator(".biography")).to_have_text(MARKUP)
    follow(visitor, "noneso")
    expect(visitor.locator(".hits")).to_contain_text("Il pane nero")
