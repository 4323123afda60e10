"""A transcript in a table, a turn to a row: in CSV, or in a word processor's document."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise
from statistics import median
from typing import NamedTuple

from domain.errors import Malformed
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.spreadsheets.delimited import read_delimited
from exchange.spreadsheets.grids import HEADER_DEPTH, letters, row_name
from exchange.spreadsheets.headers import key
from exchange.transcripts.builder import Draft, at, check_count, speaker_named
from exchange.transcripts.timecodes import Line, is_timecode, span_of, timecode
from exchange.transcripts.turn_times import TypedTurn
from exchange.transcripts.typed_text import named_turns, typed_turns

_UNIT = r"(?:time(?:code|stamp)?)?(?:in)?(?P<unit>ms|msec|millisecond[is]|s|sec|second[is]|ssmsec)?(?:h*mmss\w*)?"
_HEADERS = {
    "start": rf"(?:(?:tempo|ora|minuto)?(?:di)?inizio|start|begin|from|in|da|dal|tc|tcin|time|temp[oi]|minut[oi]"
    rf"|minutaggio|ora|orario|timecode|timestamp|timespan){_UNIT}",
    "end": rf"(?:(?:tempo|ora|minuto)?(?:di)?fine|end|stop|to|out|a|al|tcout){_UNIT}",
    "speaker": r"speakers?(?:name)?|name|who|voice|participant|narrator|parlant[ei]|nome|chi(?:parla)?|voce|persona"
    r"|partecipante|narratore|interlocutore|locutore|oratore|relatore",
    "text": r"text|words|transcript(?:ion)?|content|utterance|speech|dialogue|annotation|testo|parole|trascrizione"
    r"|contenuto|battuta|frase|parlato|dialogo|intervento",
    "translation": "translation|traduzione",
    "checked": "checked",
}
_NUMBER = re.compile(r"\d{1,9}(?:[.,]\d{1,20})?")
_NAME_WORDS = 5


class Cells(NamedTuple):
    place: Wording
    texts: Sequence[str]

    def at(self, column: int | None) -> str:
        return self.texts[column].strip() if column is not None and column < len(self.texts) else ""


def csv_rows(text: str, draft: Draft) -> list[Cells] | None:
    """None unless it has a transcript's header, or each of its first rows has a time for a cell."""
    text = re.sub(r'(?i)\A"?sep=.*\s', "", text)
    top = [found[0] for found in islice(re.finditer(r"[^\r\n]+", text[:100_000]), HEADER_DEPTH)]
    top = [line for line in top if any(map(str.isalnum, line))]
    for separator in ";\t,|":
        rows = [[cell.strip(' "') for cell in line.split(separator)] for line in top]
        timed = [len(row) > 2 - (separator != ",") and is_timecode(row[0]) for row in rows]
        if any(map(_named_columns, rows)) or (rows and all(timed) and not _splits_a_time(top[0], separator)):
            grid = read_delimited(f"sep={separator}\n{text}".encode(), {}, "utf-8")
            draft.remarks += grid.warnings
            check_count(row_name(len(grid.rows)), len(grid.rows) - 1)
            return [Cells(_("row {number}", number=row.number), row.cells) for row in grid.rows]
    return None


def _splits_a_time(line: str, separator: str) -> bool:
    return separator == "," and bool(re.match(r"[\d:]+,\d+\s", line))


def columns_of(rows: Sequence[Cells]) -> tuple[int, dict[str, int]] | None:
    """Where the turns begin, and the columns: by a header, or else by what they hold. None for another table."""
    for index, row in enumerate(rows[:HEADER_DEPTH]):
        if columns := _named_columns(row.texts):
            return index + 1, columns
    width = min(max(len(row.texts) for row in rows), 20)
    held = {column: cells for column in range(width) if (cells := [row.at(column) for row in rows if row.at(column)])}
    times = [column for column, cells in held.items() if 2 * sum(map(is_timecode, cells)) > len(cells)]
    worded = [column for column in held if column not in times and not all(map(_NUMBER.fullmatch, held[column]))]
    columns = dict(zip(("start", "end"), times, strict=False))
    if len(worded) > 1 and all(len(cell.split()) <= _NAME_WORDS for cell in held[worded[0]]):
        return 0, columns | {"speaker": worded[0], "text": worded[1]}
    return (0, columns | {"text": worded[0]}) if worded and times else None


