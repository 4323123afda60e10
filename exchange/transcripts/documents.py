"""A word processor's paragraphs and tables, read as a transcript.

Tracked deletions, hidden text, comments, footnotes, text boxes and a title above the first turn are left out, with a
warning. Page headers and footers are not read. Tracked insertions are kept.
"""

from collections.abc import Iterable
from itertools import groupby

from domain.text.messages import _
from domain.text.wording import Wording
from exchange.transcripts.builder import Draft, check_count
from exchange.transcripts.subtitles import are_subtitles, read_subtitles
from exchange.transcripts.tables import Cells, columns_of, table_turns
from exchange.transcripts.timecodes import Line, is_timecode
from exchange.transcripts.turn_times import add_turns
from exchange.transcripts.typed_text import typed_turns

Part = str | list[str]
"""A paragraph, or the cells of a table's row."""

DELETED = _("Tracked deletions and hidden text were left out")
ASIDES = _("Comments, footnotes and text boxes were left out")
WHOLE = _("the document")


def read_document(parts: Iterable[Part], draft: Draft) -> None:
    found: list[Line | Cells] = []
    paragraphs = rows = 0
    for part in parts:
        if isinstance(part, str) and part.strip():
            paragraphs += 1
            place = _("paragraph {number}", number=paragraphs)
            found += (Line(place, line) for line in part.splitlines() if line.strip())
        elif any(map(str.strip, part)):
            rows += 1
            found.append(Cells(_("row {number}", number=rows), part))
        check_count(WHOLE, len(found) // 3)
    table, outside = _main_table(found)
    if table and (columns := columns_of(table)):
        turns = table_turns(table, *columns, draft)
        for other in outside:
            draft.warn(other, _("Text outside the table of turns was left out"))
        return add_turns(turns, draft)
    lines = [line for each in found for line in ([each] if isinstance(each, Line) else _as_lines(each))]
    if lines and (lines[0].text.startswith("WEBVTT") or lines[0].text.strip() == "1"):
        text = "\n".join(line.text for line in lines)
        if are_subtitles(text):
            return read_subtitles(text, draft)
    return add_turns(typed_turns(lines, draft), draft)


def _main_table(found: list[Line | Cells]) -> tuple[list[Cells], list[Wording]]:
    """The rows as wide as the longest table's, if they hold most of the words, and the places of all else."""
    runs = [[each for each in run if isinstance(each, Cells)] for _kind, run in groupby(found, type)]
    if not (longest := max(runs, key=lambda run: sum(map(_size, run)), default=[])):
        return [], []
    width = max(len(row.texts) for row in longest)
    table = [row for run in runs if run and max(len(each.texts) for each in run) == width for row in run]
    inside = set(map(id, table))
    rest = [each for each in found if id(each) not in inside]
    if any(isinstance(each, Line) and is_timecode(each.text.strip()) for each in rest):
        return [], []
    timed = any(is_timecode(cell.strip()) for row in table for cell in row.texts)
    if sum(map(_size, table)) * (4 if timed else 1) < sum(map(_size, rest)):
        return [], []
    return table, [each.place for each in rest]


def _size(each: Line | Cells) -> int:
    return len(each.text) if isinstance(each, Line) else sum(map(len, each.texts))


def _as_lines(row: Cells) -> list[Line]:
    cells = [cell.strip() for cell in row.texts if cell.strip()]
    times = [cell if not cell[0].isdigit() else f"[{cell}]" for cell in cells if is_timecode(cell)]
    first, *rest = [cell for cell in cells if not is_timecode(cell)] or [""]
    label = f"{first.rstrip(':')}:" if rest and len(first) <= 60 else first
    return [Line(row.place, line) for line in " ".join([*times[:1], label, *rest]).splitlines()]
