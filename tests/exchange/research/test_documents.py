"""The book, transcripts, the REFI-QDA project and references, each read by somebody else's reader or schema."""

import io
import json
import re

import docx
import pycaption
import pympi
import pytest

from domain.errors import Malformed, NotFound
from exchange.transcripts import read_transcript
from tests.association import PUBLIC
from tests.exports import BASE_URL, PRINTED, unzipped, valid

FIRST_CUE = "Perché 🍞 sì & no --> <forse>"


def paragraphs(saved):
    return [(each.style.name, each.text) for each in docx.Document(io.BytesIO(saved)).paragraphs]


def test_the_book_of_an_evening_has_real_headings_and_each_telling_under_its_prompt(scene):
    saved = scene.bytes("docx", language="it", game=scene.ocanto)
    book = paragraphs(saved)
    prompt = scene.ours.archive.plays.find(scene.ocanto).play.game.prompts["heritage"].wording.it

    assert book[:2] == [("Title", "La veglia"), ("Subtitle", "Pro Loco d’Alpe")]
    assert [text for style, text in book if style == "Heading 1"] == [
        *("La veglia", "Il Registro", "Registrazioni e fotografie", "Su questa raccolta"),
    ]
    assert ("Setting", "Il Gioco dell’OCAnto · Città · 1 marzo 2025") in book
    at = book.index(("Told", PRINTED))
    assert book[at - 2 : at] == [("Heading 2", "Anna"), ("Prompt", prompt)]
    assert {("Told", "[riservato]"), ("Aside", "Scaffale: A1"), ("Signature", "Anna, data e firma \t")} < set(book)
    assert docx.Document(io.BytesIO(saved)).core_properties.author == "Pro Loco d’Alpe"


def test_the_book_of_a_selection_holds_only_that_and_marks_fiction(scene):
    book = paragraphs(scene.bytes("docx", query="volammo"))
    code = scene.ours.games(PUBLIC)[-1]["players"][2]
    (readable,) = re.findall(f"[:;] ([^:;]*) = {code}", "\n".join(text for _style, text in book))

    assert [text for style, text in book if style in ("Notice", "Told", "Aside")] == [
        "Fiction, invented in play: this is no testimony.",
        "Volammo sulla Torre.",
        "First said by Anna: Salimmo sulla Torre.",
        f"Blunted by {readable}: [withheld]",
        "Anna: Citate sempre Anna",
    ]


def test_web_vtt_plays_with_its_speakers_and_reads_back_the_same(scene):
    saved = scene.bytes("vtt", recording=scene.evening)
    captions = pycaption.WebVTTReader().read(saved.decode()).get_captions("en-US")
    cues = read_transcript(saved).cues

    assert [(each.start, each.end) for each in captions][1:3] == [(500_000, 1_000_000), (1_000_000, 1_500_000)]
    assert [each.get_text() for each in captions][::2] == [f"Anna: {FIRST_CUE}", f"{scene.pseudonym}: più piano"]
    assert [each.text for each in cues] == [FIRST_CUE, "e intanto", "più piano", "[withheld]"]
    assert "Withheld or erased: 1 transcribed passage, 1 media file" in saved.decode()


def test_elan_has_a_tier_for_each_speaker_and_none_overlaps_itself(scene, tmp_path):
    scene.export("eaf", game=scene.ocanto).save(file := tmp_path / "evening.eaf")
    valid(file.read_bytes(), "elan/EAFv3.0.xsd")
    read = pympi.Eaf(str(file), suppress_version_warning=True)
    tiers = {name: read.get_annotation_data_for_tier(name) for name in read.get_tier_names()}

    assert list(tiers.values()) == [
        [(0, 900, FIRST_CUE)],
        [(500, 1000, "e intanto")],
        [(1000, 1500, "più piano")],
        [(1500, 2000, "[withheld]")],
    ]
    assert list(tiers)[:3] == ["Anna", "Anna (2)", scene.pseudonym]
    assert read.media_descriptors == []


