"""The yearly report, and the photographs that it and the book show."""

import io

import docx
import pytest
from lxml import etree
from PIL import Image
from python_calamine import CalamineWorkbook

from archive.people.commands import People
from archive.publishing.export_log import exports_of
from archive.recordings.commands import Recordings
from domain.errors import Conflict, Malformed
from domain.media.description_fields import RecordingFields
from domain.media.transcripts import SpokenCue, Transcript
from domain.privacy.levels import OPERATOR
from exchange.exports.pipeline import Export
from exchange.exports.preview import preview
from projections.export import supply
from projections.export.scope import Scope
from tests.association import ocanto_record, registers, tells
from tests.command import Command
from tests.exports import all_text, unzipped
from tests.jobs import without_children
from tests.media import make_media, make_tagged_photograph


def exported(ours, format="report", level="public", **more):
    with without_children():
        return Export(ours.custode.projector, OPERATOR, format, Scope(), level=level, **more)


def saved(ours, *arguments, **more):
    return b"".join(exported(ours, *arguments, **more).stream())


def tables(written):
    return [
        [[cell.text for cell in row.cells] for row in each.rows] for each in docx.Document(io.BytesIO(written)).tables
    ]


def styled(written, *styles):
    return [each.text for each in docx.Document(io.BytesIO(written)).paragraphs if each.style.name in styles]


def pictures(written):
    document = docx.Document(io.BytesIO(written))
    return [document.part.related_parts[each].blob for each in document.element.xpath("//a:blip/@r:embed")]


def add(ours, media, speakers, level="public", **description):
    return ours.attach(media, level=level, speakers=speakers, description=RecordingFields(**description))


@pytest.fixture
def anna(ours):
    anna = People(ours.archive, OPERATOR).add("Anna")
    ours.consent(anna, "public", named=True)
    return anna


