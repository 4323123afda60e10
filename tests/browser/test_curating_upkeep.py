import json

from playwright.sync_api import expect

from archive.accounts.credentials import Credentials
from archive.accounts.passwords import Door
from archive.accounts.roles import find_account
from archive.accounts.tokens_and_links import Keys
from archive.integrity.verify import seal
from domain.privacy.levels import OPERATOR
from exchange.backups.zip_backup import read_backup
from tests.browser.desk import MARKUP, agreeing, fill, follow, is_sound, press, said

PASSWORD = "il pane di segale"


def admin_at(site, path):
    """With a password, which the other tests' accounts lack."""
    archive = site.ours.archive
    session = Door(archive).use_link(Keys(archive, OPERATOR).setup().token, "Lia", PASSWORD)
    site.session = lambda role: session.token
    return agreeing(site.open(path, "admin"))


def secret(page):
    shown = page.locator("dialog[open] textarea").input_value()
    press(page, "Close")
    return shown


def test_a_backup_and_a_check_take_their_warnings_off_the_hub(site, ours):
    ours.enter("Il pane")
    ours.erasure(ours.enter("Il vino"), person=False).carry_out()
    page = admin_at(site, "/curate")
    is_sound(page, "Look after the archive")
    follow(page, "Make it safe")
    expect(page.locator("#backup")).to_contain_text("No backup has ever been made.")
    fill(page, Your_password="il pane di farro")
    press(page, "Download the backup")
    expect(page.locator(".error")).to_have_text("That is not your password.")
    fill(page, Your_password=PASSWORD)
    with page.expect_download() as backup:
        press(page, "Download the backup")
    with read_backup(backup.value.path()) as (manifest, _):
        assert manifest.seal == page.locator("#seal").text_content() == str(seal(ours.archive))
    expect(page.locator("#backed-up .well")).to_contain_text("The last one was made")
    with page.expect_download() as erasures:
        follow(page, "Download the list")
    assert len(json.loads(erasures.value.path().read_bytes())["words"]) == 1

    is_sound(page, "Backups and checks")
    fill(page, **{"The seal, as": f"custode1:1:{'0' * 64}"})
    press(page, "Check it now")
    expect(page.locator("#verdict")).to_contain_text("sound in itself, but this seal does not fit")
    expect(page.locator("#verified")).not_to_contain_text("found damage")
    fill(page, **{"The seal, as": manifest.seal.upper()})
    press(page, "Check it now")
    expect(page.locator("#verdict")).to_contain_text("All is in its place")

    follow(page, "Look after the archive")
    expect(page.locator("main")).to_contain_text("All is in order")
    press(page, "Through the public’s eyes")
    expect(page.locator(".as-public")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("Il pane")


def test_an_admin_invites_changes_and_shuts_out_and_keeps_their_own_keys(site, ours):
    door, credentials = Door(ours.archive), Credentials(ours.archive)
    page = admin_at(site, "/curate/accounts")
    fill(page, Who_it_is_for=MARKUP)
    page.get_by_role("radio", name="Researcher").check()
    press(page, "Make the invitation")
    expect(page.locator("dialog")).to_contain_text("Send this link")
    is_sound(page, "Accounts and invitations")
    door.use_link(secret(page).rpartition("/")[2], "Ugo", PASSWORD)
    assert find_account(ours.archive, "Ugo").role == "researcher"
    fill(page, What_it_is_for="Il sito")
    press(page, "Make the key")
    program = secret(page)
    assert credentials.viewer(program, "token").level == "researchers"
    press(page.locator("#keys li", has_text="Il sito"), "Revoke")
    said(page, "no longer works")
    assert credentials.viewer(program, "token") is None

    ugo = page.locator("#accounts details", has_text="Ugo")
    ugo.locator("summary").click()
    ugo.get_by_label("Role").select_option("archivist")
    press(ugo, "Change the role")
    said(page, "The role is changed.")
    press(ugo, "They forgot their password")
    assert door.link(secret(page).rpartition("/")[2]).account == find_account(ours.archive, "Ugo").id
    press(ugo, "Suspend")
    said(page, "no longer come in")
    assert (find_account(ours.archive, "Ugo").role, find_account(ours.archive, "Ugo").disabled) == ("archivist", True)
    press(ugo, "Let them in again")
    said(page, "come in again")

    page.goto("/curate/identity")
    fill(page, **{"association’s name": MARKUP, "An e-mail": "lia"})
    press(page, "Save")
    expect(page.get_by_label("An e-mail")).to_have_attribute("aria-invalid", "true")
    is_sound(page, "Your archive")
    fill(page, **{"An e-mail": "lia@example.org"})
    press(page, "Save")
    expect(page.locator(".brand")).to_have_text(MARKUP)

    follow(page, "Lia")
    is_sound(page, "Your account")
    fill(page, What_it_is_for="Zotero")
    press(page, "Make the key")
    own = secret(page)
    assert credentials.viewer(own, "token").admin
    fill(page, present_password=PASSWORD, The_new_password="la polenta taragna", Type_it_again="la polenta taranga")
    press(page, "Change the password")
    expect(page.locator(".error")).to_have_text("The two passwords differ.")
    fill(page, Type_it_again="la polenta taragna")
    press(page, "Change the password")
    said(page, "Your password is changed.")
    assert credentials.viewer(own, "token") is None
    assert door.sign_in("Lia", "la polenta taragna", "")