@pytest.mark.parametrize("format", ["vtt", "eaf"])
def test_a_transcript_is_of_one_recording_and_says_if_it_is_fiction(scene, format):
    assert "no testimony" in scene.bytes(format, query="volpe").decode()
    assert "no testimony" not in scene.bytes(format, recording=scene.evening).decode()
    with pytest.raises(Malformed, match=f"{scene.evening} or {scene.song}"):
        scene.export(format)
    with pytest.raises(NotFound, match="has no transcript"):
        scene.export(format, game=scene.tale)


@pytest.fixture(scope="module")
def project(scene):
    files = unzipped(scene.bytes("qdpx"))
    return valid(files["project.qde"], "refi-qda/Project.xsd"), files


def test_nothing_in_the_qda_project_dangles_or_shares_a_name(project):
    root, files = project
    guids = root.xpath("//@guid")

    assert len(guids) == len(set(guids))
    assert {*root.xpath("//@targetGUID | //@creatingUser")} <= set(guids)
    assert {each.replace("internal:/", "sources") for each in root.xpath("//@plainTextPath")} == files.keys() - {
        "project.qde"
    }
    for kind in ("Code", "Case", "TextSource"):
        names = [each.get("name").lower() for each in root.iter(f"{{*}}{kind}")]
        assert len(names) == len(set(names)) > 1


def test_codings_and_cases_cover_exactly_the_words_after_accents_and_emoji(scene, project):
    root, files = project
    names = {each.get("guid"): each.get("name") for each in root.iter("{*}Code")}
    said, codes = {}, {}
    for each in root.iter("{*}PlainTextSelection"):
        text = files[f"sources/{each.getparent().get('guid')}.txt"].decode()
        said[each.get("guid")] = words = text[int(each.get("startPosition")) : int(each.get("endPosition"))]
        codes[words] = [names[code.get("targetGUID")] for code in each.iter("{*}CodeRef")]
    cases = {
        case.get("name"): [said[each.get("targetGUID")] for each in case.iter("{*}SelectionRef")]
        for case in root.iter("{*}Case")
    }

    assert cases[scene.pseudonym] == ["Il forno era di tutti.", "Volammo sulla Torre.", "La volpe", "più piano"]
    assert {PRINTED, FIRST_CUE, "e intanto"} < set(cases["Anna"])
    assert codes[PRINTED][0].startswith("heritage: ")
    assert codes["La volpe"] == ["Cucina", "entry in the Register", "invented story, fiction", scene.pseudonym]
    (speakers,) = root.xpath("//*[local-name() = 'Code'][@name = 'Speakers']")
    assert {each.get("name") for each in speakers} == cases.keys()
    for name, theirs in cases.items():
        assert {words for words, coded in codes.items() if name in coded} == set(theirs)


def test_references_name_author_day_archive_and_address_and_mark_fiction(scene):
    items = {each["id"]: each for each in json.loads(scene.bytes("csl"))}
    (told,) = (each for each in items.values() if each.get("abstract") == PRINTED)

    assert (told["type"], told["author"]) == ("interview", [{"literal": "Anna"}])
    assert (told["issued"], told["archive"]) == ({"date-parts": [[2025, 3, 1]]}, "Pro Loco d’Alpe")
    (bread,) = (each for each in items.values() if each["title"] == "Il pane nero")
    assert (bread["publisher-place"], bread["note"].split("\n")[:3]) == (
        "Città",
        ["event-place: Città", "event-title: Il Gioco dell’OCAnto", "keyword: Cucina, pane, nero, a; b, forno"],
    )
    assert items[scene.ocanto]["URL"] == f"{BASE_URL}/games/{scene.ocanto}"
    assert items[scene.fable]["title"] == "La volpe [invented story, fiction]"
    found = {hit["id"] for hit in scene.ours.search("", PUBLIC) if hit["kind"] != "passage"}
    assert items.keys() == {*found, scene.ocanto, scene.tale, scene.mandarin, scene.evening, scene.song}