def test_every_figure_is_that_of_its_year_and_its_level(ours, anna):
    def evening(day, other, *moves, level="public"):
        players = [{"name": "Anna", "person": anna}, {"name": other}]
        return ours.add(ocanto_record(*moves, players=players, played_on=day, title=f"Con {other}"), level=level)

    evening("2024-12-31", "Ugo", registers("vocevecchia"), *tells("raccontovecchio"))
    evening("2025-01-01", "Pia", registers("Il pane"), *tells("Il forno era di tutti."), *tells("chiuso", "Pia"))
    last = evening("2025-12-31", "Ida", registers("La volpe", nature="invented"), registers("vocechiusa", "Ida"))
    evening("2025-06-01", "Eva", registers("vocedeisoci"), level="members")
    ours.attach(make_media("mp3", 2), game=last, level="public", speakers=[anna])
    add(ours, make_media("wav", 3), [anna], date="marzo 2025")
    add(ours, make_media("wav", 3), [anna], date="2025")
    add(ours, make_media("wav", 4), [anna], "members", date="2025")
    add(ours, make_media("wav", 1), [anna], date="1987")

    public, members = saved(ours, year=2025), saved(ours, "report", "members", year=2025)

    figures, evenings = tables(public)
    assert dict(figures) == {
        "Evenings": "2",
        "Participants": "3",
        "Attendances at all evenings": "4",
        "People who told something": "1",
        "Tellings gathered at the evenings": "1",
        "New entries": "2",
        "Recordings": "2",
        "Hours recorded": "5 s",
    }
    assert [dict(tables(members)[0])[each] for each in ("Evenings", "New entries", "Hours recorded")] == [
        "3",
        "4",
        "9 s",
    ]
    assert [(row[0], row[3]) for row in evenings[1:]] == [("1 January", "2"), ("31 December", "2")]
    assert styled(public, "List Bullet", "Quote") == [
        *("Il pane", "La volpe [invented story, fiction]", "“Il forno era di tutti.”"),
    ]
    assert [each for each in ("vecchi", "chius", "deisoci", "Con Eva") if each in all_text(public)] == []
    files = unzipped(public)
    drawn = [int(each.text) for each in etree.fromstring(files["word/charts/chart1.xml"]).iterfind(".//{*}val//{*}v")]
    sheet = CalamineWorkbook.from_filelike(io.BytesIO(files["word/embeddings/chart1.xlsx"])).get_sheet_by_index(0)
    assert drawn == [row[column] for column in (1, 2) for row in sheet.to_python()[1:]] == [1, *[0] * 10, 1] * 2
    counted = preview(ours.custode.projector, OPERATOR, Scope(), "public", "report", 2025).report
    assert (counted.evenings, counted.participants, counted.entries, counted.recorded_ms // 1000) == (2, 3, 2, 5)
    now = dict(tables(saved(ours))[0])
    assert (now["Evenings"], now["Recordings of other years brought into the archive"]) == ("0", "3")
    assert [line.format for line in exports_of(ours.archive, OPERATOR, [ours.person("Ugo")])] == []


def test_it_quotes_neither_a_machine_nor_an_interviewer_and_marks_fiction(ours, anna, scene):
    pia = People(ours.archive, OPERATOR).add("Pia")
    tape = add(ours, make_media("wav", 3), [anna, pia], "members", maker=pia)
    cues = [
        SpokenCue(0, 900, "Che cosa si faceva, allora, al mulino?", "Pia"),
        SpokenCue(1000, 1900, "Si macinava.", "Anna"),
        SpokenCue(2000, 2900, "la farina gialla che nessuno ha verificato", "Anna", state="drafted"),
    ]
    Recordings(ours.archive, OPERATOR).set_transcript(tape, Transcript(cues), people={"Pia": pia, "Anna": anna})

    assert styled(saved(ours, "report", "archivists", language="it"), "Quote") == ["«Si macinava.»"]
    assert styled(scene.bytes("report", query="volammo"), "Notice", "Quote") == [
        *("Fiction, invented in play: this is no testimony.", "“Volammo sulla Torre.”"),
    ]


def test_the_year_is_checked_and_names_the_file(ours, settings, tmp_path):
    for format, year in (("report", 25), ("report", 0), ("csv", 2025)):
        with pytest.raises(Malformed, match="year"):
            exported(ours, format, year=year)

    Command(settings).run("export", "report", "--as", "public", "--year", "1999", "--out", tmp_path / "r.docx")

    assert styled((tmp_path / "r.docx").read_bytes(), "Title", "Normal") == [
        *("Report on the year 1999", "No activity of 1999 is open at this level."),
    ]
    assert exported(ours).file_name.startswith(f"custode-report-{ours.archive.clock().year}-public-")


@pytest.mark.parametrize("format", ["docx", "report"])
def test_a_photograph_goes_out_as_a_bare_copy_that_the_ledger_and_the_guard_know_of(ours, anna, format):
    shy = People(ours.archive, OPERATOR).add("Bruna")
    ours.consent(shy, "public", voice="members")
    photograph = add(ours, original := make_tagged_photograph(located=True), [anna])
    add(ours, make_media("png"), [shy], title="Il ballo")

    (public,), members = pictures(saved(ours, format)), pictures(saved(ours, format, "members"))

    assert (len(members), bool(Image.open(io.BytesIO(original)).getexif())) == (2, True)
    for each in (Image.open(io.BytesIO(each)) for each in (public, *members)):
        assert (dict(each.getexif()), each.info.keys() & {"exif", "xmp", "comment", "photoshop"}) == ({}, set())
    voices = [["voice" in line.held for line in exports_of(ours.archive, OPERATOR, [each])] for each in (anna, shy)]
    assert list(map(sum, voices)) == [2, 1]
    for take_back in (
        lambda: ours.consent(anna, "public", named=True, voice="members"),
        lambda: ours.erasure(photograph, person=False).carry_out(),
    ):
        ours.consent(anna, "public", named=True)
        made = exported(ours, format)
        take_back()
        with pytest.raises(Conflict, match="erased, closed or undone"):
            list(made.stream())


def test_a_book_of_very_many_photographs_has_small_ones_and_tells_of_one_that_is_lost(ours, anna, monkeypatch):
    monkeypatch.setattr(supply, "MOST_LARGE_PICTURES", 1)
    Image.new("RGB", (900, 600)).save(large := io.BytesIO(), "PNG")
    lost = add(ours, make_media("png"), [anna])
    for file in ours.archive.media.folder.rglob("?" * 64):
        file.unlink()
    add(ours, large.getvalue(), [anna])

    made = exported(ours, "docx")
    (picture,) = pictures(book := b"".join(made.stream()))

    assert (Image.open(io.BytesIO(picture)).width, list(made.unmade)) == (400, [lost])
    assert sum("The file is left out" in each for each in styled(book, "Aside")) == 1
