import errno
import fcntl
import os
import re
import sys
import tempfile
from pathlib import Path

import pytest

from domain.errors import FileFault
from exchange.backups.zip_backup import write_backup
from exchange.files.disk import write_file
from tests.curator import sound

ROOT = Path(__file__).parents[3]


def test_on_a_mac_a_file_and_its_name_reach_the_drive(tmp_path, monkeypatch):
    flushed = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda handle, call: flushed.append((Path(f"/dev/fd/{handle}").is_dir(), call)))

    write_file(tmp_path / "file", [b"words"])

    assert flushed == [(False, 51), (True, 51)]


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_a_drive_need_not_sync_folders_but_one_that_fails_to_is_heard(ours, tmp_path, monkeypatch):
    def fsync(handle):
        if Path(f"/dev/fd/{handle}").is_dir():
            raise OSError(answer, os.strerror(answer))

    monkeypatch.setattr(os, "fsync", fsync)
    answer = errno.EINVAL
    ours.attach(sound(), entry=ours.enter("Il forno"))
    assert write_backup(ours.archive, tmp_path / "backup.zip", lambda rows: None).faults == []

    answer = errno.EIO
    with pytest.raises(FileFault, match="Input/output error"):
        write_backup(ours.archive, tmp_path / "backup.zip", lambda rows: None)


def test_nothing_else_calls_fsync():
    sources = (file for package in ("api", "archive", "exchange") for file in (ROOT / package).rglob("*.py"))

    assert [file.name for file in sources if re.search(r"\bf(?:data)?sync\(", file.read_text("utf-8"))] == [
        "durability.py"
    ]


def test_a_backup_leaves_its_folder_to_no_function_of_tempfile(ours, tmp_path, monkeypatch):
    """On Windows those take a denial for a name that is in use, and try other names for hours."""
    asked, choose = [], tempfile._sanitize_params
    monkeypatch.setattr(tempfile, "_sanitize_params", lambda *given: asked.append(given[2]) or choose(*given))

    tempfile.TemporaryFile(dir=tmp_path).close()
    write_backup(ours.archive, tmp_path / "stick" / "backup.zip", lambda rows: None)

    assert [folder for folder in asked if folder] == [tmp_path]
