"""A language that a volunteer adds, by a file in the data folder."""

import html
import re

import pytest

from domain.text import messages
from domain.text.catalogues import TEMPLATE
from tests.api.pages.test_every_page import BROWSER, addresses
from tests.api.planted_scene import Scene
from tests.application import application
from tests.association import ocanto_record, registers
from tests.exports import all_text
from tests.translations import marked, translate

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


@pytest.fixture
def add(ours):
    def added(*given, **more):
        translate(ours.custode.settings.data, *given, **more)
        application(ours.custode)

    return added


def language_of(response):
    return re.search('<html lang="(.*?)"', response.text)[1]


def test_it_is_chosen_like_the_others(add, browser):
    add("fur", {})
    add("pt_BR", {})
    asked = {"fur-IT,it;q=0.8": "fur", "fr, PT-br": "pt-BR", "pt-PT": "pt-BR", "en-US,fur": "en", "furlan,de": "it"}
    client = browser()

    assert {each: language_of(client.get("/", headers={"Accept-Language": each})) for each in asked} == asked
    assert [language_of(client.get(each)) for each in ("/?lang=pt-BR", "/", "/?lang=xx")] == ["pt-BR"] * 3


def test_no_page_fails_in_it_nor_takes_its_texts_for_markup(add, ours, browser):
    add("de", marked("""<hostile a="'>100% """), name="<hostile>")
    scene = Scene(ours, browser)
    for viewer in ("seat", "admin"):
        for address in (each for some in addresses(scene, viewer).values() for each in some):
            page = scene.clients[viewer].get(address, headers=BROWSER | {"Accept-Language": "de"})
            assert page.status_code < 500, address
            assert not re.search(r"""/api/v1/[^"]*[?&;]lang=de""", page.text), address
            if "html" in page.headers.get("content-type", ""):
                assert ("<hostile" in page.text, "&lt;hostile a=&#34;&#39;&gt;100%" in page.text) == (False, True), (
                    address
                )


def test_its_pages_have_its_dates_and_keep_peoples_words_as_text(add, ours, client):
    add("de", {"{who} registers {title}{text}": "{who} trägt {title} ein{text}", "“{words}”": "„{words}“"})
    game = ours.add(ocanto_record(registers("<b>Forno</b>"), played_on="2025-08-10"))

    page = client.get(f"/games/{game}?lang=de&at=1").text

    assert ("10. August 2025" in page, "Anna trägt „&lt;b&gt;Forno&lt;/b&gt;“ ein" in page) == (True, True)


def test_a_refusal_is_in_it_for_people_and_in_english_for_programs(add, ours, client):
    add("de", {"`{move}` is not open now.": "Das geht jetzt nicht."})
    moves = f"/api/v1/games/{ours.add(ocanto_record())}/moves"

    refused = client.post(moves, json={"move": "wait", "player": "Anna"}, headers={"Content-Language": "de"}).json()

    assert (refused["message"], "`wait` is not open now." in refused["detail"]) == ("Das geht jetzt nicht.", True)


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("de.po", b'msgid "a"\nmsgstr "b"\nnonsense'),
        ("de.po", b"\xff\xfe\x00"),
        ("de.po", b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=open();\\n"'),
        ("de.po", b'msgid ""\nmsgstr "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\nPO-Revision-Date: x\\n"'),
        ("my language.po", b""),
        ("en.po", b""),
    ],
)
def test_a_file_that_cannot_be_used_is_left_out_and_named(ours, client, caplog, name, saved):
    (folder := ours.custode.settings.data / "languages").mkdir()
    (folder / name).write_bytes(saved)
    application(ours.custode)

    page = client.get("/curate/upkeep", headers={"Accept-Language": "de,en"}).text

    assert (f"The file {name} cannot be used." in page, f"{name} is left out." in caplog.text) == (True, True)
    assert re.findall('hreflang="(.*?)"', page) == ["it"]


def test_a_file_is_read_as_poedit_leaves_it_after_an_update(ours, client):
    (folder := ours.custode.settings.data / "languages").mkdir()
    (folder / "de.po").write_text(
        'msgid ""\nmsgstr "POT-Creation-Date: \\nPO-Revision-Date: \\nLanguage: de\\n"\n\n'
        'msgid "Curate"\nmsgstr "Pflegen"\n\n'
        '#, fuzzy\n#~| msgid "Older"\n#~ msgid "Old"\n#~ msgstr "Alt"\n',
        newline="\r\n",
    )
    application(ours.custode)

    assert "Pflegen" in client.get("/curate/upkeep?lang=de").text


def test_a_volunteer_gets_the_template_and_learns_what_was_read(add, client):
    add("de", {"Sign in": "Anmelden", "Move {n}": "Zug {nr}"})

    page = html.unescape(client.get("/curate/upkeep?lang=en").text)

    assert ("Texts translated in de.po: 1." in page, "is not used: Zug {nr}" in page) == (True, True)
    assert client.get(re.search(r'href="([^"]*\.pot)"', page)[1]).content == TEMPLATE.read_bytes()


def test_no_message_goes_into_a_bag(ours, browser, monkeypatch):
    admin = Scene(ours, browser).clients["admin"]
    monkeypatch.setattr(messages, "translated", lambda key, english, *more: f"zqtradotto {english}")

    for level in ("public", "archivists"):
        bag = admin.get(f"/api/v1/exports/bag?lang=it&as={level}").raise_for_status()
        assert "zqtradotto" not in all_text(bag.content)
    assert "zqtradotto" in all_text(admin.get("/api/v1/exports/csv?lang=it").content)
