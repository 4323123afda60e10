"""A replay that is played, paused, shared and printed, also on a bad network."""

import re

from playwright.sync_api import expect

from tests.association import example, registers
from tests.browser.site import PHONE
from tests.curator import TOLD, evening, point, sound
from tests.jobs import run_jobs


def at(page, move):
    expect(page.locator("#step h2")).to_contain_text(f"Move {move}")
    expect(page).to_have_url(re.compile(rf"\?at={move}(&|$)"))


def press(page, name):
    page.locator("#timeline").get_by_role("button", name=name).click()


def test_a_story_is_heard_to_its_end_however_it_is_paused(site, ours):
    game = evening(ours, "Si vegliava nella stalla.", registers("Il filò"), registers("La conta"))
    point(ours, game, ours.attach(sound(), game=game, level="public"), 1, 3)
    run_jobs(ours.archive)
    page = site.open(f"/games/{game}?at={TOLD}")
    audio = page.locator("#step audio")
    audio.evaluate("""sound => {
        sound.playbackRate = sound.defaultPlaybackRate = 0.1;
        sound.addEventListener("timeupdate", () => (window.reached = sound.currentTime));
    }""")

    page.route("**/recordings/**", lambda route: route.abort())
    audio.evaluate("sound => sound.play().catch(() => {})")
    page.wait_for_function("() => document.querySelector('#step audio').error")
    page.unroute("**/recordings/**")
    audio.evaluate("sound => { sound.play = () => (delete sound.play, Promise.reject({name: 'NotAllowedError'})); }")
    press(page, "Play")
    expect(page.locator("#play")).to_have_accessible_name("Play")
    at(page, TOLD)

    for pausing in (lambda: press(page, "Pause"), lambda: audio.evaluate("sound => sound.pause()")):
        press(page, "Play")
        page.wait_for_function("() => window.reached > 1")
        expect(audio).to_have_js_property("paused", False)
        pausing()
        expect(page.locator("#play")).to_have_accessible_name("Play")
        expect(audio).to_have_js_property("paused", True)
        at(page, TOLD)
    audio.evaluate("sound => { sound.playbackRate = 2; sound.play(); }")

    at(page, TOLD + 1)
    assert 3 <= page.evaluate("reached") < 4


def test_a_slow_network_hurries_no_move_and_a_lost_one_is_reported(site, ours):
    game = ours.add(example("ocanto-first"), level="public")
    page, held = site.open(f"/games/{game}?at=1"), []
    page.clock.install(time=0)
    page.reload()
    page.clock.pause_at(60)
    page.route("**/*brief=true*", held.append)

    with page.expect_request("**/*brief=true*"):
        press(page, "Play")
        page.clock.run_for(100)
    for name in ("Pause", "Play", "Pause", "Play"):
        press(page, name)
    held.pop().continue_()
    at(page, 2)
    page.clock.run_for(800)
    at(page, 2)
    assert held == []
    with page.expect_request("**/*brief=true*"):
        page.clock.run_for(15_000)
    page.evaluate("0")
    assert [each.request.url.split("?")[1] for each in held] == ["at=3&brief=true"]
    held.pop().abort()

    expect(page.locator("#unreached")).to_contain_text("cannot be reached")
    expect(page.locator("#play")).to_have_accessible_name("Play")
    expect(page.get_by_role("slider")).to_have_value("2")
    at(page, 2)
    page.unroute("**/*brief=true*")
    page.get_by_role("link", name="Next move").click()
    at(page, 3)
    expect(page.locator("#unreached")).to_be_hidden()


def test_on_a_phone_the_board_stays_in_sight_and_the_place_is_kept_shared_and_not_printed_as_the_end(site, ours):
    game = ours.add(example("ocanto-all"), level="public")
    steps = ours.steps(game)
    undone = next(each["move"] for each in steps if each["retracted"])
    permissions = ["clipboard-read", "clipboard-write"]
    page = site.open(f"/games/{game}?at=8", "member", size=PHONE, permissions=permissions)

    page.get_by_role("link", name="Next move").click()
    at(page, 9)
    for part in ("#timeline", "#board", "#step h2"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    press(page, "Share")
    assert page.evaluate("navigator.clipboard.readText()") == page.url

    page.emulate_media(media="print")
    expect(page.locator("#players")).to_be_hidden()
    expect(page.locator("#board")).to_be_hidden()
    final = [f"{each['name']}: {each['seeds']}" for each in steps[-1]["state"]["players"]]
    expect(page.locator("#outcome li")).to_have_text(final, use_inner_text=True)
    page.emulate_media(media="screen")
    page.evaluate("() => { window.print = () => (window.printed = (window.printed ?? 0) + 1); }")
    press(page, "Print")
    assert page.evaluate("printed") == 1

    page.get_by_role("link", name="Show the corrections").click()
    at(page, 9)
    page.get_by_role("link", name=f"Move {undone}", exact=True).click()
    at(page, undone)
    page.get_by_role("link", name="Hide the corrections").click()
    expect(page.locator("#step h2")).to_contain_text(f"Move {undone - 1}")
    page.get_by_role("link", name="Previous move").click()
    at(page, undone - 2)
    page.get_by_role("button", name="See it as the public does").click()
    expect(page.get_by_role("button", name="Back to your own view")).to_be_visible()
    at(page, undone - 2)
