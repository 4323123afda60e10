import os
import shutil
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from unittest.mock import patch
from zipfile import ZipFile

import pytest

from api.settings import Settings
from archive.jobs import planner
from archive.jobs.kinds import KINDS, ArchiveJobKind, JobKind
from archive.jobs.ledger import ATTEMPTS, Ledger, job
from archive.jobs.worker import Worker, in_the_background
from archive.storage.child_process import Killed, run_apart
from archive.storage.envelope import Recorded
from domain.errors import DiskFull
from domain.privacy.levels import OPERATOR
from domain.text.messages import _
from projections.views.jobs import cancel_job
from projections.views.media_files import ask_for, file_for
from tests.archive.jobs.sleeper import note_and_sleep
from tests.archives import unguard
from tests.command import Command
from tests.jobs import run_jobs
from tests.media import make_media
from tests.postgres import on_sqlite
from tests.processes import Process, Server, until

RELEASED = Path(__file__).parents[2] / "formats" / "1"


def photograph(ours, pitch=440):
    return ours.attach(make_media("png", pitch=pitch), entry=ours.enter("Forno"), speakers=["Rosa"])


class Chores:
    """In place of copies: jobs that take whatever a test says, and note their order."""

    def __init__(self, **seconds):
        self.seconds, self.begun, self.done, self.asked = seconds, [], [], []
        self.meanwhile = lambda variant, progress: None

    def due(self, archive, recording):
        self.asked.append(recording.id)
        return {name: seconds for name, seconds in self.seconds.items() if name not in self.done}

    def run(self, archive, recording, variant, progress):
        self.begun.append(variant)
        self.meanwhile(variant, progress)
        self.done.append(variant)


@pytest.fixture
def chores(monkeypatch, ours):
    chores = Chores()
    chores.recording = photograph(ours)
    monkeypatch.setitem(KINDS, "copy", JobKind(_("Unnamed"), chores.due, chores.run))
    return chores


@pytest.fixture
def ledger(ours):
    return Ledger(ours.archive.database)


def test_the_awaited_go_first_and_nothing_short_or_awaited_waits_for_a_long_job(ours, chores, ledger):
    chores.seconds, over = {"film": 9000, "later": 9001, "slow": 20, "quick": 1, "wanted": 25}, Event()
    chores.meanwhile = lambda variant, progress: variant == "film" and over.wait(60)
    ledger.ask_for(job("copy", chores.recording, "wanted", 25))

    with in_the_background(ours.archive, KINDS):
        until(lambda: len(chores.done) == 3)
        ledger.ask_for(job("copy", chores.recording, "later", 9001))
        until(lambda: len(chores.done) == 4)
        over.set()
        until(lambda: not ledger.counts())

    assert chores.done == ["wanted", "quick", "slow", "later", "film"]


@on_sqlite
def test_the_log_is_searched_for_recordings_in_steps_and_no_other_event_is_read(ours, chores, monkeypatch):
    ours.import_sheet("titolo\n" + "".join(f"Voce {number}\n" for number in range(100)))
    later = [photograph(ours, pitch) for pitch in (300, 310, 320)]
    monkeypatch.setattr(planner, "SPAN", 30)
    monkeypatch.setattr(planner, "AT_A_TIME", 2)

    with patch.object(Recorded, "__init__", autospec=True, side_effect=Recorded.__init__) as read:
        assert not planner.Planner(ours.archive, KINDS, from_the_start=True).read_on(20)

    assert (set(chores.asked), read.call_count < 50) == ({chores.recording, *later}, True)


def test_a_damaged_recording_keeps_no_other_from_its_jobs(ours, chores, caplog):
    chores.seconds, damaged = {"quick": 1}, photograph(ours, pitch=220)
    unguard(ours)
    ours.sql("UPDATE stored_events SET state = substr(state, 2) WHERE originator_id = ?", f"recording-{damaged}")

    assert run_jobs(ours.archive) == {"done": 1}
    assert f"Recording {damaged} cannot be read" in caplog.text


