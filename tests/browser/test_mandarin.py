from playwright.sync_api import expect

from tests.browser.site import barriers
from tests.browser.tables import game_of, press, standing, throw, unfold


def fall(pagoda, number, face, tile=None):
    row = pagoda.locator(".fall").nth(number - 1)
    row.get_by_label(f"face {face}").check()
    if tile:
        row.get_by_label("Which it is").select_option(tile)


def test_a_game_with_a_real_pagoda_to_its_victory(site, ours):
    page = site.open("/new/mandarin", "member")
    page.get_by_label("Name 1", exact=True).fill("Anna")
    page.get_by_label("Or date of birth").first.fill("1949-01-28")
    page.get_by_label("Name 2", exact=True).fill("Bruno")
    page.get_by_role("button", name="Let’s begin").click()
    expect(page.locator(".places li").nth(1).get_by_role("alert")).to_be_visible()
    page.get_by_label("Sign").nth(1).select_option("ox")
    assert "1949" not in page.evaluate("JSON.stringify(sessionStorage)")
    page.get_by_role("button", name="Let’s begin").click()
    game, moves = game_of(page), page.locator("#moves")

    throw(page, 1)
    pagoda = unfold(moves, "We have a real pagoda")
    fall(pagoda, 1, "down")
    fall(pagoda, 2, "down")
    page.reload()
    pagoda.get_by_role("button", name="Note and keep").click()
    expect(pagoda.get_by_role("alert")).to_have_text(["Turn the tile over, and say which it is."] * 2)
    for number in (1, 2):
        fall(pagoda, number, "down", "dog")
    assert barriers(page) == []
    press(pagoda, "Note and keep", moves=3)

    throw(page, 1)
    expect(pagoda.get_by_role("radio", name="face down")).to_be_visible()
    fall(pagoda, 1, "down", "dog*")
    fall(pagoda, 2, "up", "goat")
    press(pagoda, "Note and go to the auction", moves=2)
    moves.get_by_role("radio", name="Bruno").check()
    moves.get_by_label("For how many yuan").fill("5000")
    moves.get_by_role("button", name="Sold").press("Enter")
    expect(moves.get_by_role("alert")).to_have_text("The price is 5000 yuan, and Bruno has only 3000.")
    moves.get_by_label("For how many yuan").fill("500")
    assert barriers(page) == []
    press(moves, "Sold")

    throw(page, 5)
    press(moves, "dog, marked")
    expect(page.locator(".hoards > li").first).to_contain_text("Controls: dog")
    press(moves, "Stay here")
    press(unfold(page, "Sell a tile"), "goat")
    throw(page, 1)
    press(moves, "Let the archive draw")
    press(page, "Undo the last move")

    anna = unfold(unfold(page, "Correct or stop"), "Anna")
    anna.get_by_role("spinbutton", name="dog").fill("5")
    anna.get_by_label("The reason").fill("Erano sotto il tavolo.")
    press(anna, "Note the correction")

    expect(standing(page).locator(".titles")).to_have_text("The MandarinAnna")
    players = ours.state(game)["players"]
    assert [(each["sign"], each["yuan"], len(each["tiles"])) for each in players] == [("rat", 3100, 6), ("ox", 2700, 0)]
