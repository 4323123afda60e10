"""TEI and OHMS."""

import csv
import io

import docx
import pytest
from lxml import etree

from archive.recordings.chapters import add_chapter
from archive.recordings.commands import Recordings
from archive.recordings.stretches import close_stretch
from domain.errors import NotFound
from domain.media.chapter_fields import ChapterFields
from domain.media.transcripts import SpokenCue, Transcript
from domain.privacy.levels import OPERATOR
from exchange.transcripts.reading import read_transcript
from tests.archive.recordings.described import interview, narrator, shown
from tests.exports import PRINTED, SCHEMAS, export, unzipped, valid
from tests.jobs import without_children
from tests.portraits import describe
from tests.projections.collections.shelf import Shelf, collect, exported

CUES = [
    SpokenCue(0, 900, "Dov’era <il> forno & ]]> ?", "Ugo"),
    SpokenCue(500, 2250, "El pan l’era scur 🍞", "Rosa", translation="Il pane era scuro"),
    SpokenCue(2250, 3000, "la farina gialla", state="drafted"),
    SpokenCue(3000, 4000, "parolachiusa", "Rosa"),
]
INDEX = [
    ChapterFields(
        start=0.25, end=2.5, title="Il <forno>", synopsis="Dov’era,\ne com’era", keywords=["Ortica, Rosa", "é"]
    ),
    ChapterFields(start=3, title="titolochiuso"),
]


@pytest.fixture(autouse=True)
def _in_one_process():
    with without_children():
        yield


@pytest.fixture
def recording(ours):
    rosa, ugo = (narrator(ours, name, named=True, described=True) for name in ("Rosa", "Ugo"))
    describe(ours, rosa, birth_year=1934, birthplace="Roggia", birth_area="Valdoro", dialects=["solandro", "noneso"])
    describe(ours, ugo, home="Borgo", occupation="maestro", biography="Raccoglie storie.")
    recording = interview(ours, speakers=[rosa, ugo], title="Il pane", maker=ugo, date="anni '80", language="solandro")
    Recordings(ours.archive, OPERATOR).set_transcript(recording, Transcript(CUES, chapters=INDEX))
    close_stretch(ours.archive, OPERATOR, recording, (3000, 4000), "archivists")
    return recording


def saved(ours, format, level="members", **scope):
    return b"".join(export(ours, format, level, **scope).stream())


def utterances(document):
    """Who says what, and when."""
    named = {f"#{each.xpath('@xml:id')[0]}": each for each in document.xpath("//*[@xml:id]")}

    def said(block):
        who = [named[each].findtext("{*}persName") for each in block.get("who", "").split()]
        times = (float(named[block.get(side)].get("interval", 0)) for side in ("start", "end"))
        return (who, *times, block.find("{*}u").text)

    return list(map(said, document.iter("{*}annotationBlock")))


def test_tei_of_a_recording_has_speakers_times_the_index_and_marks(ours, recording):
    document = etree.fromstring(file := saved(ours, "tei", recording=recording))

    assert utterances(document) == [
        (["Ugo"], 0, 0.9, CUES[0].text),
        (["Rosa"], 0.5, 2.25, CUES[1].text),
        ([], 2.25, 3, "la farina gialla"),
        (["Rosa"], 3, 4, None),
    ]
    assert [each.get("interval") for each in document.iter("{*}when")][:4] == [None, "0.25", "0.5", "0.9"]
    assert [(each.get("n"), each.get("role")) for each in document.iter("{*}person")] == [
        ("Ugo", "interviewer"),
        ("Rosa", "narrator"),
    ]
    assert [[each.text for each in span] or span.text for span in document.iter("{*}span")] == [
        ["Il <forno>", "Dov’era,\ne com’era", "Ortica, Rosa", "é"],
        "Il pane era scuro",
        "machine transcript",
    ]
    assert [each.get("cert") for each in document.iter("{*}u")] == [None, None, "low", None]
    assert (document.tag[-4:], len(document.findall(".//{*}gap")), b"chius" in file) == ("}TEI", 1, False)


def test_tei_and_the_qda_project_say_of_a_life_only_what_the_level_may_know(ours, recording):
    def life(level):
        person = etree.fromstring(saved(ours, "tei", level, recording=recording)).findall(".//{*}person")[1]
        project = valid(unzipped(saved(ours, "qdpx", level))["project.qde"], "refi-qda/Project.xsd")
        case = project.find(f".//{{*}}Case[@guid='{person.findtext('{*}idno')}']")
        said = [each.text for each in person.iter("{*}placeName", "{*}langKnown")]
        return [dict(each.attrib) for each in person.iter("{*}birth")], said, list(case.itertext())

    assert life("public")[:2] == ([{"when": "1934"}], ["Roggia", "solandro", "noneso"])
    assert {"1934", "Roggia", "solandro; noneso"} < set(life("public")[2])
    ours.consent("Rosa", "public")
    assert life("public") == ([], [], [])
    ours.consent("Rosa", "public", described=True)
    assert life("public") == (
        [{"notBefore": "1930", "notAfter": "1939"}],
        ["Valdoro", "solandro"],
        ["1930", "Valdoro", "solandro"],
    )


