"""A collection as the scope of an export."""

import json

import pytest

from api.settings import Settings
from api.wiring import Custode
from archive.integrity import verify
from archive.recordings.chapters import add_chapter
from archive.register.collections import Collections
from domain.errors import Conflict, Malformed, NotFound
from domain.media.chapter_fields import ChapterFields
from domain.privacy.levels import OPERATOR
from exchange.bags.reader import bag_files
from exchange.bags.verify import verify_bag
from exchange.exports.formats import FORMATS
from projections.register.retellings.links import Links
from tests.archive.recordings.described import interview
from tests.association import PUBLIC, Association
from tests.exports import all_text, export, unzipped
from tests.media import make_media
from tests.projections.collections.shelf import Shelf, collect, exported, table

QUOTED = ("si andava al mulino di notte,", "con la lanterna accesa")
NOT_CHOSEN = ("restodelnastro", "Che cosa si faceva", "Nessuno lo sceglie", "Vocechiusa", "Capitoloescluso")


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    with Custode(Settings(data=tmp_path_factory.mktemp("shelf"), database_url=None)) as custode:
        shelf = Shelf(Association(custode))
        add_chapter(custode.archive, OPERATOR, shelf.interview.id, ChapterFields(start=0, title="Capitoloescluso"))
        whole_lines = f"{shelf.interview.id}:{shelf.interview.cite(1, 2)}"
        for key in (whole_lines, shelf.excerpt):
            Links(custode.projector, OPERATOR).link(shelf.entry, key)
        pieces = (shelf.photo, shelf.excerpt, shelf.closed, shelf.entry, shelf.telling)
        shelf.id = collect(shelf.ours, *pieces, level="public", introduction="Dal campo alla tavola.")
        yield shelf


@pytest.mark.parametrize("format", [name for name in FORMATS if name not in ("record", "site")])
def test_no_format_holds_more_than_the_pieces_that_its_level_may_see(shelf, format):
    text = all_text(exported(shelf.ours, format, shelf.id))

    assert [each for each in NOT_CHOSEN if each in text] == []
    if format not in ("bag", "events"):
        assert [each for each in ("Primaparola", "ultimaparola") if each in text] == []
    assert all(each in text for each in {"modi": ["Il pane nero"], "report": QUOTED[:1]}.get(format, QUOTED))


def test_a_retelling_goes_out_only_if_its_words_are_among_those_chosen(shelf):
    assert [row["text"] for row in table(shelf.ours, "retellings", shelf.id)] == ["\n".join(QUOTED)]


def test_the_book_has_its_title_its_introduction_and_its_order(shelf):
    text = unzipped(exported(shelf.ours, "docx", shelf.id))["word/document.xml"].decode()

    order = ["Pane e mulini", "Dal campo alla tavola.", "La ruota", QUOTED[0], "Di segale.", "Il forno era di tutti."]
    assert sorted(order, key=text.index) == order


def test_the_pieces_are_numbered_with_no_gap_and_an_excerpt_is_cited_as_one(shelf):
    rows = table(shelf.ours, "pieces", shelf.id)

    assert [(row["order"], row["kind"]) for row in rows] == [
        ("1", "photograph"),
        ("2", "excerpt"),
        ("3", "entry"),
        ("4", "telling"),
    ]
    assert (rows[1]["id"], rows[1]["text"]) == (shelf.excerpt, "\n".join(QUOTED))
    assert rows[1]["address"].endswith(shelf.excerpt.replace(":", "/excerpts/"))
    assert len(table(shelf.ours, "pieces", shelf.id, "members")) == 5


def test_the_bag_has_its_title_verifies_and_holds_no_sound_of_an_excerpt(shelf, tmp_path):
    made = export(shelf.ours, "bag", collection=shelf.id)
    made.save(bag := tmp_path / "bag")

    with bag_files(bag) as files:
        assert verify_bag(files, verify.seal(shelf.ours.archive)).faults == []
    assert "External-Description: Pane e mulini." in (bag / "bag-info.txt").read_text("utf-8")
    assert [each.stem for each in (bag / "data/media").iterdir()] == [shelf.photo]
    page, order = (bag / "data/index.html").read_text("utf-8"), ["Dal campo", "La ruota", QUOTED[0], "Di segale."]
    assert sorted(order, key=page.index) == order
    holding = [each.name for each in bag.rglob("*.*") if b"Primaparola" in each.read_bytes()]
    assert (holding, made.exceeds_excerpts) == (["events.jsonl"], True)
    assert dict(made.statement.included) | {"people": 0} == {
        "games": 1, "entries": 1, "tellings": 1, "passages": 2, "recordings": 2, "people": 0,
    }  # fmt: skip


def test_two_excerpts_of_one_line_are_two_pieces_and_one_passage(shelf):
    first, second = (f"{shelf.interview.id}:{shelf.interview.cite(1, 1, *ends)}" for ends in ((12, 21), (35, 40)))
    collection = collect(shelf.ours, second, first, level="public")

    assert [row["text"] for row in table(shelf.ours, "pieces", collection)] == ["notte", "si andava"]
    assert [row["text"] for row in table(shelf.ours, "passages", collection)] == ["si andava […] notte"]
    assert [each["abstract"] for each in json.loads(exported(shelf.ours, "csl", collection))] == ["notte", "si andava"]


def test_a_whole_recording_has_its_transcript_and_an_entry_its_photographs(shelf):
    entry = shelf.ours.enter("La madia", level="public")
    photos = [interview(shelf.ours, make_media("png"), entry=entry, level=each) for each in ("members", "public")]
    collection = collect(shelf.ours, entry, shelf.interview.id, shelf.excerpt, level="public")

    rows = table(shelf.ours, "pieces", collection)
    assert [row["id"] for row in rows] == [entry, photos[1], shelf.interview.id, shelf.excerpt]
    assert len(table(shelf.ours, "passages", collection)) == 4
    assert unzipped(exported(shelf.ours, "docx", collection))["word/document.xml"].count(b"Capitoloescluso") == 1


def test_a_title_goes_no_further_than_its_collection(shelf):
    collection = collect(shelf.ours, shelf.entry, title="Titolodeisoci", introduction="Premessadeisoci")

    text = all_text(exported(shelf.ours, "docx", collection))
    assert ("Di segale." in text, "deisoci" in text) == (True, False)
    with pytest.raises(NotFound, match="no collection"):
        export(shelf.ours, "docx", asker=PUBLIC, collection=collection)
    with pytest.raises(Malformed, match="no search"):
        export(shelf.ours, "docx", collection=collection, query="pane")


def test_an_export_stops_if_its_collection_is_withdrawn_meanwhile(shelf):
    collection = collect(shelf.ours, shelf.entry, level="public")
    made = export(shelf.ours, "csl", collection=collection)

    Collections(shelf.ours.archive, OPERATOR).withdraw(collection)

    with pytest.raises(Conflict, match="or undone while"):
        list(made.stream())