def _named_columns(cells: Sequence[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, cell in enumerate(cells[:100]):
        for field, header in _HEADERS.items():
            if len(cell) < 60 and re.fullmatch(header, key(cell)):
                columns.setdefault(field, column)
    # A sentence such as “a, parole” is no header.
    return columns if "text" in columns and columns.keys() & {"start", "speaker"} else {}


def table_turns(rows: Sequence[Cells], first: int, columns: dict[str, int], draft: Draft) -> list[TypedTurn]:
    for row in rows[: max(first - 1, 0)]:
        draft.warn(row.place, _("Text before the first cue was left out"))
    header = rows[first - 1] if first else None
    body = [row for row in rows[first:] if not (header and row.texts == header.texts)]
    for row in body:
        if header and any(map(str.strip, row.texts[len(header.texts) :])):
            why = _("{place}: it has more cells than the header. Put quotes round words that hold a separator.")
            raise Malformed(at(row.place, why))
    for column, name in enumerate(header.texts if header else ()):
        if key(name) == "recordingid" and len({row.at(column) for row in body}) > 1:
            raise Malformed(_("The table holds the passages of several recordings. Keep only this one's rows."))
    others = {column for row in body for column, cell in enumerate(row.texts) if cell.strip()} - {*columns.values()}
    for column in sorted(others):
        place = _("column {column}", column=letters(column))
        draft.warn(place, _("A column that is not the time, the speaker or the words was left out"))
    unit = _unit(header, body, columns, draft)
    turns = []
    for row in body:
        start, until = _times(row.place, row.at(columns.get("start")), unit)
        end = _times(row.place, row.at(columns.get("end")), unit)[0]
        name = row.at(columns.get("speaker")).rstrip(": ")
        speaker = speaker_named(row.place, name) if name else None
        turn = TypedTurn(row.place, start, until if end is None else end, row.at(columns["text"]), speaker)
        drafted = row.at(columns.get("checked")).casefold() in ("false", "falso")
        turns.append(turn._replace(translation=row.at(columns.get("translation")), drafted=drafted))
    if {"speaker", "start"} <= columns.keys() or any(turn.translation or turn.drafted for turn in turns):
        return turns
    if header and any(turn.speaker for turn in turns):
        lines = [Line(turn.place, line) for turn in turns for line in turn.text.splitlines()]
        return named_turns(lines, {turn.place: turn.speaker for turn in turns})
    return _read_as_typed(turns, draft)


def _read_as_typed(rows: Sequence[TypedTurn], draft: Draft) -> list[TypedTurn]:
    """With no column for them, the names or the times are among the words."""
    lines: list[Line] = []
    for place, start, end, text, speaker, *_marks in rows:
        times = " - ".join(timecode(time) for time in (start, end) if time is not None and start is not None)
        opening = f"[{times}] " * bool(times) + f"{speaker}: " * bool(speaker)
        lines += (Line(place, line) for line in (opening + text).splitlines())
    return typed_turns(lines, draft)


def _unit(header: Cells | None, rows: Sequence[Cells], columns: dict[str, int], draft: Draft) -> int:
    """In milliseconds, for times that are plain numbers. Whisper's are milliseconds, and its header does not say."""
    named = header and re.fullmatch(_HEADERS["start"], key(header.at(columns.get("start"))))
    if named and named["unit"]:
        return 1 if named["unit"].startswith("m") else 1000
    cells = [row.at(columns.get(field)) for row in rows for field in ("start", "end")]
    if not (numbers := list(filter(_NUMBER.fullmatch, cells))):
        return 1000
    steps = [b - a for a, b in pairwise(sorted({int(each) for each in numbers if each.isdecimal()}))]
    if all(map(str.isdecimal, numbers)) and steps and median(steps) >= 500:
        draft.warn(rows[0].place, _("The times have no unit, and were read as milliseconds"))
        return 1
    draft.warn(rows[0].place, _("The times have no unit, and were read as seconds"))
    return 1000


def _times(place: Wording, cell: str, unit: int) -> tuple[int | None, int | None]:
    if not cell:
        return None, None
    if _NUMBER.fullmatch(cell):
        return round(float(cell.replace(",", ".")) * unit), None
    if is_timecode(cell):
        return span_of(place, cell)
    raise Malformed(at(place, _("{place}: {time} is not a time. Write it as 00:01:23.", time=quoted(cell))))
