"""The lines of WebVTT and SRT, sorted into cues. Times mark a cue, since blank lines cannot be relied on."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.text.messages import _
from domain.text.phrases import quoted
from exchange.transcripts.builder import Draft, check_count, line_at
from exchange.transcripts.subtitle_times import Timing, is_broken_timing, read_timing, unreadable

_HEADER = re.compile(r"WEBVTT(?!\S)", re.IGNORECASE)
_NOTE = re.compile(r"NOTE(?!\S)")
_LAYOUT = re.compile(r"(?:STYLE|REGION)$|Region: id=")
_METADATA = re.compile(r"(?:kind|lang|language|region|x-timestamp-map)[:=]", re.IGNORECASE)
_COUNTER = re.compile(r"[0-9]{1,9}")


class Block(NamedTuple):
    line: int
    timing: Timing
    text: str


class _Line(NamedTuple):
    number: int
    text: str
    after_blank: bool


def blocks_in(text: str, draft: Draft) -> Iterator[Block]:
    webvtt = bool(_HEADER.match(text.lstrip()))
    opened: tuple[int, Timing] | None = None
    lines: list[_Line] = []
    counter: int | None = None
    cues = 0
    for line in _lines(text):
        timing = read_timing(line.number, line.text)
        if timing is None:
            lines.append(line)
            if len(lines) > limits.TEXT_CHARACTERS:
                raise TooLarge(
                    _(
                        "Line {line}: more than {most:,} lines have no times.",
                        line=lines[0].number,
                        most=limits.TEXT_CHARACTERS,
                    )
                )
            continue
        cues += 1
        check_count(line_at(line.number), cues)
        counter = _take_identifier(lines, line, counter, draft, first=opened is None, webvtt=webvtt)
        yield from _closed(opened, lines, draft)
        opened, lines = (line.number, timing), []
    yield from _closed(opened, lines, draft)


def _lines(text: str) -> Iterator[_Line]:
    text = re.sub("\r\r\n|\r\n|[\r\x85\u2028\u2029]", "\n", text)
    number, position, latest = 1, 0, -1
    for found in re.finditer(r"[^\s\ufeff][^\n]*", text):
        number += text.count("\n", position, found.start())
        yield _Line(number, found[0].rstrip(), number > latest + 1)
        position, latest = found.end(), number


def _take_identifier(
    lines: list[_Line], timing: _Line, counter: int | None, draft: Draft, *, first: bool, webvtt: bool
) -> int | None:
    """Takes the next cue's number or name off the end of `lines`, and returns it if it is a number."""
    if not lines:
        return None
    last = lines[-1]
    alone = last.after_blank and not timing.after_blank
    if _COUNTER.fullmatch(last.text):
        if alone or first or int(last.text) - 1 == counter or (last.after_blank and len(lines) > 1 and counter):
            return int(lines.pop().text)
        if counter is not None and not timing.after_blank:
            draft.warn(line_at(last.number), _("A number out of sequence was kept as words of the cue above"))
            return int(last.text)
    elif alone and not (_HEADER.match(last.text) or _NOTE.match(last.text)):
        if is_broken_timing(last.text, opens_block=True):
            raise unreadable(last.number, last.text)
        if not webvtt or (len(lines) == 1 and not first):
            draft.warn(line_at(last.number), _("A line above a cue's times was taken for its identifier and left out"))
        lines.pop()
    return None


def _closed(opened: tuple[int, Timing] | None, lines: list[_Line], draft: Draft) -> Iterator[Block]:
    words = [opened[1].words] if opened and opened[1].words else []
    for paragraph in _paragraphs(lines):
        head = paragraph[0]
        aside = head.after_blank and (_NOTE.match(head.text) or _LAYOUT.match(head.text))
        numbered = head.after_blank and bool(_COUNTER.fullmatch(head.text))
        for index, line in enumerate(paragraph):
            opens_block = head.after_blank and not aside and index <= numbered
            if not (aside and index == 0) and is_broken_timing(line.text, opens_block=opens_block):
                raise unreadable(line.number, line.text)
        place = line_at(head.number)
        if aside:
            if _NOTE.match(head.text):
                draft.warn(place, _("A NOTE was left out"))
        elif head.text.startswith("WEBVTT") or (opened is None and _HEADER.match(head.text)):
            if not all(_METADATA.match(line.text) for line in paragraph[1:]):
                draft.warn(place, _("Text in the header was left out"))
        elif numbered and (words or opened is None):
            raise Malformed(
                _(
                    "Line {number}: the cue numbered {text} has no times below its number.",
                    number=head.number,
                    text=quoted(head.text),
                )
            )
        elif opened is None:
            draft.warn(place, _("Text before the first cue was left out"))
        else:
            if head.after_blank and words:
                draft.warn(place, _("Text without times of its own was joined to the cue above"))
            words += (line.text for line in paragraph)
    if opened:
        yield Block(*opened, "\n".join(words))


def _paragraphs(lines: list[_Line]) -> list[list[_Line]]:
    paragraphs: list[list[_Line]] = []
    for line in lines:
        if line.after_blank or line.text == "WEBVTT" or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs
