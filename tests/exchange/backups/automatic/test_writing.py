import hashlib
import os
import re
import shutil
import subprocess
import textwrap
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from archive.integrity.autobackup import destinations
from archive.integrity.verify import verify
from domain.errors import Malformed, Unavailable
from exchange.backups.automatic import age_files, layout, writing
from exchange.backups.automatic.keys import read_key
from exchange.backups.sources import FromFolder
from tests.sticks import NAME, WORD, Stick, erase, spoil, tell


def test_the_folder_gives_nothing_away_and_its_readme_gets_all_out_with_age(stick, tmp_path, monkeypatch):
    monkeypatch.setattr(layout, "PART_BYTES", 7000)
    sounds = [tell(stick.ours), tell(stick.ours, "altro", "Bruno", 500)]
    stick.back_up()
    hashes = [hashlib.sha256(each).hexdigest() for each in sounds]

    files = [each for each in stick.folder.rglob("*") if each.is_file()]
    seen = b"".join(bytes(each) + each.read_bytes() for each in files)
    secrets = [WORD, NAME, stick.key.secret, stick.key.recipient, *(each[:16] for each in hashes)]
    assert [each for each in (*map(str.encode, secrets), sounds[0][100:116], b"WAVEfmt") if each in seen] == []
    assert len(stick.media()) > 4
    assert max(each.stat().st_size for each in stick.media()) < 8000
    stored = b"".join(each.read_bytes() for each in stick.ours.custode.settings.data.rglob("*") if each.is_file())
    assert stick.key.secret[16:].encode() not in stored

    shutil.copy(stick.media()[0], stick.media()[0].with_suffix(".sync-conflict-1.age"))
    (out := tmp_path / "out").mkdir()
    (out / "key.txt").write_text(stick.key.secret)
    script = textwrap.dedent(
        re.search(r"(?s)\n(    for snapshot .*)", (stick.home / "README.txt").read_text("utf-8"))[1]
    )
    subprocess.run(["sh", "-ec", script], cwd=out, env=os.environ | {"BACKUP": str(stick.home)}, check=True)
    assert {each.name: each.read_bytes() for each in (out / "media").iterdir()} == dict(
        zip(hashes, sounds, strict=True)
    )
    with zipfile.ZipFile(out / "snapshot.zip") as bundle:
        assert WORD.encode() in bundle.read("vault.jsonl")


def test_unchanged_media_are_not_read_until_the_monthly_check_mends_a_rotten_copy(stick, calendar):
    sound = tell(stick.ours)
    stick.back_up()
    spoil(*stick.media())
    (original,) = map(stick.ours.archive.media.path, stick.ours.archive.media.stored())
    spoil(original)

    quick = stick.back_up()
    assert (quick.copied, quick.checked, quick.faults) == (0, False, [])

    original.write_bytes(sound)
    calendar.turn(days=31)
    assert stick.back_up().copied == 1
    assert sound in stick.readable()


@pytest.mark.parametrize(
    "harm", [os.unlink, lambda file: os.truncate(file, 10), lambda file: file.write_bytes(bytes(file.stat().st_size))]
)
def test_a_copy_that_was_deleted_cut_short_or_overwritten_is_made_again_at_once(stick, harm):
    sound = tell(stick.ours)
    stick.back_up()
    harm(*stick.media())

    assert (stick.back_up().copied, len(stick.media())) == (1, 1)
    assert sound in stick.readable()


def test_recent_and_monthly_snapshots_are_kept(stick, calendar):
    for days in (0, 5, 30, 30, *[1] * 9, 0, 0, 0):
        calendar.turn(days=days, minutes=1)
        stick.back_up()

    kept = [each.made_at[5:10] for each in stick.snapshots()]
    assert kept == ["04-04", "04-04", "04-04", "04-03", "04-02", "04-01", "03-31", "03-30", "03-29", "02-24", "01-25"]


def test_pruning_waits_for_enough_to_be_worth_reading_all_media(stick, monkeypatch):
    monkeypatch.setattr(writing, "SURPLUS", 2)
    tell(stick.ours)

    made = [stick.back_up() for _each in range(5)]

    assert [(each.checked, each.removed) for each in made] == [(True, 0), *[(False, 0)] * 3, (True, 2)]


def test_after_an_erasure_nothing_of_it_is_left_not_even_in_conflict_copies(ours, tmp_path, open_archive):
    stick, gone, kept = Stick(ours, tmp_path / "stick"), tell(ours), tell(ours, "rimane", "Bruno", 500)
    first = stick.back_up().snapshot
    shutil.copytree(first.folder, f"{first.folder} (conflicted copy)")
    shutil.copy(first.file, first.folder / "snapshot.zip (1).age")
    for file in stick.media():
        shutil.copy(file, file.with_name(f".syncthing.{file.name}.tmp"))
    erase(ours)
    assert stick.warnings() == ["erased"]

    assert stick.back_up().removed == 2

    left = stick.readable()
    assert [each in left for each in (WORD.encode(), NAME.encode(), gone, kept)] == [False, False, False, True]
    assert (stick.numbers(), stick.warnings()) == ([2], [])
    assert stick.restore(restored := open_archive()).faults == []
    assert (list(restored.people()), verify(restored.archive).ok) == (["Bruno"], True)