def test_a_kind_with_its_own_lane_runs_one_at_a_time_and_holds_up_nothing(ours, chores, ledger):
    slow, backups = Chores(one=1, two=9000), []
    slow.meanwhile, chores.seconds = lambda variant, progress: until(lambda: progress(0)), {"film": 9000, "quick": 1}
    cancel = lambda archive, viewer, recording, variant: slow.done.append(variant)  # noqa: E731
    back_up = lambda archive, variant, progress: backups.append(variant)  # noqa: E731
    kinds = KINDS | {
        "slow": JobKind(_("Unnamed"), slow.due, slow.run, own_lane=True, cancel=cancel),
        "backup": ArchiveJobKind(_("Unnamed"), lambda archive: {} if backups else {"1": 60}, back_up),
    }

    with in_the_background(ours.archive, kinds):
        until(lambda: len(chores.done) == 2 and backups and slow.begun)
        assert slow.begun == ["one"]
        cancel_job(ours.archive, kinds, OPERATOR, job("slow", chores.recording, "one", 1).id)
        until(lambda: slow.begun == ["one", "two"])


@on_sqlite
def test_what_is_always_due_or_cannot_be_told_does_not_keep_a_run_from_ending(ours, monkeypatch):
    monkeypatch.setattr("archive.jobs.worker.REVIEW_SECONDS", 0)
    kinds = {
        "broken": ArchiveJobKind(_("Unnamed"), lambda archive: 1 / 0, print),
        "backup": ArchiveJobKind(_("Unnamed"), lambda archive: {"1": 1}, lambda *given: None),
    }

    assert run_jobs(ours.archive, kinds) == {"done": 1}


def test_two_workers_do_each_job_once(ours, open_archive, settings, chores):
    chores.seconds, both = {str(number): 1 for number in range(12)}, [ours.archive, open_archive(settings).archive]
    chores.meanwhile = lambda variant, progress: until(lambda: len(chores.begun) > 1)

    with ThreadPoolExecutor() as threads:
        first, second = threads.map(lambda archive: Worker(archive, KINDS).do_all(), both)

    assert (Counter(chores.begun), first + second) == (Counter(chores.seconds.keys()), {"done": 12})
    assert min(first["done"], second["done"]) > 0


def test_a_stopped_worker_loses_nothing_even_with_its_queue_and_the_next_reads_only_the_news(ours, chores, ledger):
    def for_ever(variant, progress):
        until(lambda: progress(0.5))

    chores.seconds, chores.meanwhile = {"first": 1, "second": 2}, for_ever
    ours.archive.media.copies.mkdir()
    with in_the_background(ours.archive, KINDS):
        until(lambda: any(each.percent == 50 for each in ledger.listed(["running"])))
    assert ([each.attempts for each in ledger.of(chores.recording)], ledger.workers()) == ([0, 0], 0)
    if ours.archive.database.name == "sqlite":
        Path(f"{ours.archive.database.path}.queue").write_bytes(b"damaged" * 1000)
    else:
        ours.sql("DROP TABLE huey_task")
    chores.meanwhile, chores.asked = Chores().meanwhile, []

    with in_the_background(ours.archive, KINDS):
        until(lambda: not ledger.counts())

    assert (chores.done, chores.asked) == (["first", "second"], [])


@on_sqlite
def test_an_erasure_stops_a_running_job_and_forgets_a_failed_one(ours, ledger, monkeypatch):
    def run(archive, recording, variant, progress):
        if recording == failing:
            raise ValueError("Rosa")
        until(lambda: progress(0))

    failing, _running = photograph(ours), photograph(ours, 500)
    monkeypatch.setitem(KINDS, "copy", KINDS["copy"]._replace(run=run))
    ask_for(ours.archive, file_for(ours.archive, OPERATOR, failing, "copy"))

    with in_the_background(ours.archive, KINDS):
        until(lambda: ledger.counts() == {"failed": 1, "running": 1})
        assert "Rosa" not in str(ours.sql("SELECT * FROM jobs"))
        for person in ours.people()["Rosa"]:
            ours.erasure(person).carry_out()

        until(lambda: not ledger.counts() and not any(ours.archive.media.work.folder.iterdir()))


