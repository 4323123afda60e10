"""Recordings, photographs and documents in the exports: what is said of them, and which file goes out."""

import json
from contextlib import contextmanager
from hashlib import sha256

import frictionless
import pytest
from fastapi.testclient import TestClient
from lxml import etree

from domain.privacy.levels import OPERATOR
from exchange.bags.editions import FIRST, INTERPRETED
from exchange.exports.formats import FORMATS
from exchange.exports.pipeline import Export
from exchange.exports.preview import preview
from projections.export.scope import Scope
from tests.application import application
from tests.association import PUBLIC
from tests.exchange.collection import INTERVIEW, Collection
from tests.exports import BASE_URL, all_text, unzipped, valid
from tests.jobs import without_children

SETTING = ("title", "date", "place", "language")


def pick(row, *columns):
    return tuple(row[each] for each in columns)


def test_the_tables_give_its_own_values_and_then_its_entrys_or_its_evenings(collection):
    recordings, passages = collection.table("recordings"), collection.table("passages")
    interview, own = recordings[collection.interview], pick(INTERVIEW, *SETTING)
    lent = ("Il mulino", "anni '50", "Roggia", "ladino")

    assert pick(interview, "kind", *SETTING, "description") == ("recording", *own, INTERVIEW["text"])
    assert (interview["maker"].split()[0], interview["maker_id"]) == ("Narrator", collection.pia)
    assert pick(recordings[collection.song], *SETTING) == lent
    assert pick(recordings[collection.tape], *SETTING) == ("", "2025-03-01", "Città", "")
    assert [pick(each, *SETTING) for each in passages.values()] == [own, own, own, lent]
    assert [pick(each, "order", "text") for each in collection.table("pages").values()] == [
        ("1", "Prima pagina"),
        ("2", "Terza pagina"),
    ]


def test_a_passage_is_cited_as_the_register_cites_it(collection):
    cited = {key: row["citation"] for key, row in collection.table("passages").items() if row["text"]}

    assert next(iter(cited.values())).startswith(
        "Anna, “La filanda”, passage of a recording, at 0:00, Valdoro, 12 March 1987."
    )
    for passage, citation in cited.items():
        assert citation.partition(BASE_URL)[0] == collection.ours.item(passage, PUBLIC).citation.en.partition("urn:")[0]


def test_the_data_package_is_valid_and_its_released_columns_keep_their_places(collection, tmp_path):
    collection.export("csv").save(tmp_path / "tables")

    assert frictionless.validate(tmp_path / "tables/datapackage.json").flatten(["type", "message"]) == []
    for name, released in FIRST.columns.items():
        header = (tmp_path / f"tables/{name}.csv").read_text("utf-8-sig").partition("\n")[0].split(";")
        assert [each for each in header if f"column.{name}.{each}" not in INTERPRETED][: len(released)] == [*released]

    for name in ("pages", "clips"):
        (tmp_path / f"tables/{name}.csv").unlink()
    collection.export("csv").save(tmp_path / "tables")
    assert (tmp_path / "tables/clips.csv").exists()


@pytest.mark.parametrize("format", [each for each in FORMATS if each not in ("record", "modi", "report")])
def test_every_format_describes_it_and_keeps_back_a_replaced_title_and_the_files_name(collection, format):
    def said(level):
        return all_text(collection.bytes(format, level, recording=collection.interview))

    public, members = said("public"), said("members")

    assert [each for each in ("La filanda", "Valdoro", "solandro", "Sul lavoro", "1987") if each not in public] == []
    assert [each for each in ("titolovecchio", "nomeriservato", "parolachiusa", "Pia") if each in public] == []
    assert ("Pia" in members, "titolovecchio" in members) == (True, False)


def test_the_whole_log_has_a_replaced_title_for_archivists_and_a_files_name_for_members(collection):
    logs = [collection.bytes("events", level).decode() for level in ("researchers", "members", "archivists")]

    assert [("nomeriservato" in each, "titolovecchio" in each) for each in logs] == [
        (False, False),
        (True, False),
        (True, True),
    ]


def test_a_files_name_stands_in_for_a_title_for_members_only(collection):
    rows = [collection.table("recordings", level)[collection.photograph] for level in ("researchers", "members")]

    assert [pick(row, "title", "original_name") for row in rows] == [("Il mulino", ""), ("nomeriservato.jpg",) * 2]


def test_one_recording_borrows_from_its_entry_and_brings_nothing_else_of_it(collection):
    assert pick(collection.table("recordings", recording=collection.song)[collection.song], "title", "entry_id") == (
        "Il mulino",
        "",
    )
    assert collection.table("entries", recording=collection.song) == {}
    assert "testodellavoce" not in all_text(collection.bytes("bag", recording=collection.song))


def test_an_export_of_one_file_is_called_by_its_title_or_its_kind(collection):
    exports = [collection.export("docx", recording=each) for each in (collection.interview, collection.photograph)]

    assert [each.statement.title for each in exports] == ["La filanda", "Photograph"]


def test_a_search_brings_the_files_that_it_finds(collection):
    def found(**scope):
        return [(each["type"], each["title"]) for each in json.loads(collection.bytes("csl", **scope))]

    assert found(query="filanda", filters={"kind": "recording"}) == [("interview", "La filanda")]
    assert found(filters={"kind": "photograph"}) == [("graphic", "Il mulino")]
    assert found(query="terza") == [("document", "Lo statuto")]
    assert len(collection.table("pages", query="terza")) == 2
    assert list(collection.table("recordings", query="bozzoli")) == [collection.interview]


def test_a_moved_recording_goes_with_its_present_entry(ours):
    held = Collection(ours)
    ours.enter("Il forno", level="public")
    held.change(held.song, entry=ours.search("forno")[0]["id"])
    held.change(held.photograph, entry=None)

    def brought(query):
        return [row["title"] for row in held.table("recordings", query=query, filters={"kind": "entry"}).values()]

    assert (brought("mulino"), brought("forno")) == ([], ["Il forno"])
    assert pick(held.table("recordings")[held.photograph], "title", "entry_id") == ("", "")


def test_citations_have_the_interviewer_the_photographer_and_the_date(collection):
    items = {each["id"]: each for each in json.loads(collection.bytes("csl", "members"))}
    interview, photograph = items[collection.interview], items[collection.photograph]

    assert pick(interview, "interviewer", "issued") == ([{"literal": "Pia"}], {"date-parts": [[1987, 3, 12]]})
    assert pick(photograph, "author", "issued") == ([{"literal": "Anna"}], {"literal": "anni '50"})
    assert items[collection.document]["issued"] == {"date-parts": [[1912]]}


def test_the_qda_project_codes_a_documents_pages_and_states_what_is_silent(collection):
    files = unzipped(collection.bytes("qdpx"))
    source = valid(files["project.qde"], "refi-qda/Project.xsd").find(f".//*[@guid='{collection.document}']")
    text = files[f"sources/{collection.document}.txt"].decode()
    spans = [
        (int(each.get("startPosition")), int(each.get("endPosition"))) for each in source.findall("*[@endPosition]")
    ]

    assert (source.get("name"), [text[start:end] for start, end in spans]) == (
        "Lo statuto",
        ["Prima pagina", "Terza pagina"],
    )
    assert "not open at this level: 0:01–0:02." in files[f"sources/{collection.interview}.txt"].decode()


def test_the_book_asks_no_signature_of_an_interviewer(collection):
    book = all_text(collection.bytes("docx", "members", recording=collection.interview))

    assert ("Anna, date and signature" in book, "Pia, date and signature" in book) == (True, False)


def test_the_tables_and_elan_name_the_copy_that_a_bag_holds(collection):
    row, name = collection.table("recordings")[collection.interview], f"{collection.interview}.copy.m4a"
    (copy,) = (saved for path, saved in unzipped(collection.bytes("bag")).items() if path.endswith(f"media/{name}"))
    elan = etree.fromstring(collection.bytes("eaf", recording=collection.interview))

    assert pick(row, "file_is", "file", "media_type", "silenced_ms") == ("copy", name, "audio/mp4", "1000-2000")
    assert pick(row, "bytes", "sha256") == (str(len(copy)), sha256(copy).hexdigest())
    assert pick(elan.find(".//MEDIA_DESCRIPTOR").attrib, "RELATIVE_MEDIA_URL", "MIME_TYPE") == (
        f"./{name}",
        "audio/mp4",
    )
    assert f"SHA-256 {row['sha256']}). Silent" in elan.findtext(".//PROPERTY[@NAME='file']")


def test_the_preview_counts_the_copies_and_the_export_makes_those_that_wait(ours):
    held, told = Collection(ours), []

    def counted(level):
        return pick(
            dict(preview(ours.custode.projector, OPERATOR, Scope(), level)), "copies", "clips", "copies_to_make"
        )

    @contextmanager
    def copying(steps):
        yield told.append
        assert sum(told) == steps

    assert (counted("public"), counted("members")) == ((2, 1, 3), (0, 0, 0))
    page = TestClient(application(ours.custode)).get("/exports", headers={"Accept-Language": "en"}).text
    assert [each in page for each in ("closed stretch: 2", "their recording: 1", "not ready yet: 3")] == [True] * 3
    held.bytes("qdpx")
    assert counted("public") == (2, 1, 3)
    with without_children():
        b"".join(Export(ours.custode.projector, PUBLIC, "xlsx", Scope(), copying=copying).stream())
    assert (counted("public"), len(told) >= 3) == ((2, 1, 0), True)