@pytest.mark.parametrize("moment", ["copying", "published"])
def test_a_backup_that_races_an_erasure_ends_without_the_erased(stick, monkeypatch, moment):
    sound, pending = tell(stick.ours), [erase]
    owner, step = (writing.MediaCopies, "_place") if moment == "copying" else (writing._Backup, "_publish")
    real = getattr(owner, step)

    def overtaken(*given):
        done = real(*given)
        while pending:
            pending.pop()(stick.ours)
        return done

    monkeypatch.setattr(owner, step, overtaken)
    stick.back_up()

    assert (pending, len(stick.snapshots())) == ([], 1)
    assert [each in stick.readable() for each in (WORD.encode(), sound)] == [False, False]


def test_a_damaged_archive_costs_no_older_snapshot_and_no_good_copy(stick):
    tell(stick.ours)
    sound = tell(stick.ours, "rimane", "Bruno", 500)
    stick.back_up()
    spoil(original := stick.ours.archive.media.path(hashlib.sha256(sound).hexdigest()))
    erase(stick.ours)

    made = stick.back_up()
    assert (len(made.faults), stick.numbers(), stick.warnings()) == (1, [2, 1], ["unsafe"])
    assert "still hold what has been erased" in made.warning.en
    assert sound in stick.readable()

    original.write_bytes(sound)
    stick.back_up()
    assert (stick.numbers(), stick.warnings()) == ([3, 2], [])


def test_an_original_that_is_damaged_is_copied_as_it_is_and_again_once_it_is_mended(stick, laptop):
    sound = tell(stick.ours)
    spoil(original := stick.ours.archive.media.path(hashlib.sha256(sound).hexdigest()))

    assert [(len(made.faults), made.copied) for made in (stick.back_up(), stick.back_up())] == [(1, 1), (1, 0)]
    assert "has been changed" in stick.restore(laptop()).faults[0].what
    original.write_bytes(sound)
    assert stick.back_up().faults == stick.restore(laptop()).faults == []


def test_a_disk_that_gives_back_something_else_costs_no_older_snapshot(stick, monkeypatch):
    tell(stick.ours)
    stick.back_up()
    erase(stick.ours)
    read_back = age_files.read_back
    monkeypatch.setattr(age_files, "read_back", lambda path, step: spoil(path) or read_back(path, step))

    with pytest.raises(Unavailable, match="does not give back"):
        stick.back_up()
    assert (stick.numbers(), stick.warnings()) == ([1], ["failed", "erased"])


def test_two_archives_share_a_stick_and_two_backups_at_once_take_turns(stick, laptop):
    theirs = Stick(laptop(), stick.folder)
    for each, name in ((stick, NAME), (theirs, "Bruno")):
        tell(each.ours, name=name)
        each.back_up()
    erase(stick.ours)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _each: stick.back_up(), range(2)))

    assert (stick.numbers(), theirs.numbers(), len(theirs.media())) == ([3, 2], [1], 1)
    theirs.restore(restored := laptop())
    assert list(restored.people()) == ["Bruno"]


def test_a_restored_archive_carries_on_and_keeps_the_snapshots_that_it_does_not_continue(stick, laptop):
    tell(stick.ours)
    stick.back_up()
    later = tell(stick.ours, "dopo", "Bruno", 500)
    stick.back_up()

    stick.restore(restored := laptop(), "1")
    stick.ours, (stick.id,) = restored, (each.id for each in destinations(restored.archive))
    assert stick.back_up().copied == 0
    for number in range(9):
        restored.enter(f"Voce {number}")
    erase(restored)
    made = stick.back_up()

    assert (stick.numbers(), stick.warnings()) == ([4, 2], ["kept", "own-disk"])
    assert stick.snapshots()[1].name in made.warning.en
    assert later in stick.readable()
    assert stick.restore(laptop(), "2").faults == []


def test_a_snapshot_whose_record_has_not_arrived_is_kept_with_all_media(stick, laptop):
    sound = tell(stick.ours)
    (stick.back_up().snapshot.folder / "record.json").write_text('{"format": "custode-sn')
    assert stick.restore(laptop()).faults == []
    erase(stick.ours)

    stick.back_up()

    assert (stick.numbers(), stick.warnings(), sound in stick.readable()) == ([2, 1], ["kept"], True)


def test_the_backups_for_a_lost_key_go_only_once_the_new_one_is_proven(stick):
    sound = tell(stick.ours)
    stick.back_up()
    stick.commands.offer_key()
    assert stick.back_up().copied == 0

    stick.key = read_key(stick.commands.use_new_key().recovery_key)
    assert (stick.back_up().copied, stick.numbers(), stick.warnings()) == (1, [3, 2, 1], ["key"])
    stick.commands.prove(stick.key)
    stick.back_up()

    assert (stick.numbers(), len(stick.media()), sound in stick.readable()) == ([4, 3], 1, True)


def test_a_damaged_list_stops_no_backup_and_is_told_of(stick):
    stick.back_up()
    (stick.home / "custode-erasures.json").write_text("{")

    assert "list of withdrawals" in stick.back_up().warning.en
    assert stick.numbers() == [2, 1]


def test_nobody_is_told_to_delete_a_newer_custodes_list(stick):
    stick.back_up()
    (listed := stick.home / "custode-erasures.json").write_text(newer := '{"format": "custode-erasures/2"}')

    assert "Keep it, and upgrade" in stick.back_up().warning.en
    assert listed.read_text() == newer
    for given in (None, listed):
        with pytest.raises(Malformed, match="Keep it, and upgrade"):
            FromFolder(stick.home, stick.key, None, given, lenient=False)


def test_a_list_whose_acts_lie_under_a_damaged_name_is_not_taken_for_one_with_none(stick):
    stick.back_up()
    listed = stick.home / "custode-erasures.json"
    listed.write_text(listed.read_text().replace('"archives"', '"archivec"'))

    assert "is damaged" in stick.back_up().warning.en
