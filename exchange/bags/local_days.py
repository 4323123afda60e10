"""A bag's files date a thing by the archive's time zone, and are made again by somebody in another."""

from datetime import date, timedelta
from typing import Literal

from archive.time_zone import local_day

DayShifts = dict[str, Literal[-1, 1]]
"""The minutes, in UTC, at which something was entered while the archive's date was one behind or ahead."""
_DAY, _MINUTE = len("2025-12-31"), len("2025-12-31T23:59")


def noting_shifts(shifts: DayShifts, timestamp: str) -> date:
    day, in_utc = local_day(timestamp), date.fromisoformat(timestamp[:_DAY])
    if day != in_utc:
        shifts[timestamp[:_MINUTE]] = 1 if day > in_utc else -1
    return day


def shifted_day(shifts: DayShifts, timestamp: str) -> date:
    return date.fromisoformat(timestamp[:_DAY]) + timedelta(days=shifts.get(timestamp[:_MINUTE], 0))
