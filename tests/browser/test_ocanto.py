import re

from playwright.sync_api import expect

from tests.association import ocanto_record, registers
from tests.browser.site import barriers
from tests.browser.tables import game_of, press, standing, throw, unfold

MARKUP = "<b>Bruno</b> & {co}"


def test_an_evening_from_its_set_up_to_both_titles(site, ours):
    ours.enter("La vecchia fornace")
    page = site.open("/new", "archivist")
    page.get_by_role("link", name="Il Gioco dell’OCAnto").click()
    page.get_by_label("Name 1", exact=True).fill("Anna")
    page.get_by_label("Name 2", exact=True).fill(MARKUP)
    page.get_by_label("Date").fill("1998-03-07")
    unfold(page, "House rules").get_by_label("Well").fill("8")
    page.get_by_role("button", name="Let’s begin").click()
    expect(page.get_by_role("alert")).to_contain_text("puts a special square on 8")
    page.get_by_label("Well").fill("31")
    assert barriers(page) == []
    page.get_by_role("button", name="Let’s begin").click()
    game, moves = game_of(page), page.locator("#moves")
    expect(page.locator("#evening")).to_contain_text("7 March 1998")

    anna = unfold(page.locator("#consents"), "Anna")
    anna.get_by_label("Who may read their words").select_option("public")
    anna.get_by_role("button", name="They said so").click()
    expect(page.locator("#consents")).to_contain_text("Words: Everyone. Voice: The association only.")
    unfold(moves, MARKUP)
    for title in ("<i>sbrisolo</i>", "La ninna nanna"):
        moves.get_by_label("What would you like kept?").filter(visible=True).fill(title)
        press(moves, "Entrust it to the Register")

    expect(standing(page)).to_contain_text("Anna’s turn")
    throw(page, 4, 4)
    expect(standing(page)).to_contain_text("Tell us about something that was handed down")
    moves.get_by_label("What was told").fill("Si cuoceva la calce.")
    unfold(moves, "With somebody’s help").get_by_label(MARKUP).check()
    moves.get_by_label("The Seed goes to the helper").check()
    unfold(moves, "It retells an entry").get_by_label("Search the other entries").fill("fornace")
    expect(moves.locator("select[name=about] option:checked")).to_have_text("La vecchia fornace")
    press(moves, "Trial passed")
    expect(page.locator("#last")).to_contain_text("Si cuoceva la calce.")

    throw(page, 5, 4)
    throw(page, 4)
    generated = standing(page).get_by_role("listitem").all_inner_texts()
    assert barriers(page) == []
    press(moves, "Trial passed")
    throw(page, 1, 1)
    throw(page, 2, 2)
    throw(page, 1)
    press(moves, "Decline")
    throw(page, 1, 2)
    expect(moves.get_by_role("button", name="Let the archive throw")).to_have_count(0)
    press(moves, "Escape by one hard trial")
    press(moves, "Trial passed")

    mending = unfold(page, "Correct or stop")
    mending.get_by_label("Who").select_option("Anna")
    mending.get_by_label("Square").fill("60")
    mending.get_by_label("The reason").fill("Il gatto ha spostato la pedina.")
    press(mending, "Note the correction")
    expect(standing(page)).to_contain_text("throw just one die")
    throw(page, 3)

    titles = standing(page).locator(".titles li")
    expect(titles).to_have_text([re.compile(f"Keeper of Memory{re.escape(MARKUP)}"), "Wanderer of the OCAntoAnna"])
    expect(standing(page).locator(".heritage-list li")).to_have_text(["<i>sbrisolo</i>", "La ninna nanna"])
    assert barriers(page) == []
    told, drawn = [move for move in ours.record(game)["moves"] if move["move"] == "trial"][:2]
    assert (told["helper"], told["donate"], told["about"]) == (
        MARKUP,
        True,
        ours.search("fornace", kind="entry")[0]["id"],
    )
    assert (drawn["generated"], len(generated)) == (generated, 3)


def test_teams_are_made_of_known_and_new_people_and_an_equal_name_is_only_suggested(site, ours):
    ours.add(ocanto_record())
    known = ours.people()
    page = site.open("/new/ocanto", "member")
    page.get_by_role("button", name="Let’s begin").click()
    expect(page.get_by_role("alert")).to_have_text("This game takes 2 to 60 players or teams.")
    page.get_by_role("button", name="+ Anna").click()
    page.get_by_label("Name 2", exact=True).fill("Bruno")
    expect(page.get_by_role("button", name="Bruno (evenings: 1)")).to_be_visible()
    page.get_by_label("Name 3", exact=True).fill("bruno")
    page.get_by_role("button", name="Let’s begin").click()
    for typed in ("Bruno", "bruno"):
        question = page.get_by_role("dialog").filter(has_text=re.compile(f"“{typed}”"))
        question.get_by_role("button", name="A new person of the same name").click()
    expect(page.get_by_label("Name 3", exact=True)).to_have_accessible_description(re.compile("already has this name"))
    page.get_by_label("Name 3", exact=True).fill("Carla")
    page.keyboard.press("Enter")
    page.get_by_label("We play in teams").check()
    for row in (0, 2):
        page.get_by_label("Team", exact=True).nth(row).fill("Le Rondini")
    page.reload()
    page.get_by_role("button", name="Let’s begin").click()
    page.get_by_role("button", name="A new person of the same name").click()

    team, bruno = ours.record(game_of(page))["players"]
    assert (team["name"], team["members"][0]["person"], bruno["name"]) == ("Le Rondini", known["Anna"][0], "Bruno")
    assert {name: len(people) for name, people in ours.people().items()} == {"Anna": 1, "Bruno": 2, "Carla": 1}


def test_the_association_extends_the_generator_and_an_archivist_takes_a_card_out(site, ours):
    ours.add(ocanto_record(registers("x")))
    page = site.open("/generator", "archivist", language="it")
    words = page.locator("section", has=page.locator("#add-words"))
    for _ in range(2):
        expect(words.get_by_label("Aggiungi a «Parole»")).to_have_value("")
        words.get_by_label("Aggiungi a «Parole»").fill("<u>sbrisolo")
        words.get_by_role("button", name="Aggiungi").click()
        expect(words.get_by_role("button", name="Togli <u>sbrisolo")).to_be_visible()

    expect(words.get_by_role("alert")).to_have_text("Nel mazzo c’è già.")
    assert barriers(page) == []
    words.get_by_role("button", name="Togli").click()
    expect(words.get_by_role("heading", name="Le nostre")).to_have_count(0)
