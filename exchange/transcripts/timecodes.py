"""Timecodes as people type them among the words. A time of day that somebody speaks of is not one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain import limits
from domain.errors import Malformed
from domain.text.messages import _
from domain.text.names import fold
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.transcripts.builder import at, check_count, too_long

_FRACTION = r"(?:[.,]\d{1,6}|-\d(?![\d:.])|[:;]\d\d(?!\d))?"
_LONG = rf"\d{{1,2}}(?::\d\d?:\d\d?|\.\d\d\.\d\d){_FRACTION}"
_TIME = rf"(?:{_LONG}|\d{{1,3}}:\d\d(?:[.,]\d{{1,3}})?)"
_SPAN = rf"({_TIME})(?: ?(?:[-–—]{{1,3}}>?|→|,) ?({_TIME}))?(?![\d]|[:.]\d)"
_MARKED = re.compile(rf"[\[(#{{<] ?{_SPAN} ?[\])#}}>]")
_NAME = r"([^\W\d_][^:\[\](#!?]{0,59}?(?<![,\s]))"
_BEFORE_COLON = re.compile(rf"{_NAME}[ ,–-]{{0,3}}({_MARKED.pattern}|(?<= ){_SPAN}) ?:(?!\d)")
_BARE = {
    "opening": re.compile(rf"(){_SPAN}(?:$|:?\s|(?=[-–—]))"),
    "after a label": re.compile(rf"({_NAME[1:-1]}: ?){_SPAN}(?:$|\s)"),
    "closing": re.compile(rf"(.*?\S\s++){_SPAN}$"),
}
_DATE = re.compile(r"(?!0\d\.0\d\.00|00)\d\d?\.\d\d\.\d\d")
_OF_THE_CLOCK = ("alle", "dalle", "le", "ore", "at")
LABELLED = re.compile(r"(?:[-–—•]|>>)? ?(?:\[([^\[\]]{1,60})\]|([^:\[\]]{1,60})(?:\[[^:\[\]]{1,60}\] ?)?:(?![\d/a-z]))")
"""What may open a turn. `Labels` judges whether it does."""


class Line(NamedTuple):
    place: Wording
    text: str


class Piece(NamedTuple):
    """Words with no timecode among them."""

    place: Wording
    text: str
    start: int | None = None
    end: int | None = None
    """The timecode right after its words, where the next ones start unless they have their own."""
    until: int | None = None
    """The end of the range that it opens."""
    within_line: bool = False


def is_timecode(text: str) -> bool:
    return bool(re.fullmatch(_SPAN, text) or _MARKED.fullmatch(text))


def timecode(time: int) -> str:
    return f"{time // 3_600_000}:{time // 60_000 % 60:02}:{time // 1000 % 60:02}.{time % 1000:03}"


def span_of(place: Wording, text: str) -> tuple[int, int | None]:
    """Of a text that `is_timecode`."""
    start, *end = (_milliseconds(place, time) for time in re.findall(rf"{_TIME}(?![\d]|[:.]\d)", text))
    return start, end[0] if end else None


def pieces_in(lines: Sequence[Line]) -> Iterator[Piece]:
    start = until = None
    for place, text in _all_marked(lines):
        position, within_line = 0, False
        for mark in [*_MARKED.finditer(text), None]:
            words = text[position : mark.start() if mark else None].strip()
            if position:
                words = re.sub(r"^[-–—:|](?:\s+|$)", "", words)
            time, last = span_of(place, mark[0]) if mark else (None, None)
            if words:
                yield Piece(place, words, start, time, until, within_line)
                start, until, within_line = None, None, True
            if mark and (not words or last is not None):
                start, until = time, last
            position = mark.end() if mark else 0


def _all_marked(lines: Sequence[Line]) -> list[Line]:
    """Puts brackets round the bare timecodes: those that can be nothing else, and those that are the file's habit."""
    count = 0
    for place, text in lines:
        count += 1 + len(_MARKED.findall(text))
        check_count(place, count // 4)
        if len(text) > 5 * limits.TEXT_CHARACTERS:
            raise too_long(place, text)
    lines = [
        Line(place, _BEFORE_COLON.sub(_time_first, text, 1) if _BEFORE_COLON.match(text) else text)
        for place, text in lines
    ]
    bare = [_bare_in(line.text) for line in lines]
    shapes = Counter(found[0] for found in bare if found)
    marked = sum(bool(_MARKED.search(line.text)) for line in lines)
    sure = [bool(found and _is_plainly_a_timecode(*found)) for found in bare]
    habits = {shape for shape, count in shapes.items() if count > 1 and 2 * count > marked + shapes.total()}
    for index, found in enumerate(bare):
        if found and (sure[index] or found[0] in habits):
            time, (place, text) = found[1], lines[index]
            span = text[time.start(2) : max(time.end(2), time.end(3))]
            lines[index] = Line(place, f"{time[1]}[{span}] {text[time.end() :]}")
    return lines


def _time_first(found: re.Match[str]) -> str:
    """`Rosa (1:23):` as `(1:23) Rosa:`. `Erano le 10:30:` stays as it is."""
    if not found[2][0].isdigit():
        return f"{found[2]} {found[1]}:"
    named = not found[1].split()[-1][0].islower() and fold(found[1]) not in _OF_THE_CLOCK
    return f"[{found[2]}] {found[1]}:" if named else found[0]


def _bare_in(text: str) -> tuple[str, re.Match[str]] | None:
    for shape, pattern in _BARE.items():
        if (found := pattern.match(text)) and not _DATE.fullmatch(found[2]):
            spoken = shape == "closing" and fold(found[1].split()[-1]) in _OF_THE_CLOCK
            return None if spoken else (shape, found)
    return None


def _is_plainly_a_timecode(shape: str, found: re.Match[str]) -> bool:
    rest = found.string[found.end() :].lstrip(" -–—")
    if shape == "opening" and (not rest or LABELLED.match(rest)):
        return True
    return bool(re.match(r"0?0[:.]|0\d:\d\d:", found[2])) or found[1].endswith(("  ", "\t"))


def _milliseconds(place: Wording, time: str) -> int:
    """A video's frames, as in 00:01:23:05, are dropped."""
    numbers = re.findall(r"\d+", re.sub(r"(?<=:\d\d:\d\d)[:;]\d\d$", "", time))
    if re.fullmatch(r"\d+:\d+(?:[.,]\d+)?", time):
        numbers.insert(0, "")
    hours, minutes, seconds, fraction = [*numbers, ""][:4]
    if int(seconds) > 59 or (hours and int(minutes) > 59):
        raise Malformed(at(place, _("{place}: minutes and seconds go up to 59, but not in {time}.", time=quoted(time))))
    return ((int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(fraction[:3].ljust(3, "0"))
