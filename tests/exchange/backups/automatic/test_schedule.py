import shutil

from api.job_kinds import job_kinds
from archive.closings.folders import folders
from archive.register.entries import Entries
from domain.privacy.levels import OPERATOR
from exchange.backups.automatic import places
from exchange.backups.automatic.commands import active_folders
from exchange.backups.automatic.status import autobackup_status
from exchange.backups.erasure_list import FILE_NAME
from tests.association import ocanto_record
from tests.jobs import run_jobs
from tests.sticks import Stick, erase, tell
from tests.stretches import Tape


def backups_after_the_jobs(stick):
    assert "failed" not in run_jobs(stick.ours.archive, {"backup": job_kinds(stick.ours.custode)["backup"]})
    return max(stick.numbers(), default=0)


def test_the_job_backs_up_daily_after_an_evening_and_after_an_erasure(stick, calendar):
    assert backups_after_the_jobs(stick) == 1
    tell(stick.ours)
    calendar.turn(hours=5)
    assert backups_after_the_jobs(stick) == 1
    calendar.turn(hours=19)
    assert backups_after_the_jobs(stick) == 2
    stick.ours.move(stick.ours.add(ocanto_record()), {"move": "end"})
    assert backups_after_the_jobs(stick) == 3
    erase(stick.ours)
    assert (backups_after_the_jobs(stick), stick.numbers()) == (4, [4])


def test_it_warns_after_a_week_and_catches_up_when_the_stick_is_back_under_another_name(stick, calendar, monkeypatch):
    stick.back_up()
    elsewhere = stick.folder.rename(stick.folder.with_name("drive F"))
    stick.folder.mkdir()
    calendar.turn(days=6)
    assert (backups_after_the_jobs(stick), stick.warnings()) == (0, [])
    calendar.turn(days=2)
    assert (stick.warnings(), list(stick.folder.iterdir())) == (["old"], [])

    monkeypatch.setattr(places, "drives", lambda: [elsewhere])
    stick.home = elsewhere / stick.home.name
    assert (backups_after_the_jobs(stick), stick.warnings()) == (2, [])


def test_one_run_of_the_jobs_cuts_an_erased_stretch_and_takes_the_uncut_file_off_the_stick(stick):
    tape = Tape(stick.ours)
    uncut = stick.ours.archive.media.path(*stick.ours.archive.media.stored()).read_bytes()
    stick.back_up()
    assert uncut in stick.readable()
    tape.cut(1, 3).carry_out()

    run_jobs(stick.ours.archive, job_kinds(stick.ours.custode))

    assert (len(stick.snapshots()), len(stick.media()), uncut in stick.readable()) == (1, 1, False)


def test_two_sticks_take_turns_in_one_socket_and_the_one_that_is_away_is_known_to_hold_the_erased(stick):
    tell(stick.ours)
    stick.back_up()
    drawer = stick.folder.rename(stick.folder.with_name("drawer"))
    other = Stick(stick.ours, stick.folder, stick.key)
    erase(stick.ours)

    assert active_folders(stick.ours.archive) == [other.destination]
    assert (backups_after_the_jobs(other), stick.warnings()) == (1, ["erased"])
    stick.folder.rename(drawer.with_name("pocket"))
    drawer.rename(stick.folder)
    assert (backups_after_the_jobs(stick), stick.numbers(), stick.warnings()) == (2, [2], [])


def test_a_list_catches_up_within_the_day_if_it_was_deleted_or_its_stick_has_another_name(stick, monkeypatch):
    def withdraw_and_run():
        Entries(stick.ours.archive, OPERATOR).withdraw(stick.ours.enter("Il pane"))
        return backups_after_the_jobs(stick), [each.behind for each in folders(stick.ours.archive)]

    stick.back_up()
    (stick.home / FILE_NAME).unlink()
    assert withdraw_and_run() == (2, [False])

    elsewhere = stick.folder.rename(stick.folder.with_name("drive F"))
    monkeypatch.setattr(places, "drives", lambda: [elsewhere])
    stick.home = elsewhere / stick.home.name
    assert withdraw_and_run() == (3, [False])


def test_what_a_file_manager_leaves_is_not_counted_as_a_snapshot(stick):
    made = stick.back_up().snapshot.folder
    for litter in (".DS_Store", f"._{made.name}", "desktop.ini"):
        made.with_name(litter).touch()

    assert autobackup_status(stick.ours.archive, OPERATOR, []).folders[0].snapshots == 1


def test_no_backup_is_called_good_that_is_gone_or_that_the_key_does_not_open(stick):
    def standing():
        return bool(autobackup_status(stick.ours.archive, OPERATOR, []).good_at), stick.warnings()

    shutil.rmtree(stick.back_up().snapshot.folder)
    assert standing() == (False, ["lost"])
    assert (backups_after_the_jobs(stick), standing()) == (1, (True, []))
    stick.commands.use_new_key()
    assert standing() == (False, ["key", "old-key"])
