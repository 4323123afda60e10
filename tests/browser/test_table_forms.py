"""What is typed at the table is stored as it was meant, and can be taken back."""

import pytest
from playwright.sync_api import expect

from archive.accounts.tokens_and_links import Keys
from domain.privacy.levels import OPERATOR
from tests.association import ocanto_record, tale_record, tells
from tests.browser.site import PHONE, barriers
from tests.browser.tables import press, standing, unfold
from tests.browser.test_live_tables import recordings, told
from tests.media import make_media

SMALL_LAPTOP = {"width": 1366, "height": 768}
STORY = {
    "move": "story",
    "player": "Anna",
    "text": "Al Mulino dormiva un Orso.",
    "elements": [{"name": "Mulino", "kind": "place"}, {"name": "l’Orso", "kind": "character"}],
}
IS_UNCOVERED = """(button) => {
    const {left, right, top, bottom} = button.getBoundingClientRect();
    return [left + 9, right - 9].every((x) => button.contains(document.elementFromPoint(x, (top + bottom) / 2)));
}"""
READ = """async (texts) => {
    const {wholeOf} = await import("/static/numbers.js");
    return texts.map(wholeOf).map((each) => Number.isNaN(each) ? null : each);
}"""


def seat(site, game, player):
    return site.open(f"/seat/{Keys(site.ours.archive, OPERATOR).seat(game, player).token}", size=PHONE)


def choose_sound(scope):
    file = {"name": "a.ogg", "mimeType": "audio/ogg", "buffer": make_media("ogg")}
    scope.get_by_label("Choose an audio file").set_input_files(file)
    expect(scope.page.locator("#takes")).to_contain_text("is ready")


def test_a_blunting_follows_the_typed_names_and_says_what_will_change(site, ours):
    game = ours.add(tale_record(STORY))
    page = site.open(f"/games/{game}/table", "member", size=SMALL_LAPTOP)
    moves, asked = page.locator("#moves"), []
    moves.get_by_role("radio", name="Plan").check()
    moves.get_by_label("The sentence").fill("Scappammo dall'Orso")
    page.reload()
    moves.get_by_label("The sentence").fill("Volevamo raggiungere il Mulino")
    choose_sound(moves)
    for size in (PHONE, SMALL_LAPTOP):
        page.set_viewport_size(size)
        (add := moves.get_by_role("button", name="Add the sentence")).evaluate("(it) => it.scrollIntoView(false)")
        assert add.evaluate(IS_UNCOVERED)
    press(moves, "Add the sentence")
    assert ours.state(game)["sentence"]["mentions"] == ["Mulino"]

    form = unfold(page.locator("#asides"), "Blunt the open sentence")
    text, outcome = form.get_by_label("The sentence, with your change"), form.locator("output > *")
    form.get_by_role("radio", name="Dario").check()
    text.fill("Volevamo raggiungere il fiume")
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    form.get_by_role("button", name="Blunt it").press("Enter")
    assert asked[0].startswith("Mulino is no longer in the words, but still counts")
    text.fill("Volevamo raggiungere l'Orso")
    page.reload()
    expect(outcome).to_have_text(
        ["l’Orso takes the place of Mulino.", "When the sentence closes, a link goes to: l’Orso."]
    )
    press(form, "Blunt it")

    moves.get_by_role("radio", name="Introduce").check()
    moves.get_by_label("The sentence").fill("Trovammo una Chiave.")
    moves.get_by_label("The new element’s name").fill("Chiave")
    moves.get_by_role("button", name="Add the sentence").press("Enter")
    expect(moves.get_by_role("alert")).to_have_text("Make a choice here.")
    moves.get_by_label("What it is").select_option("object")
    press(moves, "Add the sentence")

    assert ours.state(game)["world"] == {"Mulino": 3, "l’Orso": 4}
    assert ours.record(game)["moves"][-1]["introduces"] == {"name": "Chiave", "kind": "object"}
    expect(page.locator(".so-far p").last).to_have_text("Volevamo raggiungere l'Orso — Anna, blunted by Dario")


@pytest.mark.parametrize(
    ("language", "mark", "decimal", "price", "sold"),
    [("it", ".", ",", "Per quanti yuan", "Aggiudicato"), ("en", ",", ".", "For how many yuan", "Sold")],
)
def test_a_price_is_read_as_the_page_prints_it_and_six_players_fit_the_projector(
    site, ours, language, mark, decimal, price, sold
):
    signs = ["rat", "rabbit", "snake", "goat", "rooster", "pig"]
    names = ["Anna", "Bruno", "Carla", "Dario", "Maria Maddalena", "Francesco"]
    animals = ["ox", "tiger", "dragon", "horse", "monkey", "dog"]
    moves = [
        {"move": "adjust", "player": name, "reason": "Così.", "set": {"tiles": [animal] * 3}}
        for name, animal in zip(names, animals, strict=True)
    ]
    moves += [{"move": "roll", "player": "Anna", "dice": [1]}]
    moves += [{"move": "draw", "player": "Anna", "tile": "rat", "face": "up"}] * 2
    players = [{"name": name, "sign": sign} for name, sign in zip(names, signs, strict=True)]
    game = ours.add({"game": "mandarin", "players": players, "moves": moves})
    page = site.open(f"/games/{game}/projector", "member", size=SMALL_LAPTOP, language=language)
    expect(page.locator(".hoards > li").last).to_be_in_viewport(ratio=1)

    page.goto(f"/games/{game}/table")
    unclear = [f"2{decimal}000", "2.5", "2,50", f"0{mark}500", f"20{mark}00", "1.000,000", "1e3", "0x10", "9" * 400]
    meant = {f"2{mark}000": 2000, " 2 000 ": 2000, "2’000": 2000, f"1{mark}200{mark}000": 1200000, "-3": -3}
    assert page.evaluate(READ, [*meant, *unclear]) == [*meant.values(), *[None] * len(unclear)]
    form = page.locator("#moves")
    form.get_by_role("radio", name="Bruno").check()
    form.get_by_label(price).fill(unclear[0])
    form.get_by_role("button", name=sold).press("Enter")
    expect(form.get_by_role("alert")).to_contain_text(unclear[0])
    form.get_by_label(price).fill(f"2{mark}000")
    press(form, sold)

    assert ours.state(game)["players"][1]["yuan"] == 1000


