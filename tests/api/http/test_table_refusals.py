"""A refusal's `message` is for somebody at a page, and its `detail` for whoever types records."""

import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir

import domain
from domain.text.catalogues import PLACEHOLDER, catalogue
from domain.text.plain_english import PLAIN_ENGLISH
from tests.association import ocanto_record, tale_record

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
PAGE = {"Content-Language": "en", "Custode-Ask": "first"}
ONLY_OF_FILES = ("A record gives", "world_before", "is left out")


def said(client, path, body):
    it, en = (client.post(f"/api/v1/games{path}", json=body, headers={"Content-Language": to}) for to in ("it", "en"))
    return it.json()["message"], en.json()["message"], en.json()["detail"]


def test_every_rule_that_names_a_field_has_plain_words_in_both_languages(new_settings):
    folders = [Path(domain.__file__).parent / each for each in ("play", "ocanto", "quella_volta", "mandarin")]
    found = {text for folder in folders for _, _, text, *_ in extract_from_dir(folder) if isinstance(text, str)}
    in_notation = {text for text in found if "`" in text and not any(each in text for each in ONLY_OF_FILES)}

    assert len(in_notation) > 25
    assert in_notation - PLAIN_ENGLISH.keys() == set()
    for english, plain in PLAIN_ENGLISH.items():
        assert (None, english) in catalogue("it").texts
        assert "`" not in plain
        assert set(PLACEHOLDER.findall(plain)) <= set(PLACEHOLDER.findall(english))


@pytest.mark.parametrize("values", [{}, {"set": {}}])
def test_a_correction_of_nothing_does_not_speak_of_its_field(ours, client, values):
    move = {"move": "adjust", "player": "Anna", "reason": "Così."} | values

    it, en, detail = said(client, f"/{ours.add(ocanto_record())}/moves", move)

    assert (it, en) == ("Per correggere, indica almeno un valore nuovo.", "A correction needs at least one new value.")
    assert "`set`" in detail


def test_heroes_moves_and_a_game_in_the_way_are_named_as_the_page_names_them(ours, client):
    twins = tale_record()
    twins["players"][1]["character"] = "benin"
    game = ours.add(tale_record())

    it, en, detail = said(client, "", twins)
    assert re.search("Benin, il nano.*Benin, the dwarf.*“benin”", it + en + detail)
    assert said(client, f"/{game}/moves", {"move": "pass", "player": "Anna"})[1] == "That move cannot be made now."
    refusal = client.post("/api/v1/games", json=tale_record(title="Un’altra")).json()
    assert (refusal["game"], game in refusal["message"], game in refusal["detail"]) == (game, False, True)


def test_a_name_twice_in_teams_is_asked_about_on_a_page_and_stored_with_a_warning_for_a_program(client):
    record = ocanto_record(players=[{"name": "Rondini", "members": ["Anna", "Ugo"]}, {"name": "anna"}])

    asked = client.post("/api/v1/games", json=record, headers=PAGE).json()
    stored = client.post("/api/v1/games", json=record).json()

    assert (asked["code"], stored["warnings"]) == ("question", [asked["message"]])
    assert "“Anna” is at the table more than once" in asked["message"]
