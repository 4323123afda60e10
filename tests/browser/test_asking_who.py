"""Pages ask who is meant, who speaks, and which device is the table's."""

from playwright.sync_api import expect

from tests.association import ocanto_record, tale_record
from tests.browser.desk import agreeing, fill, follow, is_sound, name_a_stranger, press, said
from tests.browser.site import PHONE, barriers
from tests.browser.tables import game_of, standing, unfold
from tests.curator import cues, finder, gaps, sound, speakers


def test_a_typed_name_is_asked_about(site, ours):
    ours.enter("Il pane", keepers=["Nella Fabbri"])
    page = site.open("/curate/write", "member", size=PHONE)
    fill(page, Title="Il vino")
    name_a_stranger(page, "Who keeps it", "nella fabbri, Marco")

    for answers in (["Go back"], ["2 people: nella fabbri · Marco", "Nella Fabbri (in the archive)"]):
        press(page, "Put it in the Register")
        expect(page.get_by_role("dialog")).to_contain_text("One person, or several?")
        assert (barriers(page), ours.titles()) == ([], ["Il pane"])
        for answer in answers:
            press(page.get_by_role("dialog"), answer)

    expect(page.locator("h1")).to_have_text("Il vino")
    assert {name: len(ids) for name, ids in ours.people().items()} == {"Nella Fabbri": 1, "Marco": 1}
    assert len(ours.search(keeper=ours.person("Nella Fabbri"))) == 2


def test_a_set_up_asks_about_each_known_name(site, ours):
    ours.add(ocanto_record())
    page = site.open("/new/ocanto", "member")
    press(page, "Let’s begin")
    expect(page.get_by_role("alert")).to_contain_text("This game takes 2 to")
    for number, name in enumerate(["Anna", "Bruno"], start=1):
        page.get_by_label(f"Name {number}", exact=True).fill(name)
    expect(page.get_by_text("Is it somebody we know?")).to_have_count(2)

    press(page, "Let’s begin")
    page.get_by_role("dialog").get_by_role("button", name="Anna (last evening").click()
    press(page.get_by_role("dialog", name="Bruno"), "A new person of the same name")

    game_of(page)
    assert {name: len(ids) for name, ids in ours.people().items()} == {"Anna": 1, "Bruno": 2}


def test_an_archivist_puts_one_transcript_right_and_dismisses_another(site, ours):
    entry = ours.enter("Veglia", keepers=["Rosa"], level="public")
    ours.consent("Rosa", "public")
    _, guest = (
        ours.attach(sound(), cues("uno", "due", last), entry=entry, level="public")
        for last in ("Natale: la neve", "Ugo: la legna")
    )
    page = agreeing(site.open("/curate", "archivist", size=PHONE))

    follow(page, "Settle it")
    follow(page, "Say who speaks")
    is_sound(page, "Look after the recording")
    page.get_by_label("“Ugo” is…").select_option(label="a new person")
    press(page, "Put the transcript right")
    said(page, "Settled")
    page.goto("/curate/consent-gaps")
    follow(page, "Say who speaks")
    press(page, "False alarm: nobody else speaks")
    said(page, "Settled")

    assert (finder(ours, "neve"), finder(ours, "legna"), gaps(ours)) == ("public", "members", set())
    assert speakers(ours, guest) == ["Rosa", "Ugo"]


def test_a_laptop_takes_the_table_over_in_plain_sight_and_is_warned_before_stopping(site, ours):
    game = ours.add(tale_record(rules={}))
    ours.move(game, {"move": "deal"})
    laptop, asked = site.open(f"/games/{game}/table", "member"), []
    laptop.on("dialog", lambda dialog: asked.append(dialog.message) or dialog.accept())
    expect(laptop.get_by_role("button", name="I am Bruno")).to_have_count(0)

    press(laptop, "Make this the table’s device")
    laptop.get_by_role("button", name="I am Bruno").press("Enter")
    expect(laptop.locator(".secret")).to_have_count(1)
    press(laptop, "Done, hide it")

    phone = site.open(f"/games/{game}/table", "member", size=PHONE)
    expect(phone.locator("#device")).to_contain_text("member1 moved the table to their device")
    assert (phone.locator("#device button, [data-does=seat]").count(), barriers(phone)) == (0, [])
    unfold(laptop, "Correct or stop").get_by_role("button", name="Stop the game here").press("Enter")
    expect(standing(laptop)).to_contain_text("The game stops here")
    assert "Its secret cards can then be seen" in asked[-1]


def test_a_worlds_name_is_erased_from_its_page(site, ours):
    ours.add(tale_record())
    page = site.open("/worlds/Brumalonga", "archivist")

    follow(page, "Erase the world’s name")
    fill(page, To_confirm="ERASE")
    press(page, "Erase for good")
    is_sound(page, "It is erased")
    page.goto("/worlds?lang=it")
    page.locator("main").get_by_role("link", name="Mondo ").click()

    is_sound(page, "Mondo ")
    assert "Brumalonga" not in page.content()