def test_the_book_and_the_tables_have_the_open_chapters_of_an_index(ours, recording):
    book = [each.text for each in docx.Document(io.BytesIO(saved(ours, "docx"))).paragraphs]
    (table,) = (each for name, each in unzipped(saved(ours, "csv")).items() if name.endswith("chapters.csv"))
    (row,) = csv.DictReader(io.StringIO(table.decode("utf-8-sig")), delimiter=";")

    assert "0:00 Il <forno> \nDov’era,\ne com’era\nOrtica, Rosa · é" in book
    assert not any("titolochiuso" in each for each in book)
    assert (row["recording_id"], row["start_ms"], row["end_ms"], row["title"]) == (
        recording,
        "250",
        "2500",
        "Il <forno>",
    )


def test_the_book_calls_the_unnamed_as_pages_do_and_gives_their_codes(ours, recording):
    ours.consent("Rosa", "public")
    gate, rosa = ours.archive.gate(OPERATOR), ours.person("Rosa")
    readable, code = gate.readable_pseudonym(rosa), gate.code_name(rosa)

    book = [each.text for each in docx.Document(io.BytesIO(saved(ours, "docx", "public"))).paragraphs]

    assert f"0:00 {readable}: El pan l’era scur 🍞" in book
    assert [each.partition(": ")[2] for each in book if code in each] == [f"{readable} = {code}."]
    assert code in saved(ours, "vtt", "public").decode()


def test_tei_of_an_evening_has_its_tellings_under_their_prompts_and_marks_fiction(scene):
    evening, tale = (etree.fromstring(scene.bytes("tei", game=each)) for each in (scene.ocanto, scene.tale))

    assert [(who, text) for who, _start, _end, text in utterances(evening)][:3] == [
        (["Anna"], PRINTED),
        ([scene.pseudonym], "Il forno era di tutti."),
        (utterances(evening)[2][0], None),
    ]
    assert [text for *_rest, text in utterances(tale)][1:3] == ["Salimmo sulla Torre.", "Volammo sulla Torre."]
    assert {each.get("subtype") for each in tale.iter("{*}div")} == {"invented"}
    assert "invented" not in {each.get("subtype") for each in evening.iter("{*}div")}
    assert b"no testimony" in scene.bytes("tei", recording=scene.song)


def test_every_tei_document_is_valid_and_nothing_in_it_dangles(scene, collection, ours, recording, open_archive):
    if not SCHEMAS.is_dir():
        pytest.skip(f"other people's schemas are not at {SCHEMAS}")
    files = [saved(ours, "tei", recording=recording), saved(ours, "tei", query="nessuna")]
    files += [scene.bytes("tei"), scene.bytes("tei", "archivists", "it"), scene.bytes("tei", query="torre")]
    files += [collection.bytes("tei"), collection.bytes("tei", recording=collection.photograph)]
    Recordings(ours.archive, OPERATOR).set_transcript(recording, Transcript([SpokenCue(0, 0, "Poi", timed=False)]))
    files.append(saved(ours, "tei", "archivists", recording=recording))
    shelf = Shelf(other := open_archive())
    files.append(exported(other, "tei", collect(other, shelf.photo, shelf.excerpt, shelf.telling, level="public")))
    # It takes seconds to load, so this is the only test that does.
    schema = etree.RelaxNG(etree.parse(SCHEMAS / "tei/tei_all.rng"))

    for document in map(etree.fromstring, files):
        schema.assertValid(document)
        pointers = " ".join(document.xpath("//@who | //@start | //@end | //@from | //@to | //@since | //@resp"))
        assert set(pointers.split()) <= {f"#{each}" for each in document.xpath("//@xml:id")}


def test_ohms_reads_back_with_its_index_speakers_times_and_translation(ours, recording):
    record = valid(file := saved(ours, "ohms", "archivists", recording=recording), "ohms/ohms.xsd")[0]
    other = interview(ours, speakers=[ours.person("Rosa"), ours.person("Ugo")])

    added = Recordings(ours.archive, OPERATOR).set_transcript(other, read_transcript(file))

    def said(identifier):
        view, apart = shown(ours, identifier), {"id", "reference", "closed"}
        return [each.model_dump(exclude=apart) for each in (*view.cues, *view.chapters)]

    assert (said(other), len(said(other)), added.warnings, added.newcomers) == (said(recording), 6, [], {})
    assert [record.findtext(f"{{*}}{each}") for each in ("interviewee", "interviewer", "duration")] == [
        "Rosa",
        "Ugo",
        "00:00:04",
    ]
    assert b"chius" not in saved(ours, "ohms", recording=recording)


def test_ohms_needs_a_transcript_or_an_index_that_may_be_read_and_marks_fiction(ours, scene):
    recording = interview(ours, speakers=[narrator(ours, "Rosa")])
    add_chapter(ours.archive, OPERATOR, recording, INDEX[0])
    close_stretch(ours.archive, OPERATOR, recording, (0, 1000), "members")

    assert len(valid(saved(ours, "ohms"), "ohms/ohms.xsd").findall(".//{*}point")) == 1
    with pytest.raises(NotFound, match="no transcript and no index"):
        saved(ours, "ohms", "public", recording=recording)
    assert "no testimony" in valid(scene.bytes("ohms", query="volpe"), "ohms/ohms.xsd").findtext(".//{*}user_notes")
