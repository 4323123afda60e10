"""The machine's clock, and the signs that it is wrong.

A clock can be compared with the log, with the time for which this process has run, and with a database server's. None
of them tells a clock that is ahead from an archive that has lain idle, so that raises a doubt only after a long while.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from threading import RLock
from typing import Literal

from archive.storage.log import Log
from archive.time_zone import local, local_minute
from domain.errors import Conflict, Unavailable
from domain.play.views import View
from domain.text.messages import _
from domain.text.wording import Wording

Clock = Callable[[], datetime]

SLACK = timedelta(minutes=2)
"""By this much, the clocks of two servers may differ."""
JUMP = timedelta(days=1)
"""A clock that gains this much on a running process was set forward."""
LONG_IDLE, TOO_LONG_IDLE = timedelta(days=300), timedelta(days=3653)
"""The first is short enough to show a wrong year, and brings a warning. After the second, embargoes wait."""
WARNED_FOR = timedelta(days=7)

_NEVER, _NONE = datetime(1900, 1, 1, tzinfo=UTC), timedelta()


class SystemClock:
    """The only kind of clock that keeps the same time as the process and the database should."""

    def __call__(self) -> datetime:
        return local(datetime.now(UTC))

    def running(self) -> timedelta:
        """Nobody can set this one. It counts a laptop's sleep, as `time.monotonic` does only on Windows."""
        if sys.platform == "win32":
            return timedelta(seconds=time.monotonic())
        return timedelta(seconds=time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)))


local_time = SystemClock()


def timestamp(moment: datetime) -> str:
    """In UTC and of one length, so that timestamps sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class ClockDoubt(View):
    """Why the server's clock may be wrong."""

    kind: Literal["behind", "leap", "database"]
    clock: str
    other: str
    """The time that it disagrees with: the archive's latest, the last before the leap, or the database server's."""
    embargoes_wait: bool
    """Whether embargoes go by the earlier time until an admin confirms the date."""

    def told(self, clock: str, other: str) -> Wording:
        """Given its two times as the reader would write them."""
        if self.kind == "behind":
            return _(
                "This computer’s clock says {clock}, but the archive was already in use on {other}. "
                "The clock is wrong now, or was wrong then.",
                clock=clock,
                other=other,
            )
        if self.kind == "leap":
            return _(
                "This computer’s clock says {clock}, a long leap from {other}, the last date that the archive knew.",
                clock=clock,
                other=other,
            )
        return _(
            "This computer’s clock says {clock}, but the database server’s says {other}.", clock=clock, other=other
        )

    def __str__(self) -> str:
        clock, other = map(local_minute, (self.clock, self.other))
        waiting = " Embargoes go by the earlier date meanwhile." * self.embargoes_wait
        return (
            f"{self.told(clock, other).en}{waiting} Correct the clock, or confirm it with `custode confirm-date TODAY`."
        )


class _Leap(View):
    before: datetime
    after: datetime
    holds: bool
    """Whether embargoes wait."""

    def stands(self, now: datetime) -> bool:
        """Not once the clock is set back; nor, if it is only a warning, once that has been given for long enough."""
        return _nearer(now, self.after, than=self.before) and (self.holds or now < self.after + WARNED_FOR)

    def lead(self, now: datetime) -> timedelta:
        return min(now, self.after) - self.before if self.holds and self.stands(now) else _NONE


class _Notes(View):
    """What all processes must remember, because a write under the wrong clock hides it from the log's end."""

    confirmed_at: datetime = _NEVER
    confirmed_up_to: int = 0
    """The place in the log up to which the dates of events raise no doubt."""
    confirmed_lead: timedelta = _NONE
    """Over the database server's clock."""
    reached: datetime = _NEVER
    """The latest time of the log, where that is not its last event's."""
    leap: _Leap | None = None


def _nearer(moment: datetime, to: datetime, *, than: datetime) -> bool:
    return abs(moment - to) < abs(moment - than)


