"""When the archive was last verified and backed up. These are no events: noting them must not change a seal."""

from contextlib import suppress
from datetime import timedelta
from typing import Literal

from pydantic import Field

from archive.archive import Archive
from archive.clock import SLACK, ClockDoubt
from archive.integrity.verify import Verdict
from domain.errors import Unavailable
from domain.play.views import View
from domain.privacy.levels import Viewer

OLD_AFTER = timedelta(days=30)


class Done(View):
    at: str
    faults: int


class Upkeep(View):
    events: int
    verified: Done | None
    backed_up: Done | None
    clock: ClockDoubt | None = Field(None, exclude_if=lambda doubt: doubt is None)
    """Only while the server's clock may be wrong."""


def note(archive: Archive, what: Literal["verified", "backed_up"], faults: int) -> None:
    # A full or read-only disk is when a check or a backup matters most, so it must not fail for want of this note.
    with suppress(Unavailable), archive.database.writing() as session:
        session.run(
            "INSERT INTO upkeep VALUES (?, ?, ?) "
            "ON CONFLICT (what) DO UPDATE SET at = excluded.at, faults = excluded.faults",
            (what, archive.timestamp(), faults),
        )


def note_verdict(archive: Archive, verdict: Verdict) -> None:
    """A seal that does not fit a sound archive may be miscopied, so it says nothing either way."""
    if not verdict.only_the_seal:
        note(archive, "verified", len(verdict.faults))


def upkeep(archive: Archive, viewer: Viewer) -> Upkeep:
    viewer.require_to_see("archivist")
    done = {what: Done(at=at, faults=faults) for what, at, faults in archive.database.query("SELECT * FROM upkeep")}
    return Upkeep(
        events=archive.log.size(),
        verified=done.get("verified"),
        backed_up=done.get("backed_up"),
        clock=archive.clock_watch.check(),
    )


def worry(archive: Archive, done: Done | None) -> Literal["never", "faulty", "future", "old"] | None:
    """Why a verification or a backup should be made now."""
    if done is None:
        return "never"
    if done.faults:
        return "faulty"
    return (
        "future" if done.at > archive.timestamp(SLACK) else "old" if done.at < archive.timestamp(-OLD_AFTER) else None
    )
