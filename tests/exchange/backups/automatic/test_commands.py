import sys

import pytest
from fastapi.testclient import TestClient

from api.settings import Settings
from archive.integrity import autobackup
from domain.errors import Conflict
from tests.application import application
from tests.command import Command
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.sticks import Stick, erase, spoil, tell


def test_from_turning_it_on_to_restoring_an_older_snapshot_and_going_on(laptop, tmp_path):
    ours, stick, key = laptop(), tmp_path / "chiavetta\xa0è mia", tmp_path / "key.txt"
    custode, new = Command(ours.custode.settings), Command(Settings(data=tmp_path / "new"))
    key.write_text(custode.json("autobackup", "on", stick)["recovery_key"].lower())
    tell(ours)
    first, second = custode.json("autobackup", "now"), custode.json("autobackup", "now")
    assert (first["copied"], second["copied"]) == (1, 0)
    spoil(*stick.glob(f"*/snapshots/{second['snapshot']}/*.age"))
    restore, older = ("restore", stick, "--key-file", key), ("--snapshot", first["snapshot"])

    assert " ".join(older) in new.run(*restore, status=1).stderr
    before = {each: each.stat().st_mtime_ns for each in stick.rglob("*")}
    assert new.json(*restore, *older, "--dry-run")["events"] == first["events"]
    assert {each: each.stat().st_mtime_ns for each in stick.rglob("*")} == before
    assert new.json(*restore, *older)["events"] == first["events"]
    assert new.json("autobackup", "on", stick) == {"folder": str(stick)}
    assert (new.json("autobackup", "now")["copied"], len(list(stick.iterdir()))) == (0, 1)


def test_an_erasure_in_a_trial_copy_reaches_none_of_the_real_folders(stick, laptop):
    tell(stick.ours)
    stick.back_up()
    before = {each: each.stat().st_mtime_ns for each in stick.folder.rglob("*")}

    stick.restore(trial := laptop(), trial=True)
    erase(trial)
    trial.custode.lists.catch_up(patience=60)

    assert autobackup.destinations(trial.archive) == []
    assert {each: each.stat().st_mtime_ns for each in stick.folder.rglob("*")} == before


def test_a_key_that_came_in_a_plain_backup_must_be_typed_back_again(stick, laptop, tmp_path):
    back_up(stick.ours, file := tmp_path / "plain" / "old.zip")
    stick.back_up()

    restore_into(from_the_file := laptop(), file)
    stick.restore(with_the_key := laptop())

    assert [autobackup.key(each.archive).proven for each in (from_the_file, with_the_key)] == [False, True]


def test_nothing_is_written_outside_the_chosen_folder(stick, laptop, tmp_path):
    stick.back_up()
    (chosen := tmp_path / "chosen").mkdir()
    (chosen / stick.home.name).symlink_to(stick.home)

    assert Stick(stick.ours, chosen, stick.key).home.resolve().parent == chosen
    with pytest.raises(Conflict, match="another key"):
        Stick(laptop(), stick.home)


def test_without_pyrage_the_page_says_why_and_nothing_is_half_turned_on(laptop, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyrage", None)
    ours = laptop()

    with pytest.raises(Conflict, match="pyrage"):
        Stick(ours, tmp_path / "stick")

    page = TestClient(application(ours.custode), headers=ours.bearer("admin")).get("/curate/backups").text
    assert ("pyrage" in page, 'id="new-key"' in page, (tmp_path / "stick").exists()) == (True, False, False)