class ClockWatch:
    """Only `check`, `confirm` and `predates_the_log` ask the database, so a move never does."""

    def __init__(self, log: Log, clock: Clock) -> None:
        self.clock = clock
        self.doubt: ClockDoubt | None = None
        """As of the last check."""
        self._log, self._database = log, log.database
        self._notes = _Notes()
        self._written = self._checked = _NEVER
        self._origin: datetime | None = None
        """What the clock would have said when `running` was zero."""
        self._database_lead = _NONE
        self._checking = RLock()

    def believed(self) -> datetime:
        """The time by which embargoes end: the clock's, less what it seems to be ahead."""
        now = self.clock()
        return now - self._lead(now)

    def stamp(self) -> str:
        """For an event. It says what the clock says, right or wrong."""
        self._written = max(self._written, now := self.clock())
        return timestamp(now)

    def check(self) -> ClockDoubt | None:
        """It never fails: an archive on a damaged or full disk must still open."""
        with self._checking, suppress(Unavailable):
            ((saved,),) = self._database.query("SELECT notes FROM clock_notes")
            self._take_in(notes := _Notes.model_validate_json(saved))
            if self._notes != notes:
                noted = self._notes.model_dump_json()
                with self._database.writing() as session:
                    # Unless another process has noted something meanwhile, such as a confirmation.
                    session.run("UPDATE clock_notes SET notes = ? WHERE notes = ?", (noted, saved))
        return self.doubt

    def confirm(self, today: date) -> None:
        with self._checking:
            end, lead, now = self._log.end(), self._lead_over_database(), self.clock()
            if today != now.date():
                wrong = _(
                    "This computer’s clock says {clock}, not {today}. Correct the clock.",
                    clock=str(now.date()),
                    today=str(today),
                )
                raise Conflict(wrong)
            notes = _Notes(confirmed_at=now, confirmed_up_to=end, confirmed_lead=lead)
            with self._database.writing() as session:
                session.run("UPDATE clock_notes SET notes = ?", [notes.model_dump_json()])
            self._origin, self._written = None, _NEVER
            self._take_in(notes)

    def predates_the_log(self) -> bool:
        """As after a flat battery. Of all clocks that the log has overtaken, only such a one is plainly behind."""
        doubt = self.check()
        return doubt is not None and doubt.kind == "behind" and self.clock() + SLACK < self._time_of(1)

    def _take_in(self, notes: _Notes) -> None:
        end = self._log.end()
        last = self._time_of(end) if end > notes.confirmed_up_to else _NEVER
        self._database_lead = self._lead_over_database(notes.confirmed_lead)
        if notes.confirmed_at != self._notes.confirmed_at:
            self._written, self._checked, now = _NEVER, _NEVER, self.clock()
            if _nearer(notes.confirmed_at, now, than=now - self._gained(now)):
                self._origin = None
        latest, now = max(last, notes.reached, notes.confirmed_at, self._written), self.clock()
        behind = latest > now + SLACK
        hidden = behind or (last != _NEVER and latest > last + SLACK)
        leap = self._leap(notes.leap, max(latest, self._checked), now)
        self._notes = notes.model_copy(update={"leap": leap, "reached": latest if hidden else notes.reached})
        self._checked = now
        if behind and not self._gained(now):
            # Setting it right will be no leap.
            self._origin = None
        elif self._origin is None and isinstance(self.clock, SystemClock):
            self._origin = now - self.clock.running()

        def doubt(kind: Literal["behind", "leap", "database"], other: datetime) -> ClockDoubt:
            waiting = self._lead(now) > _NONE
            return ClockDoubt(kind=kind, clock=timestamp(now), other=timestamp(other), embargoes_wait=waiting)

        if self._database_lead:
            self.doubt = doubt("database", now - self._database_lead - notes.confirmed_lead)
        else:
            self.doubt = doubt("behind", latest) if behind else doubt("leap", leap.before) if leap else None

    def _leap(self, noted: _Leap | None, known: datetime, now: datetime) -> _Leap | None:
        noted = noted if noted and noted.stands(now) else None
        known = max(known, noted.after) if noted else known
        idle, held = _NONE if known == _NEVER else now - known, noted.lead(now) if noted else _NONE
        if idle > TOO_LONG_IDLE:
            return _Leap(before=known - held, after=now, holds=True)
        if (gained := self._gained(now)) > held + SLACK:
            return _Leap(before=now - gained, after=now, holds=True)
        return noted or (_Leap(before=known, after=now, holds=False) if idle > LONG_IDLE else None)

    def _lead(self, now: datetime) -> timedelta:
        leap = self._notes.leap
        return max(self._gained(now), self._database_lead, leap.lead(now) if leap else _NONE)

    def _gained(self, now: datetime) -> timedelta:
        if (origin := self._origin) is None or not isinstance(self.clock, SystemClock):
            return _NONE
        gained = now - origin - self.clock.running()
        return gained if gained > JUMP else _NONE

    def _lead_over_database(self, confirmed: timedelta = _NONE) -> timedelta:
        # SQLite has no clock of its own.
        if not isinstance(self.clock, SystemClock) or self._database.name == "sqlite":
            return _NONE
        theirs: datetime = self._database.query("SELECT CURRENT_TIMESTAMP")[0][0]
        lead = self.clock() - theirs
        return _NONE if min(abs(lead), abs(lead - confirmed)) <= SLACK else lead - confirmed

    def _time_of(self, place: int) -> datetime:
        """A damaged event is for `verify` to report."""
        with suppress(Unavailable, LookupError, TypeError, ValueError):
            return datetime.fromisoformat(self._log.at(place).stamp.recorded_at).astimezone(UTC)
        return _NEVER
