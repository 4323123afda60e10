"""The table's pages as the server renders them, all through the example games."""

import json
import re

import pytest
from lxml import html

from api.pages.games.move_text import edits
from archive.accounts.tokens_and_links import Keys
from domain.privacy.levels import OPERATOR
from tests.association import example, ocanto_record, registers, tells
from tests.curator import correct

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


def offered(page):
    forms = html.fromstring(page.raise_for_status().text).xpath(
        "//*[@id='moves' or @id='asides']//form[input/@name='move']"
    )
    return {(form.fields["move"], next(iter(form.xpath("input[@name='player']/@value")), None)) for form in forms}


@pytest.mark.parametrize("name", ["ocanto-first", "ocanto-all", "quella-volta-1", "mandarin"])
def test_a_page_offers_the_awaited_moves_and_none_that_is_not_open(ours, client, browser, name):
    record = example(name)
    game, seen = ours.add(record | {"moves": []}), set()
    player = record["players"][0]["name"]
    seat, phone = Keys(ours.archive, OPERATOR).seat(game, player).token, browser()

    for move in record["moves"]:
        state = ours.move(game, move)
        if (situation := (move["move"], *state["expects"], state["turn"] == player)) in seen:
            continue
        seen.add(situation)
        is_open = {(each["move"], None if each["move"] == "blunt" else each["player"]) for each in state["open_moves"]}
        on_laptop, on_phone = (
            offered(client.get(f"/games/{game}/table?lang=it")),
            offered(phone.get(f"/seat/{seat}?lang=en")),
        )

        assert {each for each in is_open if each[0] in state["expects"] and each[0] != "act"} <= on_laptop <= is_open
        assert on_phone - {("blunt", None)} == {each for each in on_laptop if each[1] == player}
    assert len(seen) > 8


def test_every_screen_is_given_the_same_cards_and_the_associations_own_come_up(ours, client):
    for number in range(150):
        client.post("/api/v1/rulebooks/ocanto/decks/themes", json={"text": f"tema nostro {number}"}).raise_for_status()
    moves = [tells("")[0], {"move": "trial_die", "player": "Anna", "die": 1}]
    games = [ours.add(ocanto_record(*moves, title=str(number))) for number in range(3)]

    def themes(game, page):
        return html.fromstring(client.get(f"/games/{game}/{page}").text).xpath(
            "//ul[contains(@class, 'generated')]/li/text()"
        )

    drawn = [themes(game, "table") for game in games]
    assert drawn == [themes(game, "projector") for game in games]
    assert (len({tuple(each) for each in drawn}), "tema nostro" in str(drawn)) == (3, True)


def test_a_page_in_italian_narrates_names_and_refuses_in_italian(ours, client, browser):
    game = ours.add(ocanto_record(*tells("Parole.")), level="public")

    page = browser().get(f"/games/{game}", headers={"Accept-Language": "de, it;q=0.8"}).text
    refusal = client.post(
        f"/api/v1/games/{game}/moves", json={"move": "roll", "player": "Anna"}, headers={"Content-Language": "it"}
    ).json()

    assert re.search(r"[a-z] [0-9]{3} tira 4 e 4\. La pedina va alla casella 8\.", page)
    assert (refusal["message"], "It is not Anna's turn" in refusal["detail"]) == ("Ora non tocca a Anna.", True)


def test_a_projector_shows_no_more_than_a_member_sees_and_a_table_ignores_the_publics_view(ours, client, browser):
    game = ours.add(ocanto_record(*tells("Confidenza.")))
    ours.consent("Anna", "archivists")
    signed_in = browser()
    signed_in.post(
        f"/link/{Keys(ours.archive, OPERATOR).setup().token}", data={"username": "a", "password": "una frase lunga"}
    )
    signed_in.post("/view", data={"as": "public"})

    pages = [signed_in.get(f"/games/{game}{page}") for page in ("/table", "/projector", "")]

    assert [(page.status_code, "Confidenza" in page.text) for page in pages] == [
        (200, True),
        (200, False),
        (404, False),
    ]


@pytest.mark.parametrize(
    "typed", ["//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example", "/a\r\nb"]
)
def test_a_form_leads_on_only_to_this_server(browser, new_settings, typed):
    assert browser().post("/view", data={"next": typed}, follow_redirects=False).headers["location"] == "/"


def test_a_change_of_several_words_is_one_change(new_settings):
    assert edits("Vidi un lupo nero, ieri.", "Vidi un bel gatto, ieri.") == [
        ("equal", "Vidi un "),
        ("delete", "lupo nero"),
        ("insert", "bel gatto"),
        ("equal", ", ieri."),
    ]


def test_a_tables_screens_name_an_entry_as_it_is_corrected(ours, client):
    game = ours.add(ocanto_record(registers("Il pame"), {"move": "end"}))
    correct(ours, ours.search("pame")[0]["id"], title="Il pane")

    for screen in ("table", "projector"):
        page = html.fromstring(client.get(f"/games/{game}/{screen}").text)
        assert page.xpath("//ul[contains(@class, 'heritage-list')]//a/text()") == ["Il pane"]


def test_an_undone_retelling_goes_back_into_its_form_with_the_entry_that_it_retold(ours, client):
    game = ours.add(ocanto_record(registers("Il pane"), *tells("Si cuoceva.", about="Il pane")))
    (last,) = html.fromstring(client.get(f"/games/{game}/table").text).xpath("//*[@id='undo']/@data-last")

    ours.move(game, {"move": "retract", "to": 2})

    choices = html.fromstring(client.get(f"/games/{game}/table").text).xpath("//select[@name='about']/option/@value")
    assert choices == ["", json.loads(last)["body"]["about"]]