@on_sqlite
@pytest.mark.parametrize(
    ("refusal", "runs"), [(Killed("Killed."), 1), (DiskFull(f"No room for {'ab' * 32}."), ATTEMPTS)]
)
def test_what_may_pass_is_tried_again_but_not_for_ever(ours, chores, ledger, refusal, runs):
    def refuse(variant, progress):
        raise refusal

    chores.seconds, chores.meanwhile = {"one": 1}, refuse

    assert [run_jobs(ours.archive) for _run in range(runs + 1)] == [{"failed": 1}] * runs + [{}]
    assert len(chores.begun) == ATTEMPTS
    assert "abab" not in ledger.listed(["failed"])[0].cause


@on_sqlite
def test_a_recording_with_a_damaged_value_holds_up_neither_the_others_nor_an_erasure(ours, caplog):
    damaged = photograph(ours)
    ours.sql("UPDATE vault SET value = ? WHERE kind = 'file'", b"no hash")
    photograph(ours, 500)

    assert (run_jobs(ours.archive), damaged in caplog.text) == ({"done": 1}, True)
    assert ours.erasure(ours.enter("Altro"), person=False).carry_out().scrubbed


@on_sqlite
def test_where_locks_tell_nothing_a_silent_job_is_taken_over(ours, chores, ledger, monkeypatch):
    chores.seconds = {"one": 1}
    monkeypatch.setattr("archive.jobs.attempts.SILENT_LOOKS", 1)

    with ours.archive.media.work_folder(run := ours.archive.new_id()):
        ledger.claim(ledger.ask_for(job("copy", chores.recording, "one", 1)).id, run)

        assert run_jobs(ours.archive) == {"done": 1}


def with_endless_copies():
    def run(archive, recording, variant, progress):
        run_apart(note_and_sleep, archive.media.folder.parent / "child", seconds=600, progress=progress)

    KINDS["copy"] = KINDS["copy"]._replace(run=run)


def is_alive(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def test_a_job_survives_a_kill_of_its_child_and_of_its_worker(ours, settings, tmp_path):
    photograph(ours)
    note = settings.data / "child"

    with Process(settings, tmp_path, "jobs", "work", prepare=with_endless_copies) as worker:
        until(note.exists)
        first = int(note.read_text())
        os.kill(first, signal.SIGKILL)
        second = until(lambda: (found := int(note.read_text())) != first and found)
        assert is_alive(second)
        worker.kill()

    until(lambda: not is_alive(second))
    assert run_jobs(ours.archive) == {"done": 1}
    assert list(ours.archive.media.work.folder.iterdir()) == []


@on_sqlite
def test_the_server_does_jobs_by_itself_and_stops_them_with_it(ours, settings, tmp_path, ledger):
    note = settings.data / "child"

    with Server(settings, tmp_path, prepare=with_endless_copies) as server:
        assert server.client().get("/healthz").status_code == 200
        photograph(ours)
        until(note.exists)

        assert server.stop() == 0

    assert (is_alive(int(note.read_text())), ledger.counts()) == (False, {"due": 1})


def test_a_releases_files_get_their_copies_after_the_upgrade(tmp_path):
    shutil.copytree(RELEASED / "data", tmp_path / "data")
    custode, media = Command(Settings(data=tmp_path / "data")), tmp_path / "data" / "media"

    done = custode.json("jobs", "run")

    originals = {each.name[:32] for each in media.glob("??/*")}
    assert {each.parent.parent.name for each in media.glob("copies/*/*/copy.*")} == originals != set()
    assert (done["done"] >= len(originals), done["failed"]) == (True, 0)
    assert custode.json("jobs", "run") == {"done": 0, "failed": 0}


def test_a_backup_holds_no_copy_and_a_restored_archive_makes_its_own(
    ours, new_settings, open_archive, settings, tmp_path
):
    photograph(ours)
    run_jobs(ours.archive)
    restored = open_archive(elsewhere := new_settings())
    assert run_jobs(restored.archive) == {}

    Command(settings).run("backup", "--out", tmp_path / "backup.zip")
    Command(elsewhere).run("restore", tmp_path / "backup.zip")

    with ZipFile(tmp_path / "backup.zip") as backup:
        assert [name for name in backup.namelist() if "cop" in name or "job" in name or "huey" in name] == []
    assert run_jobs(restored.archive) == {"done": 1}
    assert Command(elsewhere).json("verify")["faults"] == []
