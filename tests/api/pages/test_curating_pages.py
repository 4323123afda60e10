"""What the curating forms hold before anybody touches them."""

import re

import pytest

from api.http.authentication import COOKIE
from archive.people.commands import People
from domain.privacy.levels import OPERATOR
from tests.association import ocanto_record, registers, tells
from tests.browser.site import Site
from tests.media import make_media

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


@pytest.fixture
def page(ours, browser):
    client = browser(cookies={COOKIE: Site(None, ours, "").session("archivist")}, headers={"Accept-Language": "en"})
    return lambda address: client.get(address).raise_for_status().text


def values(html, name):
    return re.findall(rf'name="{re.escape(name)}"[^>]* value="([^"]+)"', html)


def test_a_new_consent_after_a_merge_starts_from_the_condition_and_guardian_of_the_old(ours, page):
    ours.add(ocanto_record())
    ours.consent("Anna", "public", licence="Solo per studio", guardian="La madre", embargo="2999-01-01")
    ours.consent("Bruno", "public", licence="Mai in radio")
    anna = People(ours.archive, OPERATOR).merge(ours.person("Anna"), [ours.person("Bruno")])

    def form():
        return [values(page(f"/people/{anna}"), name) for name in ("licence", "guardian", "embargo")]

    assert form() == [["Solo per studio; Mai in radio"], ["La madre"], ["2999-01-01"]]
    ours.consent("Anna", "public")
    assert form() == [[], [], []]


def test_an_entry_s_keepers_stand_in_its_own_order(ours, page):
    ours.add(ocanto_record())
    people = [ours.person("Anna"), ours.person("Bruno")]

    for keepers in (people, people[::-1]):
        assert values(page(f"/curate/entries/{ours.enter('Il pane', keepers=keepers)}"), "keepers[]") == keepers


def test_closing_an_evening_names_the_parts_that_stay_open(ours, page):
    game = ours.add(ocanto_record(registers("Il pane"), registers("Il vino")), level="public")
    bread, wine = (ours.search(each)[0]["id"] for each in ("pane", "vino"))
    photograph, erased = (ours.attach(make_media(each), entry=bread) for each in ("png", "jpeg"))
    ours.set_level(game, "public", parts=True)
    for each in (wine, erased):
        ours.erasure(each, person=False).carry_out()

    def apart(address):
        return re.findall(r'/([\w-]+)#level">[^<]+</a>: ([^<]+)', page(address))

    assert apart(f"/curate/games/{game}") == []
    ours.set_level(game, "archivists")
    assert apart(f"/curate/games/{game}") == [(bread, "Everyone"), (photograph, "Everyone")]
    ours.set_level(bread, "members")
    assert apart(f"/curate/entries/{bread}") == [(photograph, "Everyone")]


def test_from_a_late_passage_the_transcript_s_first_page_can_be_reached(ours, page):
    cues = "".join(f"00:00.{n:02}0 --> 00:00.{n + 1:02}0\nfrase{n}x\n\n" for n in range(40))
    recording = ours.attach(make_media("ogg"), f"WEBVTT\n\n{cues}", entry=ours.enter("Il pane"))
    passage = ours.search("frase35x")[0]["id"]

    late = page(f"/curate/recordings/{recording}?passage={passage}")

    assert f'id="cue-{passage}" open' in late
    assert "frase0x" in page(re.search(r'rel="prev" href="([^"]+)"', late)[1])


def test_an_erasure_names_each_evening_that_it_touches(ours, page):
    ours.add(ocanto_record(*tells("Il forno"), title="La veglia"))

    assert "La veglia</a>" in page(f"/people/{ours.person('Anna')}/erasure")
