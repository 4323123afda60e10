"""The pages that a visitor reads, on the demo's evenings."""

import random
import re

import pytest
from playwright.sync_api import expect

from api import demo
from api.settings import Settings
from api.wiring import Custode
from tests.association import PUBLIC, Association
from tests.browser.site import PHONE, barriers


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    with Custode(Settings(data=tmp_path_factory.mktemp("demo")), chance=random.Random(1)) as custode:
        demo.fill_evenings(custode)
        yield Association(custode)


def last_of(ours, kind):
    return next(game for game in ours.games(PUBLIC) if game["game"] == kind)


def at(page, move):
    expect(page.locator("#step h2")).to_contain_text(f"Move {move}" if move else "To begin")
    expect(page).to_have_url(re.compile(rf"\?at={move}(&|$)"))


@pytest.mark.parametrize(("kind", "score"), [("ocanto", "seeds"), ("quella_volta", "grams"), ("mandarin", "yuan")])
def test_a_replay_steps_by_button_key_and_slider_and_plays_by_itself(site, ours, kind, score):
    game = last_of(ours, kind)
    steps = ours.steps(game["id"], PUBLIC)
    page = site.open(f"/games/{game['id']}?at=0&corrections=true")

    page.get_by_role("link", name="Next move").click()
    at(page, 1)
    page.keyboard.press("ArrowRight")
    at(page, 2)
    page.get_by_role("slider").fill(str(len(steps) - 3))
    at(page, len(steps) - 3)
    page.clock.install()
    page.get_by_role("button", name="Play").click()
    while page.get_by_role("button", name="Pause").count():
        page.clock.run_for(15_000)
    at(page, len(steps) - 1)

    players = steps[-1]["state"]["players"]
    expect(page.locator(".players > li")).to_contain_text([f"{each[score]:,}" for each in players])
    # Whoever is not named has a code in the JSON, and a pseudonym on a page.
    names = (re.sub(r"(Narrator |(?<=Team ))[0-9A-F]{6}", "[^,]+", each["name"]) for each in players)
    scores = ", ".join(f"{name}: {each[score]}" for name, each in zip(names, players, strict=True))
    expect(page.locator(".chart svg")).to_have_accessible_name(re.compile(f"^At the end: {scores}$"))
    assert barriers(page) == []


def test_corrections_are_hidden_until_asked_for_and_a_blunting_shows_its_change(site, ours):
    game = last_of(ours, "ocanto")["id"]
    undone = [step["move"] for step in ours.steps(game, PUBLIC) if step["retracted"]]
    page = site.open(f"/games/{game}?at={undone[0] - 1}")
    page.keyboard.press("ArrowRight")
    at(page, undone[-1] + 2)
    page.get_by_role("link", name="Show the corrections").click()
    page.get_by_role("link", name=f"Move {undone[0]}", exact=True).click()
    expect(page.locator("#step .badge").first).to_have_text("Undone")

    page.goto(f"/games/{ours.worlds(PUBLIC).world('Valle Inventata').games[0]}")
    page.locator("#chronicle li:has(del):has(ins) a").first.click()

    expect(page.locator("#step del").first).to_contain_text("struck out:")
    expect(page.locator("#step ins").first).to_contain_text("put in:")


def test_a_search_hit_opens_its_recording_at_its_second_and_the_transcript_follows_and_seeks(site, ours):
    first, *_, passage = sorted(ours.search("", PUBLIC, "passage"), key=lambda each: each["second"])
    page = site.open("/")
    page.get_by_role("searchbox").fill(passage["snippet"].split()[-1])
    page.keyboard.press("Enter")
    page.locator("#filters").get_by_role("link", name="Recorded passage").click()
    expect(page.locator(".hits mark").first).to_be_visible()
    assert barriers(page) == []

    page.locator(".passages li > a").last.click()

    heard = page.locator(".cues [aria-current]")
    expect(page.locator("audio")).to_have_js_property("currentTime", passage["second"])
    expect(heard).to_contain_text(passage["snippet"])
    assert barriers(page) == []
    page.get_by_text(first["snippet"]).click()
    expect(heard).to_contain_text(first["snippet"])
    expect(heard).not_to_contain_text(first["snippet"])


def test_without_scripts_a_visitor_reads_from_the_home_page_to_every_kind_of_page(site, ours):
    page = site.open("/", java_script_enabled=False)
    visited = ["/"]

    def follow(name, **options):
        page.get_by_role("link", name=name, **options).first.click()
        expect(page.locator(".empty")).to_have_count(0)
        expect(page.get_by_role("link", name="This page as JSON")).to_be_visible()
        assert page.request.get(page.get_by_role("link", name="This page as JSON").get_attribute("href")).json()
        visited.append(page.url)

    follow("Evenings", exact=True)
    page.get_by_label("Game").select_option("quella_volta")
    page.get_by_label("From", exact=True).fill(last_of(ours, "quella_volta")["played_on"])
    page.get_by_label("Place").fill("INVENT")
    page.get_by_role("button", name="Filter").click()
    expect(page.locator(".tile")).to_have_count(1)
    page.locator(".tile a").click()
    page.get_by_role("link", name="To the start").click()
    page.get_by_role("link", name="Next move").click()
    at(page, 1)
    follow("Worlds")
    follow("Valle Inventata")
    expect(page.get_by_role("heading", level=2)).to_have_text(
        ["About to be forgotten", "The links, round by round", "The forgotten"]
    )
    follow("Paiolo Parlante")
    page.get_by_role("link", name="move").first.click()
    expect(page.locator("#step")).to_contain_text("Paiolo Parlante enters the world with 3 links.")
    page.goto("/register?q=ninna")
    follow("La ninna nanna del ponte")
    expect(page.get_by_role("img", name="Il ponte sotto la luna")).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator(".citation")).to_contain_text(page.url)

    page = site.open("/")
    for address in visited:
        page.goto(address)
        assert barriers(page) == [], address


def test_the_apis_description_fits_a_phone_and_has_no_barriers(site):
    page = site.open("/docs", size=PHONE)
    page.evaluate("for (const fold of document.querySelectorAll('main details')) fold.open = true")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    # Its hundreds of cards are of two patterns, and axe would take minutes over them all.
    page.evaluate("document.querySelectorAll('main .card').forEach((card, at) => at % 25 && card.remove())")
    assert barriers(page) == []


def test_a_member_switches_to_the_publics_view_and_back(site, ours):
    page = site.open("/register", "member")
    own = page.locator(".count").text_content()

    page.get_by_role("button", name="See it as the public does").click()
    expect(page.locator(".count")).to_contain_text(f"{len(ours.search('', PUBLIC))} results")
    assert page.locator(".count").text_content() != own
    page.get_by_role("button", name="Back to your own view").click()

    expect(page.locator(".count")).to_have_text(own)
