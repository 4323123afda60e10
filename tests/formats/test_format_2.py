"""What else release 0.2.0 stored, of an invented archive. Neither this test nor its folder may change."""

import json
import shutil
from pathlib import Path

from api.settings import Settings
from tests.command import Command

FOLDER = Path(__file__).with_name("2")
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


def test_its_bag_verifies_against_its_seal(tmp_path):
    checked = Command(Settings(data=tmp_path)).json("verify", FOLDER / "bag-public-it.zip", "--seal", EXPECTED["seal"])

    assert (checked["faults"], checked["sealed"]) == ([], True)


def test_its_automatic_backup_restores_with_what_was_withdrawn_since(settings, tmp_path):
    custode, stick = Command(settings), shutil.copytree(FOLDER / "automatic", tmp_path / "stick")

    custode.run("restore", stick, "--key-file", FOLDER / "automatic-key.txt")

    assert custode.json("verify", "--seal", EXPECTED["snapshot_seal"])["faults"] == []
    public = ["search", "--as", "public", "--limit", "500"]
    (found,) = next(lines for arguments, lines in EXPECTED["answers"] if arguments == public)
    assert {hit["id"] for hit in custode.json(*public)["items"]} == {hit["id"] for hit in found["items"]}
    assert custode.json("show", EXPECTED["withdrawn_since"])["withdrawn"]


def test_its_site_is_remembered_and_can_be_published_again(tmp_path):
    custode = Command(Settings(data=shutil.copytree(FOLDER / "data", tmp_path / "data")))
    site = shutil.copytree(FOLDER / "site", tmp_path / "site")

    (copy,) = custode.json("site", "status")["copies"]
    custode.run("export", "site", "--as", "public", "--out", site)

    assert EXPECTED["withdrawn_since"] in str(copy["still_shows"])
    page = (site / "register" / EXPECTED["withdrawn_since"] / "index.html").read_text("utf-8")
    assert "La volpe" not in page
