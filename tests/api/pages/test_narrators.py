"""A narrator's public page, and their details and pseudonym by way of the API and the command line."""

import html
import re

import pytest

from archive.people.commands import People
from domain.privacy.levels import OPERATOR
from tests.api.pages.narrator import Narrator
from tests.association import ocanto_record, tells
from tests.media import make_media
from tests.portraits import EXACT, ROUGH, TELLING, choose, narrator

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
PAGE = {"Accept": "text/html", "Accept-Language": "it"}


def told_in_public(ours, person, text="Si nasceva in casa."):
    players = [{"name": "Anna", "person": person}, {"name": "Bruno"}]
    return ours.add(ocanto_record(*tells(text), players=players), level="public")


def test_somebody_named_in_public_has_a_page_with_what_the_visitor_may_see(ours, browser, client):
    person, visitor = narrator(ours, "Nella <Zanon>", named=True, described=True), browser(headers=PAGE)
    game = told_in_public(ours, person)
    ours.enter("vocedeisoci", keepers=[person])
    recording = ours.attach(make_media("ogg"), level="public", speakers=[person])
    People(ours.archive, OPERATOR).merge(person, [twin := narrator(ours, "Nella", named=True, described=True)])

    page = visitor.get(f"/narrators/{twin}")

    assert page.url.path == f"/narrators/{person}"
    shown = (*TELLING, "1938", "Si nasceva in casa.", "Il pane nero", f"/recordings/{recording}", "&lt;b&gt;Cantava")
    assert ([each for each in shown if each not in page.text], "vocedeisoci" in page.text) == ([], False)
    assert visitor.get(f"/api/v1/narrators/{person}").json()["details"] == EXACT | ROUGH
    assert client.get(f"/api/v1/narrators/{person}").json()["entries"]["total"] == 3
    link = f'<a href="/narrators/{person}">Nella &lt;Zanon&gt;</a>'
    item = f"/register/{ours.search('casa')[0]['id']}"
    for address in ("/register", item, f"/recordings/{recording}", f"/games/{game}", "/concordance?q=casa"):
        assert link in visitor.get(address).text, address


def test_nobody_else_has_one_whoever_asks(ours, browser, client):
    people = [
        narrator(ours, described=True),
        narrator(ours, named=True, embargo="2999-01-01"),
        narrator(ours, named=True),
    ]
    ours.erasure(people[-1]).carry_out()
    visitor = browser(headers=PAGE)

    for person in (*people, "nobody"):
        assert visitor.get(f"/narrators/{person}").status_code == 404
        assert client.get(f"/api/v1/narrators/{person}").status_code == 404
    page = visitor.get("/register").text
    assert [each for each in (*TELLING, "/narrators/", "1930–1939", "Val di Sole") if each in page] == [
        "1930–1939",
        "Val di Sole",
    ]


def test_pages_give_the_readable_pseudonym_while_json_and_exports_keep_the_code(ours, browser, client):
    person, visitor = narrator(ours), browser(headers=PAGE)
    game, before = told_in_public(ours, person), client.get(f"/api/v1/people/{person}").json()["portrait"]
    addresses = ("/register", f"/games/{game}", f"/register/{ours.search('casa')[0]['id']}")

    for name in (before["pseudonym"], "Teresa (pseudonimo)"):
        for address in addresses:
            page = html.unescape(visitor.get(address).text)
            assert (name in page, re.findall("Voce [0-9A-F]{6}", page)) == (True, []), address
        choose(ours, person, "Teresa")

    from_a_page = {"Content-Language": "it", "Custode-Pseudonyms": "readable"}
    assert "Teresa (pseudonimo)" in browser().get(f"/api/v1/games/{game}", headers=from_a_page).text
    for address, headers in (
        (f"/api/v1/games/{game}", {"Content-Language": "it"}),
        ("/api/v1/register", {}),
        (f"/api/v1/exports/record?game={game}", from_a_page),
    ):
        answer = browser().get(address, headers=headers).text
        assert (before["code"] in answer, "Teresa" in answer) == (True, False), address


def test_a_narrator_sees_what_is_noted_and_may_ask_to_be_described(ours, browser, client):
    person = narrator(ours, "Anna")
    choose(ours, person, "Teresa")
    own = Narrator(ours, browser)
    assert [each for each in (*TELLING, "Teresa", "1930–1939") if each not in own.page()] == []
    csrf = re.search(r'name="csrf" value="(\w+)"', own.phone.get("/my-stories/consent").text)[1]

    own.phone.post("/my-stories/consent", data={"csrf": csrf, "words": "public", "voice": "public", "described": "yes"})
    confirmed = client.post(f"/api/v1/requests/{own.requests()[0]['id']}/confirmation")

    assert (confirmed.status_code, browser().get("/api/v1/register?born=1930").json()["total"]) == (200, 1)
    own.api.put("/api/v1/narrator/closure")
    assert own.api.get("/api/v1/narrator").json()["portrait"]["rough_seen_by"] == "archivists"


def test_the_api_and_the_command_line_change_only_what_is_given(ours, client, custode):
    person = narrator(ours)
    url = f"/api/v1/people/{person}"

    assert client.patch(f"{url}/details", json={"birth_year": 2999}).status_code == 422
    assert client.put(f"{url}/pseudonym", json={"pseudonym": "Nella"}).status_code == 409
    asked = client.patch(
        f"{url}/details", json={"home_area": "magras"}, headers={"Content-Language": "en", "Custode-Ask": "first"}
    )
    assert asked.json()["code"] == "question"
    assert client.patch(f"{url}/details", json={"home": None}).status_code == 200
    custode.run("person", "describe", person, "--dialects", "noneso, ladino", "--biography", "")
    printed = custode.run("person", "pseudonym", person, "Teresa").stdout

    assert ("Teresa" in printed, "noneso, ladino" in printed) == (True, True)
    changed = {"home": None, "biography": None, "dialects": ["noneso", "ladino"], "main_dialect": "noneso"}
    portrait = client.delete(f"{url}/pseudonym").json()["portrait"]
    assert (portrait["details"], portrait["is_chosen"]) == (EXACT | ROUGH | changed, False)


def test_a_seat_calls_an_erased_player_as_its_script_will(ours, browser, client):
    game = ours.add(ocanto_record())
    anna = ours.person("Anna")
    name = client.get(f"/api/v1/people/{anna}").json()["portrait"]["pseudonym"]
    ours.erasure(anna).carry_out()
    token = client.post(f"/api/v1/games/{game}/seats", json={"player": "Bruno"}).json()["token"]

    assert name in html.unescape(browser(headers=PAGE).get(f"/seat/{token}").text)
    from_a_page = {"Content-Language": "it", "Custode-Pseudonyms": "readable"}
    assert client.post(
        f"/api/v1/games/{game}/moves", json={"move": "roll", "player": name}, headers=from_a_page
    ).is_success
