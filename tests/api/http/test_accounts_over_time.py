"""What a wrong clock, or a spell of being disabled, may do to sessions, tokens and links."""

from datetime import timedelta

import pytest

from archive.accounts import passwords
from archive.accounts.credentials import LIFETIMES, Credentials
from archive.accounts.passwords import Door
from archive.accounts.roles import change_account
from archive.accounts.tokens_and_links import Keys
from domain.errors import TooOften, Unauthenticated
from domain.privacy.levels import OPERATOR
from tests.association import ocanto_record

PASSWORD, YEAR = "il pane di segale", timedelta(days=365)


@pytest.fixture
def set_clock(ours):
    """To so long after the start of the test."""
    start = ours.archive.clock()
    return lambda later=timedelta(): setattr(ours.archive, "clock", lambda: start + later)


@pytest.fixture
def door(ours):
    """With an admin, Lia."""
    (door := Door(ours.archive)).use_link(Keys(ours.archive, OPERATOR).setup().token, "Lia", PASSWORD)
    return door


def one_of_each(ours, door):
    session = door.sign_in("Lia", PASSWORD, "")
    keys = Keys(ours.archive, lia := Credentials(ours.archive).viewer(session.token, "session"))
    return {
        "session": session,
        "backup": door.backup_pass(lia, PASSWORD, ""),
        "token": keys.token(),
        "invitation": keys.invitation("admin"),
        "reset": keys.reset("Lia"),
        "seat": keys.seat(ours.add(ocanto_record()), "Anna"),
    }


def holding(ours, issued):
    return {purpose for purpose, each in issued.items() if Credentials(ours.archive).find(each.token, purpose)}


def test_attempts_dated_in_the_future_shut_nobody_out(door, set_clock):
    set_clock(YEAR)
    for refusal in [Unauthenticated] * 5 + [TooOften]:
        with pytest.raises(refusal):
            door.sign_in("Lia", "", "")
    set_clock()

    assert door.sign_in("Lia", PASSWORD, "").token


def test_what_was_issued_in_the_future_holds_neither_now_nor_when_its_day_comes(ours, door, set_clock):
    set_clock(YEAR)
    issued = one_of_each(ours, door)

    set_clock(max(filter(None, map(LIFETIMES.get, issued))))
    assert holding(ours, issued) == {"token"}
    door.sign_in("Lia", PASSWORD, "")
    set_clock(YEAR)
    assert holding(ours, issued) == {"token"}


@pytest.mark.parametrize("ahead", [timedelta(days=30), 20 * YEAR])
def test_a_sign_in_with_the_clock_ahead_destroys_nothing(ours, door, set_clock, ahead):
    issued = one_of_each(ours, door)
    set_clock(ahead)
    door.sign_in("Lia", PASSWORD, "")
    set_clock()

    assert holding(ours, issued) == set(issued)


@pytest.mark.parametrize("by_the_first_release", [False, True])
def test_enabling_an_account_revives_nothing_that_it_had_or_gave_out(ours, door, by_the_first_release):
    issued = one_of_each(ours, door)
    change_account(ours.archive, OPERATOR, "Lia", disabled=False)
    assert holding(ours, issued) == set(issued)

    if by_the_first_release:
        with ours.archive.database.writing() as session:
            session.run("UPDATE accounts SET disabled = 1")
    else:
        change_account(ours.archive, OPERATOR, "Lia", disabled=True)
    change_account(ours.archive, OPERATOR, "Lia", disabled=False)

    assert holding(ours, issued) == set()
    assert holding(ours, {"session": door.sign_in("Lia", PASSWORD, "")}) == {"session"}


def test_a_sign_in_fails_if_the_account_is_disabled_while_its_password_is_checked(ours, door, monkeypatch):
    matches = passwords._matches

    def overtaken(*given):
        change_account(ours.archive, OPERATOR, "Lia", disabled=True)
        return matches(*given)

    monkeypatch.setattr(passwords, "_matches", overtaken)
    with pytest.raises(Unauthenticated):
        door.sign_in("Lia", PASSWORD, "")
