"""Days that are more likely a slip of the hand than the truth. A date field takes the year “26” for 0026."""

from datetime import date

from domain.text.messages import _
from domain.text.wording import Wording

LIVING_MEMORY = 1900
LONGEST_WAIT_YEARS = 120


def too_early(typed: str) -> Wording:
    return _("The date {typed} lies very far back. Is its year right, with all four digits?", typed=typed)


def past_day_doubts(day: date | None, today: date) -> list[Wording]:
    """For the day on which something happened."""
    if day and day > today:
        return [_("The date {typed} lies in the future.", typed=_written(day))]
    return [too_early(_written(day))] if day and day.year < LIVING_MEMORY else []


def awaited_day_doubts(day: date | None, today: date) -> list[Wording]:
    """For the day on which something is to end."""
    if day and day.year > today.year + LONGEST_WAIT_YEARS:
        return [_("The date {typed} lies very far ahead. Is its year right?", typed=_written(day))]
    return [too_early(_written(day))] if day and day.year < LIVING_MEMORY else []


def _written(day: date) -> str:
    return f"{day.day:02}/{day.month:02}/{day.year:04}"
