"""When in the year a feast or a custom comes back, read from its period and its occasion.

A wrong day is worse than none, so whatever is in doubt gives nothing.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple, Self

from domain.text.feast_days import MONTH, feast_days_of
from domain.text.feast_names import FIXED, MOVABLE, SAINTS
from domain.text.names import unaccented

_LEAP_YEAR = 2000
_MONTHS = {
    name: number
    for names in (
        "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        "january february march april may june july august september october november december",
    )
    for number, name in enumerate(names.split(), 1)
}
_WEEKDAYS = {
    name: number
    for names in (
        "lunedi martedi mercoledi giovedi venerdi sabato domenica",
        "monday tuesday wednesday thursday friday saturday sunday",
    )
    for number, name in enumerate(names.split(), 1)
}
_WEEKS = (
    "prim[ao]|first|1(?:[ao°]|st)|i",
    "second[ao]?|2(?:[ao°]|nd)|ii",
    "terz[ao]|third|3(?:[ao°]|rd)|iii",
    "quart[ao]|fourth|4(?:[ao°]|th)|iv",
    "ultim[ao]|last",
)

_MONTH, _WEEKDAY, _WEEK = (f"(?:{'|'.join(each)})" for each in (_MONTHS, _WEEKDAYS, _WEEKS))
_FEAST = "|".join([*FIXED, *SAINTS, *(each.names for each in MOVABLE.values())])
_YEAR = rf"(?:[0-9]{{3,4}}(?:'?s)?(?:[-/][0-9]{{2,4}})?|'[0-9]{{2}}(?! ?{MONTH})(?:[-/]'?[0-9]{{2}})?)\b"
_ONCE = re.compile(
    rf"{MONTH}\.?(?: [0-9]{{1,2}}(?:st|nd|rd|th)?)?(?:,? (?:del |of )?|[-/])"
    rf"(?![0-9]{{4}}(?:'?s|-[0-9])){_YEAR}"
)
_EVERY = re.compile(r"\b(?:ogni|every|each|tutti gli anni|annual[a-z]*|yearly)\b")
_SINCE = r"fino|sino|prima|dopo|circa|intorno|verso|tra|dal|dagli|del|degli|nel|negli|al|agli|il|gli|e|anni"
_YEARS = re.compile(
    rf"(?:\b(?:{_SINCE}|since|from|until|till|to|before|after|in|the) ){{0,5}}"
    rf"(?:{_YEAR}|\banni [0-9a-z]{{2,9}}\b)(?: (?:circa|in poi|a oggi))?"
)
_STREET = re.compile(rf"\b(?:via|viale|piazza|piazzale|corso|largo|vicolo|ponte) \S{{1,12}} {_MONTH}")
_RELATIVE = re.compile(
    r"\b(?:dopo|prima (?:d[a-z]{1,4})|entro|intorno|attorno|verso|vicin[ao]|ridosso|ottava|tranne|eccetto|non|mai"
    r"|segue|precede|indomani|antivigilia|after|before|around|near|nearest|following|except|not|never|eve of)\b"
    rf"[^,;()]{{0,40}}?(?:{MONTH}|\b(?:{_FEAST})\b)"
    rf"|^(?:fino|sino|until)\b[^,;()]{{0,12}}{MONTH}"
    r"|\b(?:successiv[aeio]|seguent[ei]|precedent[ei]|giorn[oi] (?:prima|dopo)|calendario giuliano)\b"
)
_EVE = re.compile(rf"\bvigilia d[a-z' ]{{1,6}}[0-9]{{1,2}}°? (?:di )?{MONTH}")
_RULE = re.compile(
    rf"(?<!\be )(?<!\bo )(?<!\band )\b(?P<week>{_WEEK}) (?P<weekday>{_WEEKDAY})'? "
    rf"(?:di |d'|del mese di |in |of )(?P<month>{_MONTH})\b"
)
_PARTS = re.compile(r"[,;:.()/]| - ")
_MONTHS_ALONE = re.compile(
    r"(?:(?:^|\b(?:di|a|ad|in|da|tra|fra|ogni|fine|inizio|meta'?|of|every|from|early|late|mid)[ -]|\bd')"
    rf"(?P<first>{_MONTH})(?:(?P<link> ?- ?| (?:a|ad|to|e|ed|o|and|or) )(?:(?:a|in|fine|inizio|meta'?) )?"
    rf"(?P<last>{_MONTH}))?)$"
)
_OF = r"(?:di |d'|del |della |dei |dell' ?|of )"
_BEFORE_A_SAINT = re.compile(
    rf"(?:^|\b(?:per|ogni) |\b(?:festa|festa patronale|giorno|notte|sera|mattina|ricorrenza|fiera|sagra|falo'?|fuochi"
    rf"|processione|vigilia|feast) {_OF})$"
)
_BEFORE_A_FEAST = re.compile(rf"(?:^|\b(?:{_OF}|(?:a|ad|al|alla|per|ogni|il|la|at|on|every) |all' ?|l' ?))$")
_NOT_THE_DAY = re.compile(
    rf"\b(?:novena|triduo|settiman[ae]|periodo|tempo|feste|vacanze|mese|giorni|mercatini|paese|{_WEEKDAY}'?) \S+ ?$"
)
_BETWEEN = re.compile(rf"(?:da|dal|dall'|tra|fra|from) ?({_FEAST}) (?:a |al |all' ?|e |e l'|to )({_FEAST})")


class Yearly(NamedTuple):
    """Days from a date on; a weekday of a month; a month alone; or a movable feast, which has no month."""

    month: int | None = None
    day: int | None = None
    until: str | None = None
    """The last of several days, as `MM-DD`."""
    week: int | None = None
    """From 1 to 4, or 5 for the last."""
    weekday: int | None = None
    """Monday is 1."""
    feast: str | None = None

    @property
    def code(self) -> str:
        return " ".join(str(each or "-") for each in self)

    @classmethod
    def of(cls, code: str) -> Self:
        return cls._make(None if each == "-" else int(each) if each.isdigit() else each for each in code.split())

    @property
    def order(self) -> tuple[int, int, str]:
        """Within its month, or among the movable feasts. A month alone comes last."""
        if self.feast:
            return list(MOVABLE).index(self.feast), 0, ""
        return self.day or (min(self.week * 7 - 3, 28) if self.week else 32), self.weekday or 0, self.until or ""

    @property
    def days(self) -> list[str]:
        if not (self.month and self.day):
            return []
        days = [f"{self.month:02}-{self.day:02}"]
        while self.until and days[-1] != self.until:
            days.append(_moved(days[-1], 1))
        return days


def yearly_dates(*texts: str) -> list[Yearly]:
    """A date that is spelt out wins over a feast's name, since a village may keep its saint on a day of its own."""
    folded = [_STREET.sub("", re.sub("[‐‑‒–—]", "-", unaccented(each[:500]))) for each in texts]
    clear = [each for each in folded if not _RELATIVE.search(_YEARS.sub(",", each))]
    spelt = [each for words in clear for each in _spelt_out(words)]
    named = [each for words in clear for part in _parts(words) for each in _named(part)]
    months = {_MONTHS[name] for words in folded for name in re.findall(rf"\b{_MONTH}\b", words)}
    is_moved = len(clear) < len(folded) or any(each.day or each.week for each in spelt)
    named = [each for each in named if each.feast or (not is_moved and each.month in (months or [each.month]))]
    exact = {each.month for each in (*spelt, *named) if each.day or each.week}
    return [each for each in dict.fromkeys([*spelt, *named]) if each.day or each.week or each.month not in exact]


