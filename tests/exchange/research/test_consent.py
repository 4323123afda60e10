"""What holds for every format: the gate, one pseudonym, the statement, and an empty selection."""

import csv
import io
import json
import re
import tempfile

import docx
import pytest

from archive.people.commands import People
from archive.publishing.export_log import exports_of
from domain.errors import Unavailable
from domain.privacy.levels import OPERATOR
from exchange.bags.reader import bag_files
from exchange.bags.verify import verify_bag
from exchange.exports.formats import FORMATS
from exchange.files import zip_writer
from tests.association import ocanto_record, tells
from tests.exports import all_text, export, unzipped, valid


@pytest.mark.parametrize("format", [each for each in FORMATS if each not in ("modi", "report")])
def test_a_person_has_one_pseudonym_and_each_research_format_states_its_level_date_and_gaps(scene, format):
    made = scene.export(format, game=scene.ocanto)
    text = all_text(b"".join(made.stream())) + made.file_name

    assert not re.search("Bruno|Chiusa|parolachiusa|titolochiuso|parolasbagliata", text)
    assert (scene.pseudonym in text) == (format != "events")
    assert set(re.findall(r"Narrator \w+", text)) <= set(scene.ours.games(OPERATOR.at_level("public"))[-1]["players"])
    stated = re.search(r"Exported on \d+ \w+ 20\d\d at the level “public”.*? Withheld or erased: 1 ", text)
    assert bool(stated) == (format not in ("record", "events"))


def test_an_empty_archive_gives_valid_empty_exports(ours, tmp_path):
    def made(format):
        return b"".join(export(ours, format).stream())

    export(ours, "bag").save(tmp_path / "bag")

    assert (made("events"), json.loads(made("csl"))) == (b"", [])
    assert unzipped(made("csv"))["entries.csv"].count(b"\n") == 1
    assert "The selection holds nothing." in docx.Document(io.BytesIO(made("docx"))).paragraphs[2].text
    assert "The selection holds nothing." in all_text(made("xlsx"))
    with bag_files(tmp_path / "bag") as files:
        assert verify_bag(files, None).ok
    assert not valid(unzipped(made("qdpx"))["project.qde"], "refi-qda/Project.xsd").findall("{*}Sources")


def test_a_search_discloses_only_what_it_finds(scene):
    text = all_text(scene.bytes("bag", "archivists", query="salimmo", filters={"kind": "telling"}))

    assert "Salimmo sulla Torre." in text
    assert not re.search("C’era una Torre|Dario|pane nero", text)


def test_a_corrected_name_and_a_merge_hold_in_every_file_and_the_bag_still_verifies(ours, tmp_path):
    for name in ("Ana", "Anna B."):
        ours.add(ocanto_record(*tells("Detto", name), players=[{"name": name}, {"name": "Ugo"}]), level="public")
    people, anna = People(ours.archive, OPERATOR), ours.person("Ana")
    people.merge(anna, [ours.person("Anna B.")])
    people.correct_name(anna, "Anna")
    ours.consent("Anna", "public", named=True, licence="cc by-nc 4.0")

    for level in ("public", "members"):
        export(ours, "bag", level).save(bag := tmp_path / f"{level}.zip")
        with bag_files(bag) as files:
            assert verify_bag(files, None).ok
        assert not re.search(r"\bAna\b", all_text(bag.read_bytes()))
        assert all_text(bag.read_bytes()).count(f"{anna};Anna;false;cc by-nc 4.0") == 1


def test_a_merge_keeps_everyone_s_terms_of_reuse_until_a_new_consent(ours):
    for name, licence in {"Ada": "Solo per studio", "Ida": "Superata", "Eva": "Superata", "Lia": "CC BY 4.0"}.items():
        ours.add(ocanto_record(*tells("Detto", name), players=[{"name": name}, {"name": "Ugo"}]), level="public")
        ours.consent(name, "public", licence=licence)
    people, (ada, ida, eva, lia) = People(ours.archive, OPERATOR), map(ours.person, ("Ada", "Ida", "Eva", "Lia"))
    people.merge(ida, [eva])
    ours.consent(ida, "public", licence="Mai in radio")
    people.merge(ada, [ida, lia])

    def terms(level):
        table = unzipped(b"".join(export(ours, "csv", level).stream()))["people.csv"]
        rows = csv.DictReader(io.StringIO(table.decode("utf-8-sig")), delimiter=";")
        return next(row["licence"] for row in rows if row["id"] == ada)

    assert terms("members") == "Solo per studio; Mai in radio; CC BY 4.0"
    assert terms("public") == "CC BY 4.0"
    ours.consent(ada, "public")
    assert terms("members") == ""


def test_a_download_that_breaks_off_has_noted_whoever_was_in_it(ours, monkeypatch):
    monkeypatch.setattr(zip_writer, "CHUNK", 4)
    for name in ("Prima", "Dopo"):
        ours.add(ocanto_record(*tells("Detto", name), players=[{"name": name}, {"name": "Ugo"}]))
    chunks = export(ours, "events", "members").stream()

    while b"Detto" not in next(chunks):
        pass
    chunks.close()

    held = [
        [line.held for line in exports_of(ours.archive, OPERATOR, [ours.person(each)])] for each in ("Prima", "Dopo")
    ]
    assert held == [[["name", "words", "moves"]], []]


def test_a_temporary_folder_that_cannot_be_used_is_named(ours, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))

    ours.archive.media.folder.write_text("no folder can be made here either")

    for format in ("bag", "xlsx"):
        with pytest.raises(Unavailable, match="TMPDIR"):
            list(export(ours, format).stream())


def test_a_passage_of_something_invented_is_fiction_in_search_as_in_exports(scene):
    (invented,), (other,) = (scene.ours.search(word, kind="passage") for word in ("volpe", "intanto"))

    assert (invented["nature"], other["nature"]) == ("invented", None)
    assert "[invented story, fiction]" in scene.ours.item(invented["id"]).citation.en


def test_the_filter_for_what_is_invented_finds_and_counts_its_passages(scene):
    found = scene.ours.results("volpe", counts=True, kind="passage", nature="invented")

    assert (found.total, [(each.value, each.count) for each in found.facets["nature"]]) == (1, [("invented", 1)])