def test_a_crowded_projector_still_shows_the_whole_last_move(site, ours):
    players = [{"name": name} for name in ("Anna", "Bruno", "Carla", "Dario", "Maria Maddalena", "Ida", "Leo", "Ugo")]
    throws = {"move": "roll", "player": "Anna", "dice": [5, 4]}, {"move": "trial_die", "player": "Anna", "die": 4}
    game = ours.add(ocanto_record(*throws, players=players))
    page = site.open(f"/games/{game}/projector", "member", size=SMALL_LAPTOP, language="it")

    for part in ("#last .lines", "#players li"):
        expect(page.locator(part).last).to_be_in_viewport(ratio=1)


def test_undoing_gives_back_words_and_voice_on_either_screen_and_after_a_reload(site, ours):
    game = ours.add(ocanto_record(tells("")[0]))
    laptop, phone = site.open(f"/games/{game}/table", "member"), seat(site, game, "Anna")
    told(phone).fill("La nonna diceva")
    choose_sound(phone.locator("#moves"))
    press(phone, "Trial passed")
    expect(phone.locator("#toast")).to_contain_text("Recording saved.")
    phone.reload()
    expect(laptop.locator("#last audio")).to_be_visible()

    press(laptop, "Undo the last move")
    for page in (laptop, phone):
        expect(told(page)).to_have_value("La nonna diceva")
        expect(page.locator("#takes")).to_contain_text("is ready")
    told(phone).fill("La nonna cantava")
    press(phone, "Trial passed")
    expect(laptop.locator("#last audio")).to_be_visible()
    expect(laptop.locator("#unsent, #takes")).to_have_text(["", ""])
    assert [each.move for each in recordings(ours, game)] == [2, 4]

    phone = seat(site, game, "Anna")
    assert barriers(phone) == []
    press(phone, "Undo my last move")
    expect(told(phone)).to_have_value("La nonna cantava")
    expect(phone.locator("#takes")).to_contain_text("is ready")
    press(phone, "Trial passed")
    expect(phone.locator("#toast")).to_contain_text("Recording saved.")
    assert [each.move for each in recordings(ours, game)] == [2, 4, 6]
    ours.move(game, {"move": "roll", "player": "Bruno", "dice": [1, 2]})
    expect(phone.get_by_role("button", name="Undo my last move")).to_have_count(0)


def test_another_card_shows_on_every_screen_and_the_set_up_says_what_is_in_the_way(site, ours):
    game = ours.add(tale_record())
    page, phone = site.open(f"/games/{game}/projector", "member"), seat(site, game, "Anna")
    story = phone.get_by_label("The Lost Story")
    expect(page.locator(".offered")).to_have_text(first := story.input_value())

    phone.get_by_role("button", name="Another card").click()
    expect(story).not_to_have_value(first)
    expect(page.locator(".offered")).to_have_text(story.input_value())
    phone.get_by_label("Element 1").fill("Qualcos’altro")
    expect(phone.get_by_label("What it is").first).to_have_value("")

    page.goto("/new/quella_volta")
    page.get_by_label("We play in teams").check()
    for number, (name, team) in enumerate([("Ugo", "Gufi"), ("ugo ", "gufi"), ("Eva", ""), ("Leo", ""), ("Ida", "")]):
        page.get_by_label(f"Name {number + 1}", exact=True).fill(name)
        page.get_by_label("Team", exact=True).nth(number).fill(team)
    (begin := page.get_by_role("button", name="Let’s begin")).press("Enter")
    expect(page.locator(".places > li").nth(1).get_by_role("alert")).to_contain_text("already has this name")
    page.get_by_label("Name 2", exact=True).fill("Ada")
    begin.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Two players have chosen the same hero, Benin, the dwarf.")
    page.get_by_label("Hero").nth(4).select_option("dieb")
    begin.press("Enter")
    page.get_by_role("link", name="Go to that game").click()
    expect(standing(page)).to_contain_text("Anna’s turn")


def test_a_tap_before_the_tables_scripts_have_come_still_makes_its_move(site, ours):
    game, held = ours.add(ocanto_record()), []
    page = site.open("/new", "member")
    page.route("**/undoing.js*", lambda route: held.append(route))
    page.goto(f"/games/{game}/table", wait_until="commit")
    page.wait_for_function("() => document.querySelector('#moves form') && globalThis.catalogue")
    page.evaluate("import('/static/forms.js').then(() => null)")

    page.get_by_role("button", name="Let the archive throw").press("Enter")
    expect(page.locator("form[aria-busy]")).to_have_count(1)
    held[0].continue_()

    expect(standing(page)).to_have_attribute("data-move", "1")
