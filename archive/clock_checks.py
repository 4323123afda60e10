"""Checking the clock, confirming it, and clearing what a clock that was ahead has left dated in the future."""

from contextlib import suppress
from datetime import date

from archive.accounts.credentials import Credentials
from archive.archive import Archive
from archive.clock import SLACK, ClockDoubt
from domain.errors import Unavailable
from domain.privacy.levels import Viewer

_IN_THE_FUTURE = """SELECT 1 FROM credentials WHERE expires_at IS NOT NULL AND issued_at > ?
    UNION SELECT 1 FROM imports_open WHERE touched_at > ?"""


def check_clock(archive: Archive) -> ClockDoubt | None:
    """At every start, and from time to time in a server."""
    doubt, soon = archive.clock_watch.check(), archive.timestamp(SLACK)
    with suppress(Unavailable):
        if archive.database.query(_IN_THE_FUTURE, [soon, soon]):
            with archive.database.writing() as session:
                # An import that is still running dates itself again.
                session.run("UPDATE imports_open SET touched_at = ? WHERE touched_at > ?", [archive.timestamp(), soon])
                # To a clock that is behind, every valid link seems to come from the future.
                if doubt is None or doubt.kind == "leap":
                    Credentials(archive).sweep(session)
    return doubt


def confirm_date(archive: Archive, viewer: Viewer, today: date) -> None:
    """The clock is right, if it says this day: the warning ends, and embargoes go by it again."""
    viewer.require("admin")
    archive.clock_watch.confirm(today)
    check_clock(archive)
