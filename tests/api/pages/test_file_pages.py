"""What the pages say of a photograph or a document."""

import io
import re

import pytest
from PIL import Image, TiffImagePlugin

from archive.recordings.commands import Recordings, Target
from archive.storage.tiff_pages import further_pages
from domain.media.description_fields import RecordingFields
from domain.privacy.levels import OPERATOR, Viewer
from tests.media import make_pdf

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


def scan(*subfile_types):
    saved = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(saved) as pages:
        for each in subfile_types:
            Image.new("L", (16, 16)).save(pages, "TIFF", tiffinfo={254: each})
            pages.newFrame()
    return saved.getvalue()


def test_a_tiffs_further_pages_are_told_of_but_not_its_thumbnail(ours, client, tmp_path):
    (letter := tmp_path / "letter").write_bytes(scan(2, 1, 2, 2))
    (photograph := tmp_path / "photograph").write_bytes(scan(0, 1))

    added = Recordings(ours.archive, OPERATOR).add(letter, Target())

    assert ["only the first of its 3 pages" in each.en for each in added.warnings] == [True]
    for page in ("/recordings/", "/curate/recordings/"):
        assert "solo la prima delle sue 3 pagine" in client.get(page + added.id).text
    assert further_pages(photograph, "image/tiff") == 0


def test_a_document_with_no_title_is_reached_from_a_search_and_called_by_its_name(ours, client):
    entry, dated = ours.enter("La filanda"), RecordingFields(date="1998-08-15")
    document = ours.attach(make_pdf("bozzoli"), entry=entry, level="public", file_name="verbale.pdf", description=dated)

    assert 'href="/register?q=bozzoli&amp;kind=document"' in client.get("/register?q=bozzoli").text
    for page in ("/register?q=bozzoli&kind=document", f"/recordings/{document}", f"/register/{entry}"):
        text = client.get(page).text
        assert ("verbale.pdf" in text, "15 agosto 1998" in text, "1998-08-15" in text) == (True, True, False)
    assert '#level">verbale.pdf</a>: Tutti' in client.get(f"/curate/entries/{entry}").text


def test_a_run_of_files_takes_one_line_of_an_entrys_history(ours, client):
    entry = ours.enter("La sagra")
    for _ in range(3):
        ours.attach(scan(0), entry=entry)
    ours.set_level(entry, "public")
    ours.attach(scan(0), entry=entry)

    lines = re.findall(r"Allegat. \w+ file", client.get(f"/register/{entry}").text)
    assert lines == [
        "Allegati 3 file",
        "Allegato un file",
    ]


def test_a_second_adding_names_the_first_without_its_id(ours, tmp_path):
    (file := tmp_path / "file").write_bytes(scan(0))
    ours.attach(scan(0), file_name="nonna.tif")

    (warning,) = Recordings(ours.archive, Viewer("members", account=ours.archive.new_id())).add(file, Target()).warnings

    assert warning.en == "The archive already had this very file, as “nonna.tif”. Now it has both."
