"""What the pages say of a photograph or a document."""

import io
import re

import pytest
from fastapi.testclient import TestClient
from PIL import Image, TiffImagePlugin

from archive.recordings.commands import Recordings, Target
from archive.storage.tiff_pages import further_pages
from domain.media.description_fields import RecordingFields
from domain.privacy.levels import OPERATOR, Viewer
from tests.association import ocanto_record
from tests.curator import sound
from tests.editing import draft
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


def test_a_file_with_no_name_is_listed_by_its_entry_or_evening_for_those_who_may_see_that(ours, client):
    entry, game = ours.enter("Il pane"), ours.add(ocanto_record(title="Veglia chiusa"))
    for place in ({"entry": entry}, {"game": game}):
        recording = ours.attach(sound(), speakers=["Rosa"], level="public", **place)
    draft(ours.archive, recording, "una bozza")
    for rosa in ours.people()["Rosa"]:
        ours.consent(rosa, "public")

    for path in ("/recordings", "/curate/drafts"):
        page = client.get(f"{path}?lang=en").text
        assert ("Recording · Il pane" in page, "Recording · Veglia chiusa" in page) == (True, True)
    assert re.findall(r"/recordings/([-\w]+)/edit", page) == [recording]
    public = TestClient(client.app).get("/recordings?lang=en").text
    assert (f"/recordings/{recording}" in public, "pane" in public, "chiusa" in public) == (True, False, False)


def test_a_file_with_no_name_is_listed_by_the_entry_that_it_is_in_now(ours, client):
    recording = ours.attach(sound(), entry=ours.enter("Il pane"))

    for entry, listed in ((ours.enter("Il forno"), {"Il forno"}), (None, set())):
        client.patch(f"/api/v1/recordings/{recording}", json={"entry": entry})
        assert set(re.findall(r"Recording · (Il \w+)", client.get("/recordings?lang=en").text)) == listed
