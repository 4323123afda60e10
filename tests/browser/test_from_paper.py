"""Copying a past evening from its notes, changing what the archive drew, and correcting both afterwards."""

from playwright.sync_api import expect

from tests.association import example, ocanto_record, tale_record
from tests.browser.site import PHONE, barriers
from tests.browser.tables import game_of, press, standing, throw, unfold


def test_an_evening_is_copied_from_paper_and_corrected(site, ours):
    page, asked = site.open("/new/ocanto", "member", size=PHONE), []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_label("Name 1", exact=True).fill("Anna")
    page.get_by_label("Name 2", exact=True).fill("Bruno")
    unfold(page, "House rules").get_by_label("Open with the Circle").uncheck()
    page.get_by_label("from paper").check()
    expect(page.get_by_label("Date")).to_have_value("")
    page.get_by_label("Date").fill("0026-03-07")
    page.get_by_role("button", name="Let’s begin").click()
    expect(page.get_by_role("alert")).to_have_text("Nothing was changed.")
    assert ("07/03/0026 lies very far back" in asked[0], ours.games()) == (True, [])
    page.get_by_label("Date").fill("1989-03-07")
    page.get_by_role("button", name="Let’s begin").click()
    game, moves = game_of(page), page.locator("#moves")

    expect(page.get_by_role("button", name="Let the archive throw")).to_have_count(0)
    throw(page, 5, 4)
    throw(page, 4)
    expect(standing(page).get_by_role("listitem")).to_have_count(0)
    expect(page.get_by_role("button", name="Record the voice")).to_have_count(0)
    moves.get_by_label("Word 2").fill("lanterna")
    press(moves, "Trial passed")
    assert ours.record(game)["moves"][2]["generated"] == ["lanterna"]

    page.get_by_role("link", name="Look after this evening").click()
    page.locator("#evening").get_by_label("Date").fill("1998-03-07")
    page.locator("#evening").get_by_label("A title").fill("Veglia di marzo")
    page.get_by_role("button", name="Note the correction").click()
    expect(page.locator(".lead")).to_contain_text("7 March 1998")
    page.get_by_role("link", name="Correct what was thrown or drawn").click()
    page.get_by_label("The second die").select_option("2")
    page.get_by_role("button", name="Note the correction").click()
    expect(page.get_by_role("alert")).to_contain_text("could not have been made")
    page.get_by_label("The second die").select_option("4")
    page.get_by_label("The die").last.select_option("3")
    page.get_by_label("From the Generator (1)").fill("slitta")
    page.on("dialog", lambda dialog: dialog.accept())
    assert barriers(page) == []
    page.get_by_role("button", name="Note the correction").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Veglia di marzo")
    record = ours.record(game)
    assert (record["from_paper"], record["moves"][1]["die"], record["moves"][2]["generated"]) == (True, 3, ["slitta"])


def test_a_live_table_changes_or_leaves_out_words_an_escape_and_a_theme(site, ours):
    game = ours.add(ocanto_record({"move": "roll", "player": "Anna", "dice": [5, 4]}))
    ours.move(game, {"move": "trial_die", "player": "Anna", "die": 4})
    page = site.open(f"/games/{game}/table", "member")
    moves, drawn = page.locator("#moves"), standing(page).get_by_role("listitem").all_inner_texts()
    moves.get_by_label("Word 1").fill("slitta")
    moves.get_by_label("Word 2").fill("")
    press(moves, "Trial passed")

    throw(page, 4, 4)
    ours.move(game, {"move": "trial_die", "player": "Bruno", "die": 1})
    moves.get_by_role("radio").first.wait_for()
    moves.get_by_label("Another, or none").check()
    moves.get_by_label("The table’s own theme").fill("La neve")
    press(moves, "Trial passed")

    ours.move(game, {"move": "adjust", "player": "Anna", "reason": "Così", "set": {"square": 52, "held": "prison"}})
    ours.move(game, {"move": "escape", "player": "Anna", "level": "hard"})
    moves.get_by_role("textbox", name="From the Generator").fill("")
    press(moves, "Trial passed")

    trials = [move.get("generated") for move in ours.record(game)["moves"] if move["move"] == "trial"]
    assert trials == [["slitta", drawn[2]], ["La neve"], None]


def test_cards_stories_and_tiles_are_typed_from_the_notes(site, ours):
    dealt = ours.add(tale_record(from_paper=True, world="Altrove", rules={"objectives": "dealt"}))
    page = site.open(f"/games/{dealt}/table", "archivist")
    moves = page.locator("#moves")
    expect(page.get_by_role("button", name="Deal the objectives")).to_have_count(0)
    for number, card in enumerate(moves.get_by_role("combobox").all(), 1):
        card.select_option(str(number))
    press(moves, "Note the cards")
    assert ours.record(dealt)["moves"][0]["cards"] == {"Anna": [1], "Bruno": [2], "Carla": [3], "Dario": [4, 5]}

    game = ours.add(tale_record(from_paper=True))
    page.goto(f"/games/{game}/table")
    expect(moves.get_by_label("The Lost Story")).to_have_value("")
    press(moves, "Note the story")
    for name in ("Anna", "Bruno", "Carla", "Dario"):
        ours.move(game, {"move": "pass", "player": name})
    expect(moves.get_by_label("The card shown")).to_have_count(4)
    for card in moves.get_by_label("The card shown").all():
        card.select_option(label="Not in the notes")
    press(moves, "Score the round")
    page.goto(f"/curate/games/{game}/draws")
    page.get_by_label("Bruno").last.select_option("7")
    page.get_by_role("button", name="Note the correction").click()
    page.wait_for_url(f"**/curate/games/{game}")
    story, *_passes, score = ours.record(game)["moves"]
    assert story["text"] == {"withheld": True}
    assert [each["card"] for each in score["results"].values()] == ["unknown", 7, "unknown", "unknown"]

    record = example("mandarin")
    game = ours.add(record | {"from_paper": True, "moves": record["moves"][:2]})
    page.goto(f"/games/{game}/table")
    expect(moves.get_by_text("Tile 2 fell")).to_be_visible()
    expect(page.get_by_role("button", name="Let the archive draw")).to_have_count(0)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/curate/games/{game}/draws")
    page.get_by_label("Which it is").select_option("dog*")
    page.get_by_role("button", name="Note the correction").click()
    page.wait_for_url(f"**/curate/games/{game}")
    assert ours.state(game)["drawn"] == ["dog*"]


def test_a_birth_in_the_future_is_questioned(site, ours):
    page, asked = site.open("/new/mandarin", "member"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    for place, (name, born) in enumerate((("Anna", "2088-05-01"), ("Bruno", "1950-05-01"))):
        page.get_by_label(f"Name {place + 1}", exact=True).fill(name)
        page.get_by_label("Or date of birth").nth(place).fill(born)
    page.get_by_role("button", name="Let’s begin").click()
    game_of(page)
    assert [each.splitlines()[0] for each in asked] == ["The date 01/05/2088 lies in the future."]