def _parts(words: str) -> list[str]:
    # The full stop of `S. Rocco` parts nothing.
    words = re.sub(r"\b(s|st)\. ?", r"\1 ", _YEARS.sub(",", words))
    return [part.strip() for part in _PARTS.split(words) if part.strip()]


def _spelt_out(words: str) -> Iterator[Yearly]:
    if _EVE.search(words) or (_ONCE.search(words) and not _EVERY.search(words)):
        return
    for rule in _RULE.finditer(words):
        week = next(number for number, names in enumerate(_WEEKS, 1) if re.fullmatch(names, rule["week"]))
        yield Yearly(_MONTHS[rule["month"]], week=week, weekday=_WEEKDAYS[rule["weekday"]])
    words = _RULE.sub(",", words)
    yield from _runs(feast_days_of(_YEARS.sub(",", words).strip(" ,()")))
    for part in _parts(words):
        if not re.search("[0-9]", part) and (found := _MONTHS_ALONE.search(part)):
            first, last = _MONTHS[found["first"]], _MONTHS[found["last"] or found["first"]]
            if (found["link"] or "").strip() in ("-", "a", "ad", "to") or found[0].startswith(("tra ", "fra ")):
                yield from (Yearly((first + ahead - 1) % 12 + 1) for ahead in range((last - first) % 12 + 1))
            else:
                yield from (Yearly(first), Yearly(last))


def _named(part: str) -> Iterator[Yearly]:
    if between := _BETWEEN.fullmatch(part):
        first, last = (_day_of(name) for name in between.groups())
        if first and last:
            yield _from(first, last)
            return
    for one in re.split(" (?:e|ed|and) (?!paolo|paul|damiano)", part):
        one = one.removesuffix(" day").removesuffix(" night").removesuffix("'s")
        if (found := re.search(rf"\b(?:{_FEAST})'?$", one)) is None:
            continue
        name, before = found[0].rstrip("'"), one[: found.start()]
        is_saint = any(re.fullmatch(names, name) for names in SAINTS)
        if not (_BEFORE_A_SAINT if is_saint else _BEFORE_A_FEAST).search(before):
            continue
        if day := _day_of(name):
            if not _NOT_THE_DAY.search(before) and not re.search(r"\b(?:da|dal|fino|sino|from|until)\b", before):
                yield _from(_moved(day, -1) if re.search(rf"\bvigilia {_OF}$", before) else day)
        else:
            yield Yearly(feast=next(key for key, each in MOVABLE.items() if re.fullmatch(each.names, name)))


def _day_of(name: str) -> str | None:
    return next((day for names, day in (FIXED | SAINTS).items() if re.fullmatch(names, name)), None)


def _runs(days: Sequence[str]) -> Iterator[Yearly]:
    start = 0
    for end, day in enumerate(days):
        if end + 1 == len(days) or days[end + 1] != _moved(day, 1):
            yield _from(days[start], day)
            start = end + 1


def _from(first: str, last: str | None = None) -> Yearly:
    return Yearly(int(first[:2]), int(first[3:]), None if last == first else last)


def _moved(day: str, by: int) -> str:
    return f"{date.fromisoformat(f'{_LEAP_YEAR}-{day}') + timedelta(by):%m-%d}"
