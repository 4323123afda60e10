"""Files that no recording names: what an erasure says of them, and what is never deleted unasked."""

import json
import os
import tempfile
from uuid import uuid4

import pytest
from fastapi.testclient import TestClient

from api.app import create_app
from archive.integrity.verify import verify
from archive.recordings.uploads import Upload
from domain.privacy.levels import OPERATOR
from exchange.backups.zip_backup import write_backup
from tests.curator import sound
from tests.processes import Process


def stray(ours):
    (path := ours.archive.media.path("ab" * 32)).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"voce")
    return path


def test_the_preview_lists_waiting_uploads_and_only_the_chosen_ones_go(ours):
    client = TestClient(create_app(ours.custode), headers=ours.bearer("archivist"))
    entry, first = ours.enter("Il forno"), client.post("/api/v1/uploads", json={"size": 10}).json()["id"]
    client.patch(f"/api/v1/uploads/{first}", content=b"voce", headers={"Upload-Offset": "0"})
    (ours.archive.media.incoming() / f"{(released := str(uuid4()))}.operator.7").touch()
    address = f"/api/v1/register/{entry}/erasure"

    listed = {each["id"]: each for each in client.get(address).json()["uploads"]}
    assert {key: (each["offset"], each["size"]) for key, each in listed.items()} == {first: (4, 10), released: (0, 7)}
    assert listed[first]["username"]
    assert listed[first]["begun_at"][:10] == ours.archive.timestamp()[:10]
    assert (client.post(address, params={"discard": "tutto"}).status_code, ours.titles()) == (422, ["Il forno"])

    outcome = client.post(address, params={"discard": first}).json()

    assert [each["id"] for each in outcome["uploads"]] == [released]
    assert client.get(f"/api/v1/uploads/{first}").status_code == 404


def test_the_command_says_what_remains_and_discards_it_when_told_to(ours, settings, tmp_path):
    first, _second = ours.enter("Uno"), ours.enter("Due", keepers=["Rosa"])
    ours.attach(sound(), entry=ours.enter("Resta"))
    Upload.begin(ours.archive, OPERATOR, 2000)
    path = stray(ours)

    (asked := Process(settings, tmp_path, "erase", first, typed="yes\n")).wait()
    assert (asked.printed.count("by operator: 0 of 2,000 bytes"), path.exists()) == (2, True)
    flags = "--yes", "--json", "--discard-uploads", "--discard-strays"
    (told := Process(settings, tmp_path, "person", "erase", ours.person("Rosa"), *flags)).wait()

    outcome = json.loads(told.printed)
    assert (outcome["uploads"], outcome["strays"], path.exists(), verify(ours.archive).ok) == ([], 0, False, True)


def test_an_empty_or_a_wrong_database_deletes_no_media(ours, open_archive, new_settings):
    ours.attach(sound(), entry=ours.enter("Il forno"))
    wrong = open_archive(new_settings().model_copy(update={"media": ours.archive.media.folder}))

    outcome = wrong.erasure(wrong.enter("Uno"), person=False).carry_out(discard=["uploads"])

    assert (outcome.strays, verify(ours.archive).ok) == (1, True)


def test_only_the_first_releases_own_old_files_are_cleared(ours, open_archive, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(folder := tmp_path / "stick"))
    going = {".custode-hcgxssav": b"PK\x03\x04", ".custode-a1b2c3d4/new/x": b"", "custode-a1b2c3d4/tmpa1b2c3d4": b""}
    staying = {".custode-settings": b"{}", ".custode-notes_24": b"Comprare", ".custode-archivio/new.txt": b""}
    staying |= {
        "custode-backups1/a.zip": b"PK\x03\x04",
        ".custode-work-mine/a": b"",
        ".custode-still_on": b"PK\x03\x04",
    }
    for name, content in (going | staying).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for each in set(folder.rglob("*")) - {folder / ".custode-still_on"}:
        os.utime(each, (0, 0))

    write_backup(open_archive(settings).archive, folder / "backup.zip", lambda rows: None)

    assert {name for name in going | staying if (folder / name).exists()} == set(staying)


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"/\x00", b"relative"])
def test_a_spoilt_note_or_a_link_prevents_no_start_and_deletes_nothing(ours, open_archive, settings, tmp_path, content):
    (work := ours.archive.media.work).make_folder()
    (work.folder / f"note-{uuid4()}").write_bytes(content)
    (theirs := tmp_path / "theirs").mkdir()
    (theirs / "letter").touch()
    (work.folder / f".custode-work-{uuid4()}").symlink_to(theirs)

    started = open_archive(settings)

    assert started.erasure(started.enter("Uno"), person=False).carry_out().erased == 1
    assert [each.name for each in theirs.iterdir()] == ["letter"]
