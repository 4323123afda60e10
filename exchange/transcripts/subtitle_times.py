"""The line that gives a cue its times, in WebVTT and SRT."""

import re
from typing import NamedTuple

from domain.errors import Malformed
from domain.text.messages import _
from domain.text.phrases import quoted

_STAMP = r"(?:(\d{1,4}):)?(\d{1,4}):(\d\d?)(?:(?:[.,]|:(?=\d{3}))(\d{1,9}))?"
_ARROW = r"(?:[-–—]{1,3} ?(?:>|&gt;)|→)"
_TIMING = re.compile(rf"(?:\d{{1,9}}\s++)?{_STAMP}\s*+{_ARROW}\s*+{_STAMP}(?!\S)")
# Atomic, since before Python 3.11.5 a possessive group keeps what its failed last round took.
_SETTINGS = re.compile(r"(?>\s++(?:vertical|line|position|size|align|region|[XY][12]|[ADLST]):\S++)*+", re.IGNORECASE)
_EXACT_TIME = r"\d:\d\d(?::\d\d|[.,]\d{3})"
_BROKEN = re.compile(rf"-?\d{{0,3}}(?:\d:\d)?{_EXACT_TIME}[\d.,]*+\W++\d++:\d|\d{{0,3}}\d:\d\d:\d\d[.,]\d++\W*+$")


class Timing(NamedTuple):
    start_ms: int
    end_ms: int
    words: str
    """What follows the times and their settings on the same line."""


def read_timing(number: int, line: str) -> Timing | None:
    found = _TIMING.match(line)
    if found is None:
        return None
    parts = found.groups("")
    settings = _SETTINGS.match(line, found.end())
    words = line[(settings or found).end() :].strip()
    if is_broken_timing(words, opens_block=False):
        raise unreadable(number, line)
    return Timing(_milliseconds(number, line, *parts[:4]), _milliseconds(number, line, *parts[4:]), words)


def is_broken_timing(line: str, *, opens_block: bool) -> bool:
    """Whether a line that is no timing was meant as one. Taking it for words would lose a cue."""
    if "->" in line and re.search(_EXACT_TIME, re.sub(r"<[\d:.]++>", "", line)):
        return True
    if opens_block and ("-->" in line or re.fullmatch(r"\d++:[\d:.,\s>-]*+", line)):
        return True
    return bool(_BROKEN.match(line))


def unreadable(number: int, line: str) -> Malformed:
    return Malformed(
        _(
            "Line {number}: the times in {line} cannot be read. Write them as 00:01:02.500 --> 00:01:05.000.",
            number=number,
            line=quoted(line),
        )
    )


def _milliseconds(number: int, line: str, hours: str, minutes: str, seconds: str, fraction: str) -> int:
    if int(seconds) > 59 or (hours and int(minutes) > 59):
        raise Malformed(
            _("Line {number}: minutes and seconds go up to 59, but not in {line}.", number=number, line=quoted(line))
        )
    return ((int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(fraction[:3].ljust(3, "0"))
