"""Real commands get real signals in the middle of their work. What they wrote must not outlive them for long."""

import os
import signal
from functools import partial
from pkgutil import resolve_name

import pytest

from archive.integrity.verify import verify
from archive.startup import clear_leftovers
from tests.association import ocanto_record, tells
from tests.curator import sound
from tests.media import make_media
from tests.processes import Process, until

MIDWAY = {
    "backup": ("exchange.backups.zip_backup", "_checksum"),
    "bag": ("exchange.bags.writer", "bag_info"),
    "xlsx": ("exchange.research.workbook", "last_rows"),
    "restore": ("archive.integrity.restore", "_erase_again"),
    "recording": ("archive.storage.media_files", "probe"),
}


def signal_at(place, number):
    owner, name = resolve_name(place[0]), place[1]
    original = getattr(owner, name)

    def signalled(*arguments):
        print("midway", flush=True)
        os.kill(os.getpid(), number)
        return original(*arguments)

    setattr(owner, name, signalled)


def files(folder):
    return {each for each in folder.rglob("*") if each.is_file()}


class Desk:
    def __init__(self, ours, tmp_path):
        self.ours, self.logs, self.stick, self.temporary = ours, tmp_path, tmp_path / "stick", tmp_path / "tmp"
        self.stick.mkdir()
        self.temporary.mkdir()
        self.game = ours.add(ocanto_record(*tells("lievito")))
        ours.attach(sound(), game=self.game, speakers=[ours.person("Anna")])
        (tmp_path / "tape.wav").write_bytes(make_media("wav", seconds=1))
        self.kept = files(ours.archive.media.folder)

    def run(self, work, number=None, settings=None):
        arguments = {
            "backup": ["backup", "--out", self.stick / "backup.zip"],
            "bag": ["export", "bag", "--as", "members", "--out", self.stick / "bag"],
            "xlsx": ["export", "xlsx", "--as", "members", "--out", self.stick / "tables.xlsx"],
            "restore": ["restore", self.stick / "backup.zip"],
            "recording": ["recording", "add", self.logs / "tape.wav", "--game", self.game],
        }[work]
        prepare = number and partial(signal_at, MIDWAY[work], number)
        settings = settings or self.ours.custode.settings
        return Process(settings, self.logs, *arguments, prepare=prepare, TMPDIR=str(self.temporary))

    def left(self):
        outside = {*self.stick.iterdir(), *self.temporary.iterdir()} - {self.stick / "custode-erasures.json"}
        return outside | files(self.ours.archive.media.folder) - self.kept


@pytest.fixture
def desk(ours, tmp_path):
    return Desk(ours, tmp_path)


WORK = ["backup", "bag", "xlsx", "recording"]


@pytest.mark.parametrize("work", WORK)
def test_a_command_that_is_told_to_stop_clears_up_at_once(desk, work):
    assert desk.run(work, signal.SIGTERM).wait() == -signal.SIGTERM
    assert desk.left() == set()


@pytest.mark.parametrize("work", WORK)
def test_what_a_killed_command_left_goes_at_a_start_and_at_an_erasure(desk, open_archive, settings, work):
    for sweep in (partial(open_archive, settings), desk.ours.erasure(desk.ours.person("Bruno")).carry_out):
        assert desk.run(work, signal.SIGKILL).wait() == -signal.SIGKILL
        assert desk.left()
        sweep()
        assert desk.left() == set()


@pytest.mark.parametrize("work", WORK)
def test_a_worker_that_stands_still_keeps_its_files_however_old_they_look(desk, open_archive, settings, work):
    with desk.run(work, signal.SIGSTOP) as worker:
        until(lambda: "midway" in worker.printed)
        at_work = desk.left()
        for each in at_work:
            os.utime(each, (0, 0))
        open_archive(settings)
        assert desk.left() == at_work != set()
        assert until(lambda: worker.signal(signal.SIGCONT) or worker.wait(0.05) is not None)
        assert worker.wait() == 0, worker.log


def test_an_erasure_takes_the_rows_of_a_killed_import_and_leaves_those_of_a_live_one(ours, settings, tmp_path):
    def begin(word, number):
        (sheet := tmp_path / f"{word}.csv").write_text(f"titolo;custode\n{word};Rosa\n")
        prepare = partial(signal_at, ("archive.people.name_resolver:Cast", "add_to"), number)
        return Process(settings, tmp_path, "import", sheet, prepare=prepare)

    ours.enter("Il forno", keepers=["Rosa"])
    with begin("viva", signal.SIGSTOP) as live:
        until(lambda: "midway" in live.printed)
        assert begin("lievito", signal.SIGKILL).wait() == -signal.SIGKILL
        assert len(ours.sql("SELECT * FROM imports_open")) == 2

        ours.erasure(ours.person("Rosa")).carry_out()

        assert ours.sql("SELECT value FROM vault WHERE kind = 'words'") == [(b"viva",)]


def test_a_killed_backup_is_found_again_when_its_stick_is_back(desk, open_archive, settings, tmp_path):
    desk.run("backup", signal.SIGKILL).wait()
    desk.stick.rename(tmp_path / "pocket")
    desk.stick.mkdir()
    open_archive(settings)
    assert desk.ours.erasure(desk.ours.person("Bruno")).carry_out().out_of_reach == [str(desk.stick)]

    desk.stick.rmdir()
    (tmp_path / "pocket").rename(desk.stick)
    open_archive(settings)

    assert desk.left() == set()


def test_a_killed_backup_is_cleared_by_the_next_one_wherever_its_stick_turns_up(desk, tmp_path):
    desk.run("backup", signal.SIGKILL).wait()
    desk.stick = desk.stick.rename(tmp_path / "another letter")

    assert desk.run("backup").wait() == 0
    assert desk.left() == {desk.stick / "backup.zip"}


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_restore_leaves_no_media(desk, new_settings, open_archive, number):
    desk.run("backup").wait()
    new = new_settings()
    assert desk.run("restore", number, new).wait() == -number
    if number == signal.SIGKILL:
        assert any((new.data / "media").glob("??/*"))
        open_archive(new)
    assert files(new.data / "media") == set()


def test_a_live_restore_keeps_its_media(desk, new_settings, open_archive):
    desk.run("backup").wait()
    running = open_archive(new := new_settings())
    with desk.run("restore", signal.SIGSTOP, new) as restoring:
        until(lambda: "midway" in restoring.printed)
        clear_leftovers(running.archive)
        until(lambda: restoring.signal(signal.SIGCONT) or restoring.wait(0.05) is not None)
        assert restoring.wait() == 0, restoring.log
    assert verify(running.archive).faults == []


def test_the_database_of_a_killed_restore_never_clears_the_media_of_a_later_one(desk, new_settings, open_archive):
    desk.run("backup").wait()
    first = new_settings()
    second = new_settings().model_copy(update={"media": first.data / "media"})
    desk.run("restore", signal.SIGKILL, first).wait()
    assert desk.run("restore", None, second).wait() == 0

    open_archive(first)

    assert verify(open_archive(second).archive).faults == []
