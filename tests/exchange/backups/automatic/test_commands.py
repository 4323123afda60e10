from api.settings import Settings
from tests.command import Command
from tests.sticks import spoil, tell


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
