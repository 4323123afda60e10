"""What a release stored opens whole in every later one. Neither this test nor its folders may change."""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from api.settings import Settings
from tests.command import Command

FORMATS = sorted(folder for folder in Path(__file__).parent.iterdir() if folder.name.isdigit())


def cut_to(found, expected):
    """A later release may add fields."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: cut_to(found.get(key), expected[key]) for key in expected}
    if isinstance(expected, list) and isinstance(found, list) and len(found) == len(expected):
        return list(map(cut_to, found, expected))
    return found


def check(custode, folder, tmp_path):
    expected = json.loads((folder / "expected.json").read_bytes())
    for arguments, lines in expected["answers"]:
        assert cut_to(custode.lines(*arguments), lines) == lines, arguments
    custode.run("recording", "show", expected["recording"], "--out", tmp_path / "heard")
    assert sha256((tmp_path / "heard").read_bytes()).hexdigest() == expected["recording_sha256"]
    assert custode.json("verify", "--seal", expected["seal"])["faults"] == []


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_data_folder_opens_with_its_known_contents(folder, tmp_path):
    shutil.copytree(folder / "data", tmp_path / "data")

    check(Command(Settings(data=tmp_path / "data")), folder, tmp_path)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_backup_restores_with_its_known_contents(folder, settings, tmp_path):
    custode = Command(settings)

    custode.run("restore", folder / "backup.zip")

    check(custode, folder, tmp_path)
