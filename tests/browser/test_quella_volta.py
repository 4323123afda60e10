from playwright.sync_api import expect

from domain.quella_volta.objective_cards import OBJECTIVE_WORDINGS
from tests.association import tale_record
from tests.browser.site import PHONE, barriers
from tests.browser.tables import game_of, press, seat_link, standing, unfold

PLAYERS = ["Anna", "Bruno", "Carla", "Dario"]


def hands(ours, game):
    return {player["name"]: player["hand"] for player in ours.state(game)["players"]}


def speak(page, kind, text):
    moves = page.locator("#moves")
    moves.get_by_role("radio", name=kind).check()
    moves.get_by_label("The sentence").fill(text)
    return moves


def score(page, cards, met=()):
    for player, hand in cards.items():
        verdict = page.get_by_role("group", name=player, exact=True)
        verdict.get_by_label("The card shown").select_option(str(hand[0]))
        if player in met:
            verdict.get_by_label("It was met").check()
    press(page, "Score the round")


def test_three_rounds_with_one_laptop(site, ours):
    page = site.open("/new/quella_volta", "member")
    for number, name in enumerate(PLAYERS, start=1):
        page.get_by_label(f"Name {number}", exact=True).fill(name)
    page.get_by_role("button", name="Let’s begin").click()
    expect(page.locator(".field", has=page.get_by_label("The world")).get_by_role("alert")).to_have_text(
        "Fill this in."
    )
    page.get_by_label("The world").fill("Valle/Alta?")
    page.get_by_role("button", name="Let’s begin").click()
    game, moves, asides = game_of(page), page.locator("#moves"), page.locator("#asides")

    press(page, "Deal the objectives")
    page.get_by_role("button", name="I am Dario").click()
    expect(page.get_by_role("dialog").locator(".secret")).to_contain_text(
        [OBJECTIVE_WORDINGS[card].en for card in hands(ours, game)["Dario"]]
    )
    page.get_by_role("button", name="Done, hide it").click()
    expect(page.locator(".secret")).to_have_count(0)
    assert ours.sql("SELECT * FROM credentials WHERE purpose = 'seat'") == []

    moves.get_by_label("The Lost Story").fill("Alla Torre sparì la Campana.")
    moves.get_by_label("Element 1").fill("Torre")
    moves.get_by_label("Element 2").fill("Campana")
    for place, kind in enumerate(["place", "object"]):
        moves.get_by_label("What it is").nth(place).select_option(kind)
    press(moves, "I have read it out")
    expect(speak(page, "Plan", "Volevamo salire sulla torre.").get_by_role("checkbox", name="Torre")).to_be_checked()
    press(moves, "Add the sentence")

    blunting = unfold(asides, "Blunt the open sentence")
    expect(blunting.locator(".chip")).to_have_text(["Anna · 2 Sparks", *(f"{name} · 3 Sparks" for name in PLAYERS[1:])])
    expect(blunting.get_by_label("The sentence, with your change")).to_have_value("Volevamo salire sulla torre.")
    blunting.get_by_role("radio", name="Carla").check()
    blunting.get_by_label("The sentence, with your change").fill("Volevamo salire sulla Luna.")
    unfold(blunting, "It changes an element").get_by_label("Or something new").fill("Luna")
    blunting.get_by_label("What it is").select_option("place")
    expect(blunting.get_by_label("In place of")).to_have_value("Torre")
    assert barriers(page) == []
    press(blunting, "Blunt it")
    expect(page.locator(".open-sentence del")).to_have_text("struck out: torre")

    speak(page, "Introduce", "Arrivò un gufo.").get_by_label("The new element’s name").fill("Gufo")
    moves.get_by_label("What it is").select_option("character")
    moves.get_by_label("Pay 1 more Spark").check()
    press(moves, "Add the sentence")
    for round_ in (1, 2, 3):
        if round_ > 1:
            press(page, "Deal the objectives")
            press(page, "I have read it out")
        for _ in PLAYERS:
            press(moves, "Pass")
        if round_ == 1:
            expect(page.get_by_role("group", name="Anna", exact=True).locator(".badge")).to_have_text(
                ["plan", "introduce"]
            )
            assert ours.state(game)["world"] == {"Torre": 3, "Campana": 3, "Luna": 1, "Gufo": 1}
            assert [player["sparks"] for player in ours.state(game)["players"]] == [9, 9, 7, 10]
            assert barriers(page) == []
        score(page, hands(ours, game))

    expect(standing(page)).to_contain_text("The game is over")
    page.get_by_role("link", name="Valle/Alta?").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Valle/Alta?")


def test_a_card_shows_on_its_holders_phone_alone_and_a_phone_makes_only_its_own_moves(site, ours):
    cards = {"Anna": [7], "Bruno": [11], "Carla": [13], "Dario": [17, 19]}
    game = ours.add(tale_record(rules={}))
    laptop = site.open(f"/games/{game}/table", "member")
    laptop.once("dialog", lambda dialog: dialog.accept())
    press(laptop, "Make this the table’s device", moves=0)
    anna, bruno = (site.open(seat_link(laptop, name), size=PHONE) for name in ("Anna", "Bruno"))

    ours.move(game, {"move": "deal", "cards": cards})

    expect(anna.locator("#cards")).to_contain_text(OBJECTIVE_WORDINGS[7].en)
    expect(bruno.locator("#cards")).to_contain_text(OBJECTIVE_WORDINGS[11].en)
    expect(standing(laptop)).to_contain_text("Anna’s turn")
    assert [OBJECTIVE_WORDINGS[7].en in page.content() for page in (anna, bruno, laptop)] == [True, False, False]
    expect(standing(anna)).to_contain_text("Your turn, Anna")
    expect(bruno.locator("#moves form")).to_have_count(0)
    press(anna, "I have read it out")
    press(speak(anna, "Twist", "Cadde la neve."), "Add the sentence")
    expect(standing(bruno)).to_contain_text("Your turn, Bruno")
    press(bruno, "Pass")
    expect(unfold(bruno, "Blunt the open sentence").get_by_role("radio")).to_be_checked()
    assert barriers(bruno) == []

    laptop.on("dialog", lambda asked: asked.accept())
    expect(unfold(laptop, "Phones and projector").get_by_text("has a code")).to_have_count(2)
    laptop.get_by_role("button", name="Show the code : Anna").click()
    expect(laptop.get_by_alt_text("QR code to scan")).not_to_have_js_property("naturalWidth", 0)
    ours.move(game, {"move": "pass", "player": "Carla"})
    expect(anna.locator("main")).to_contain_text("This link no longer works")


def test_a_card_is_met_only_with_the_credits_that_it_needs(site, ours):
    story = {"move": "story", "player": "Anna", "text": "Un tempo."}
    act = {"move": "act", "player": "Anna", "action": "twist", "text": "E poi."}
    passes = [{"move": "pass", "player": name} for name in PLAYERS]
    game = ours.add(tale_record(story, act, *passes[1:], act, passes[0]))
    page = site.open(f"/games/{game}/table", "member")
    anna = page.get_by_role("group", name="Anna", exact=True)

    anna.get_by_label("The card shown").select_option("1")
    expect(anna.get_by_text("the credits that it needs are lacking")).to_be_visible()
    score(page, {"Anna": [3], "Bruno": [1], "Carla": [2], "Dario": [4]}, met=["Anna"])

    assert [player["grams"] for player in ours.state(game)["players"]] == [5, 0, 0, 0]
