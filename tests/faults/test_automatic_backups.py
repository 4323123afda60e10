"""A kill, a stick pulled out and a full disk, at each step of an automatic backup and of its restore."""

import os
import re
import shutil
import signal
import sys
from functools import partial
from itertools import count

import pytest

from api.wiring import Custode
from archive.integrity.verify import verify
from archive.startup import clear_leftovers
from domain.errors import DiskFull, Unavailable
from exchange.backups.automatic.reading import Shelf
from tests.association import Association
from tests.faults.disks import Disk, with_disks
from tests.processes import Process
from tests.sticks import NAME, WORD, Stick, erase, tell

CHANGES = ("open", "os.mkdir", "os.rename", "os.remove", "os.rmdir")


def at_step(number, folders, fault):
    """A step is the opening, making, renaming or removing of anything in these folders; and each sync to a disk.

    With a text before its `number`, only the steps that it describes are counted.
    """
    steps, fsync = count(1), os.fsync
    only, number = number if isinstance(number, tuple) else ("", number)

    def step(what=""):
        if re.search(only, what) and next(steps) == number:
            print("FAULT", flush=True)
            fault()

    def watch(event, given):
        if event in CHANGES and str(given[0]).startswith(folders):
            step(f"{event} {given[0]}")

    os.fsync = lambda handle: (step(), fsync(handle))[1]
    sys.addaudithook(watch)


def die(folder):
    os.kill(os.getpid(), signal.SIGKILL)


def pull(folder):
    """The bare mount point stays."""
    folder.rename(folder.with_name("pulled"))
    folder.mkdir()


def put_back(folder):
    if folder.with_name("pulled").exists():
        folder.rmdir()
        folder.with_name("pulled").rename(folder)


def faulty(settings, stick, number, fault, *arguments):
    """Whether the command came as far as that step."""
    folders = (str(stick.folder), str(settings.data / "media"))
    prepare = partial(at_step, number, folders, partial(fault, stick.folder))
    with Process(settings, stick.folder.parent, *arguments, prepare=prepare) as process:
        status = process.wait()
    assert "Traceback" not in process.log, process.log
    assert status in ((0, 1) if fault is pull else (0, -signal.SIGKILL)), process.log
    put_back(stick.folder)
    return "FAULT" in process.printed


def with_an_erasure_and_new_media(ours, folder):
    """The next backup has every step to take."""
    stick = Stick(ours, folder)
    tell(ours)
    tell(ours, "rimane", "Bruno", 500)
    stick.back_up()
    erase(ours)
    tell(ours, "nuova", "Carla", 600)
    return stick


def is_restorable(stick):
    """The newest snapshot, which must be whole."""
    return stick.restore(None).faults == []


@pytest.mark.parametrize("fault", [die, pull])
def test_a_backup_that_is_cut_off_leaves_a_good_snapshot_and_the_next_finishes_it(ours, tmp_path, fault, long, report):
    stick = with_an_erasure_and_new_media(ours, tmp_path / "stick")
    shutil.copytree(stick.folder, before := tmp_path / "before")
    left = []
    for number in (
        count(1)
        if long
        else [("rename .*part-" if fault is die else "mkdir .*custode-backup-.*work", 1), ("remove .*record.json", 1)]
    ):
        shutil.rmtree(stick.folder)
        shutil.copytree(before, stick.folder)
        # Its notes of work that was left on the last stick would each be one more step.
        shutil.rmtree(ours.archive.media.work.folder)
        if not faulty(ours.custode.settings, stick, number, fault, "autobackup", "now"):
            break
        left.append(tuple(stick.numbers()))
        assert is_restorable(stick), number
        stick.back_up()
        assert [each.encode() in stick.readable() for each in (WORD, NAME, "nuova")] == [False, False, True], number
    assert set(left) >= {(1,), (2, 1)}
    report(f"{fault.__name__}: {len(left)} steps of a backup")


@pytest.mark.parametrize("fault", [die, pull])
def test_a_restore_that_is_cut_off_harms_no_snapshot_and_can_be_made_again(
    ours, new_settings, tmp_path, fault, long, report
):
    stick = with_an_erasure_and_new_media(ours, tmp_path / "stick")
    events = stick.back_up().snapshot.seal.size
    (key := tmp_path / "key.txt").write_text(stick.key.secret)
    left = []
    for number in count(1) if long else [("open .*of01", 2)]:
        if not faulty(settings := new_settings(), stick, number, fault, "restore", stick.folder, "--key-file", key):
            break
        with Custode(settings) as custode:
            left.append(custode.archive.log.size())
            if not left[-1]:
                assert custode.archive.media.stored() == set(), number
                stick.restore(Association(custode))
            assert (custode.archive.log.size(), verify(custode.archive).faults) == (events, []), number
    assert set(left) == ({0, events} if long else {0})
    report(f"{fault.__name__}: {len(left)} steps of a restore")


def fill_the_stick(settings, folder, stride):
    disk, refused = Disk(folder, 1), 0
    with Custode(settings) as custode:
        stick = with_an_erasure_and_new_media(Association(custode), folder)
        for room in count(0, stride):
            with disk.full(room):
                try:
                    stick.back_up()
                    return refused, stick.numbers(), WORD.encode() in stick.readable()
                except DiskFull:
                    refused += 1
                assert stick.warnings()[0] == "full"
                assert Shelf(folder, stick.key).chosen().number == 1
                assert is_restorable(stick)
    return None


def test_a_full_stick_keeps_its_snapshot_and_says_so(settings, tmp_path, long, report):
    stride = 4096 if long else 16384
    refused, numbers, leaks = with_disks(fill_the_stick, settings, tmp_path / "stick", stride)

    assert (refused > 1, numbers, leaks) == (True, [2], False)
    report(f"refused with {refused} amounts of room")


def restore_onto_a_full_disk(lost, settings, folder, stride):
    with Custode(lost) as custode:
        stick = with_an_erasure_and_new_media(Association(custode), folder)
        events = stick.back_up().snapshot.seal.size
    disk, refusals = Disk(settings.data, 8), []
    with Custode(settings) as custode:
        for room in count(0, stride):
            with disk.full(room):
                try:
                    stick.restore(Association(custode))
                except Unavailable as refusal:
                    refusals.append(str(refusal))
            if custode.archive.log.size():
                break
            clear_leftovers(custode.archive)
            assert custode.archive.media.stored() == set(), room
        assert (custode.archive.log.size(), verify(custode.archive).faults) == (events, [])
    return refusals, is_restorable(stick)


def test_a_restore_onto_a_full_disk_says_so_stores_nothing_and_can_be_made_again(new_settings, tmp_path, long, report):
    refusals, restorable = with_disks(
        restore_onto_a_full_disk, new_settings(), new_settings(), tmp_path / "stick", 4096 if long else 32768
    )

    assert (bool(refusals), [each for each in refusals if "full" not in each], restorable) == (True, [], True)
    report(f"refused with {len(refusals)} amounts of room")
