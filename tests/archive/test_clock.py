"""A clock that disagrees with the log, the process or the database: who is warned, and whether embargoes end."""

from datetime import timedelta

import pytest

from archive.accounts.credentials import Credentials
from archive.accounts.tokens_and_links import Keys
from archive.clock import SystemClock, local_time
from archive.clock_checks import check_clock, confirm_date
from archive.integrity.last_runs import note, upkeep, worry
from domain.privacy.levels import OPERATOR, PUBLIC
from tests.postgres import on_sqlite

DAY, YEAR = timedelta(days=1), timedelta(days=365)


class Machine(SystemClock):
    """Time can pass on it, and its clock can be wrong."""

    passed = wrong_by = timedelta()

    def __call__(self):
        return super().__call__() + self.passed + self.wrong_by

    def running(self):
        return super().running() + self.passed


@pytest.fixture
def machine():
    return Machine()


@pytest.fixture
def start(open_archive, settings, machine):
    """Starts a process on an archive with one entry, whose embargo ends in a hundred days."""
    ours = open_archive(settings)
    ours.enter("Il segreto", level="public", keepers=["Rosa"])
    ours.consent("Rosa", "public", embargo=str(local_time().date() + 100 * DAY))
    return lambda: open_archive(settings, clock=machine)


def seen(ours):
    """The kind of doubt, and whether the embargo has ended."""
    doubt = check_clock(ours.archive)
    return doubt and doubt.kind, bool(ours.search("segreto", viewer=PUBLIC))


def confirm(ours):
    confirm_date(ours.archive, OPERATOR, ours.archive.clock().date())


@on_sqlite
def test_time_that_passes_under_a_running_server_ends_an_embargo_with_no_warning(start, machine):
    server = start()
    for _ in range(4):
        machine.passed += 100 * DAY
        assert seen(server) == (None, True)


@on_sqlite
def test_a_year_of_idleness_ends_an_embargo_and_warns_for_a_week_of_use(start, machine):
    machine.passed = YEAR
    start().enter("Altro")
    assert seen(start()) == ("leap", True)
    machine.passed += 8 * DAY
    assert seen(start()) == (None, True)


@on_sqlite
def test_after_a_leap_of_decades_embargoes_wait_through_writes_and_restarts_until_it_is_confirmed(start, machine):
    machine.wrong_by = 20 * YEAR
    (server := start()).enter("Altro")
    assert seen(server) == seen(start()) == ("leap", False)

    confirm(start())
    assert seen(server) == seen(start()) == (None, True)


@on_sqlite
def test_an_embargo_that_waits_still_ends_by_itself(start, machine):
    machine.wrong_by = 20 * YEAR
    start()
    machine.passed = 101 * DAY

    assert seen(start()) == ("leap", True)


@on_sqlite
@pytest.mark.parametrize("confirmed", [False, True])
def test_a_clock_set_forward_under_running_servers_opens_nothing(start, machine, confirmed):
    one, another = start(), start()
    machine.wrong_by = 200 * DAY
    assert not one.search("segreto", viewer=PUBLIC)
    one.enter("Altro") if confirmed else None
    assert seen(one) == seen(start()) == ("leap", False)

    if confirmed:
        confirm(one)
    else:
        machine.wrong_by = timedelta()
    assert seen(another) == seen(one) == seen(start()) == (None, confirmed)


@on_sqlite
def test_a_clock_behind_is_doubted_through_writes_and_its_correction_is_no_leap(start, machine):
    invitation = Keys(start().archive, OPERATOR).invitation("member")
    machine.wrong_by = -25 * YEAR
    (server := start()).enter("Altro")
    assert seen(server) == seen(start()) == ("behind", False)

    machine.wrong_by, machine.passed = timedelta(), 2 * DAY
    assert seen(server) == seen(start()) == (None, False)
    assert Credentials(server.archive).find(invitation.token, "invitation")


@on_sqlite
def test_what_a_clock_ahead_left_is_doubted_until_the_date_is_confirmed(start, machine):
    machine.wrong_by = YEAR
    (ours := start()).enter("Altro")
    invitation = Keys(ours.archive, OPERATOR).invitation("member")
    note(ours.archive, "backed_up", 0)
    machine.wrong_by = timedelta()
    assert seen(ours) == seen(start()) == ("behind", False)
    assert worry(ours.archive, upkeep(ours.archive, OPERATOR).backed_up) == "future"

    confirm(start())
    assert seen(ours) == seen(start()) == (None, False)
    machine.passed = YEAR + DAY
    assert Credentials(ours.archive).find(invitation.token, "invitation") is None


@pytest.mark.parametrize("new_settings", ["postgresql"], indirect=True)
def test_a_clock_ahead_of_postgresqls_opens_nothing_until_it_is_confirmed(start, machine):
    assert seen(start()) == (None, False)
    machine.wrong_by = 200 * DAY
    assert seen(server := start()) == ("database", False)

    confirm(start())
    assert seen(server) == seen(start()) == (None, True)


@on_sqlite
def test_an_import_abandoned_in_the_future_is_cleared_ten_minutes_after_the_clock_is_right(start, machine, monkeypatch):
    def crash(rows):
        raise KeyboardInterrupt

    machine.wrong_by = YEAR
    monkeypatch.setattr("archive.register.sheet_imports.discard", lambda *given: None)
    with pytest.raises(KeyboardInterrupt):
        start().import_sheet("titolo\nIl forno\n", progress=crash)
    monkeypatch.undo()
    machine.wrong_by = timedelta()
    assert start().sql("SELECT id FROM imports_open")
    machine.passed = timedelta(minutes=11)
    assert not start().sql("SELECT id FROM imports_open")
