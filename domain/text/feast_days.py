"""The days of the year that the words of a period name, in Italian or English."""

import re
from datetime import date, timedelta

from domain.text.names import unaccented

_NAMES = (
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "january february march april may june july august september october november december",
)
_MONTHS = {
    spelling: number
    for names in _NAMES
    for number, name in enumerate(names.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
MONTH = rf"(?:{'|'.join(_MONTHS)})\b"
_DAY = r"(?:3[01]|[12][0-9]|0?[1-9])(?![0-9])(?:[°o]|st|nd|rd|th)?"
_TO = r"(?: ?- ?| (?:fino )?(?:al |all' ?)| to )"
DAYS = rf"(?<![0-9'])(?<!anni ){_DAY}(?:(?:{_TO}| ?[,/&] ?| (?:e|ed|and) (?:il )?){_DAY}){{0,30}}"
_NAMED = re.compile(
    rf"(?P<days>{DAYS})(?: di | of |[- /]?)(?P<month>{MONTH})\.?"
    rf"|\b(?P<month_first>{MONTH})\.? (?P<days_after>{DAYS})(?![:.][0-9]| ?{MONTH})"
)
_IN_FIGURES = re.compile(r"(?:il )?([0-9]{1,2})[/.]([0-9]{2}|(?:(?<=1[3-9].)|(?<=[23][0-9].))[1-9])")
_COUNTED_FROM = re.compile(
    r"\b(?:dopo|prima d|preced|successiv|segue|vicin|prossim|after|before|following|nearest|closest)[a-z]*"
    r"(?: ?(?:il|del|al|a|l|to|the)\b)*[' ]*(?:[0-9]|" + MONTH + ")"
)
_WEEKDAY = re.compile(r"\b(?:(?:lune|marte|mercole|giove|vener)di'?|sabato|domenica|[a-z]{3,6}day) (?=[0-9])")
_LEAP_YEAR = 2000


def feast_days_of(typed: str) -> list[str]:
    """Each as `MM-DD`, in the order in which they come. None for a date with a year, which does not come back."""
    words = re.sub("[‐‑‒–—]", "-", re.sub(r"\b(?:primo|first of)\b", "1", unaccented(typed[:500])))
    if re.search(rf"[0-9]{{3}}|'[0-9]{{2}}(?! ?{MONTH})|[0-9][-/ ]{MONTH}[-/ ][0-9]{{2}}$", words):
        return []
    # The Sunday after 15 August is on another day each year.
    if moving := _COUNTED_FROM.search(words):
        words = words[: moving.start()]
    words = _WEEKDAY.sub("", words).replace("'", "' ")
    days: list[date] = []
    try:
        if figures := _IN_FIGURES.fullmatch(words):
            days = [date(_LEAP_YEAR, int(figures[2]), int(figures[1]))]
        end = 0
        for found in _NAMED.finditer(words):
            listed, month = found["days"] or found["days_after"], _MONTHS[found["month"] or found["month_first"]]
            first, *others = re.split("([0-9]+)", listed)[1:]
            steps = [(words[end : found.start()], first), *zip(others[::2], others[1::2], strict=False)]
            for link, number in steps:
                day = date(_LEAP_YEAR, month, int(number))
                days += _until(days[-1], day) if days and re.fullmatch(rf"\S{{0,2}}{_TO}", link) else [day]
            end = found.end()
    except ValueError:
        return []
    return list(dict.fromkeys(f"{day:%m-%d}" for day in days))


def _until(start: date, end: date) -> list[date]:
    if end < start and end.month == start.month:
        # They run into a month that is not named.
        raise ValueError
    new_year = date(_LEAP_YEAR, 1, 1)
    ahead = range(1, (end - start).days % 366 + 1)
    return [new_year + timedelta(((start - new_year).days + each) % 366) for each in ahead]
