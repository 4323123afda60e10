from playwright.sync_api import expect

from tests.browser.desk import MARKUP, agreeing, fill, follow, is_sound, press, said
from tests.browser.site import PHONE
from tests.curator import evening, finder, sound
from tests.jobs import working


def test_a_narrator_takes_a_story_back_and_an_archivist_answers_her(site, ours):
    game = evening(ours, f"La volpe di Gino {MARKUP}")
    anna = ours.person("Anna")
    ours.attach(sound(), game=game, speakers=[anna])
    desk = agreeing(site.open(f"/people/{anna}", "archivist"))
    press(desk, "Make a card with a new link")
    is_sound(desk, "What Anna told")
    link = desk.locator("#link").inner_text()

    checked = site.open(link, size=PHONE)
    is_sound(checked, "What Anna told")
    with working(ours.archive):
        checked.locator("audio").evaluate("sound => sound.play()")
    phone = site.open(link, size=PHONE, java_script_enabled=False)
    assert phone.url == f"{site.address}/my-stories"
    follow(phone, "Close this story")
    press(phone, "Yes, close it")
    expect(phone.get_by_role("status")).to_contain_text("this one is closed")
    assert finder(ours, "volpe") == "archivists"
    for label, typed in (("Ask for a correction", {"Write_what": "Togliete Gino"}), ("Ask to erase it", {})):
        phone.get_by_text("Correct it or erase it").first.click()
        follow(phone, label)
        fill(phone, **typed)
        press(phone, "Send the request")
        expect(phone.get_by_role("status")).to_contain_text("Your request is sent")

    desk.goto("/curate")
    follow(desk.locator(".attention"), "Answer")
    follow(desk, "A correction")
    is_sound(desk, "A correction")
    fill(desk, How_it_should_read="La volpe")
    press(desk, "Correct it and confirm")
    said(desk, "It is done")
    assert finder(ours, "Gino") is None
    follow(desk, "To erase it")
    follow(desk, "See what would go")
    fill(desk, To_confirm="erase")
    press(desk, "Erase for good")
    is_sound(desk, "It is erased")
    phone.reload()
    expect(phone.get_by_text("It is done.")).to_have_count(2)
    expect(phone.locator("main")).not_to_contain_text("volpe")


def test_a_consent_form_that_was_left_open_shows_the_change_and_keeps_what_was_typed(site, ours):
    evening(ours, "La volpe")
    page = site.open(f"/people/{ours.person('Anna')}", "archivist")
    page.get_by_text("They changed their mind").click()
    fill(page, Collected_by="Rita")

    for withdrawn, reloads in (("archivists", False), ("members", True)):
        ours.consent("Anna", withdrawn)
        if reloads:
            page.reload()
            page.locator("[name=words][value=public]").check()
        press(page, "Note the consent")
        expect(page.locator(".error")).to_contain_text("the association only" if reloads else "archivists only")
        expect(page.get_by_label("Collected by")).to_have_value("Rita")
        assert finder(ours, "volpe") == withdrawn

    press(page, "Note the consent")
    said(page, "Consent noted")
    assert finder(ours, "volpe") == "public"
