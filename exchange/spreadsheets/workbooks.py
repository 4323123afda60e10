"""XLSX, XLS and ODS."""

import io
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from threading import BoundedSemaphore
from xml.parsers.expat import ExpatError

from domain.errors import Malformed, TooLarge, Unavailable
from domain.text.messages import _
from domain.text.phrases import quoted
from exchange.files import zip_reader
from exchange.spreadsheets.formats import SAVE_AS, ZIP, locked
from exchange.spreadsheets.grids import Grid, Row, filled, trimmed
from exchange.spreadsheets.markup import Markup, read_markup
from exchange.spreadsheets.number_formats import changes, early_day
from exchange.spreadsheets.shown import as_shown, note_warnings
from exchange.spreadsheets.workbook_limits import CELLS, survey, too_wide

_UNPACKER = Path(__file__).with_name("unpacker.py")
_unpacking = BoundedSemaphore(2)


def read_workbook(saved: bytes) -> list[Grid]:
    try:
        warnings = survey(saved) if saved.startswith(ZIP) else []
        markups = read_markup(saved) if saved.startswith(ZIP) else {}
    except (*zip_reader.DAMAGE, ExpatError, OSError, ValueError):
        raise _damaged() from None
    sheets: dict[str, Sequence[Row]] = {}
    hidden, is_bare = [], False
    for line in io.BytesIO(_unpacked(saved)):
        match json.loads(line):
            case ["sheet", name, is_hidden]:
                rows = sheets[name] = []
                hidden += [name] * is_hidden
                markup = markups.setdefault(name, Markup())
            case ["merged", top, column, bottom]:
                markup.merged[top, column] = bottom
            case ["row", number, cells]:
                rows.append(Row(number, [each and trimmed(each) for each in cells]))
            case ["format", name, row, column, code] if changes(code):
                markups.setdefault(name, Markup()).formats[row, column] = code
            case ["early", name, row, column, code, days, program, from_1904]:
                if day := early_day(days, code, program, from_1904=bool(from_1904)):
                    markups.setdefault(name, Markup()).texts[row, column] = day
            case ["link", name, row, column, address]:
                markups.setdefault(name, Markup()).links[row, column] = address
            case ["note", name, row, column, note]:
                markups.setdefault(name, Markup()).notes[row, column] = note
            case ["bare"]:
                is_bare = True
            case ["too wide", height, width]:
                raise too_wide(height, width)
            case ["locked"]:
                raise locked()
    sheets = {name: kept for name, rows in sheets.items() if (kept := filled(as_shown(rows, markups[name]), name))}
    warnings += [
        _("Sheet {name} is hidden, and is treated like any other.", name=quoted(name))
        for name in hidden
        if name in sheets
    ]
    several = len(sheets) > 1
    for name in sheets:
        warnings += note_warnings(markups[name], name if several else None)
    if is_bare:
        warnings.append(
            _(
                "Links, notes and the formats of numbers and dates are not read from the old XLS format, so a cell "
                "may read otherwise than it shows. To keep them, save the file as XLSX."
            )
        )
    if several:
        warnings.append(
            _("The file has several sheets, each with its own row numbers: {sheets}.", sheets=[*map(quoted, sheets)])
        )
    return [Grid((), warnings=warnings), *(Grid(rows, name if several else None) for name, rows in sheets.items())]


def _unpacked(saved: bytes) -> bytes:
    """Within the memory and the processor's time that an honest file of this size can need."""
    memory, seconds = min(200_000_000 + 200 * len(saved), 4_000_000_000), 3 + len(saved) // 200_000
    # -P keeps the modules beside the program from standing in for Python's own.
    command = [sys.executable, "-P", str(_UNPACKER), str(memory), str(seconds), str(CELLS)]
    try:
        with _unpacking:
            done = subprocess.run(command, input=saved, capture_output=True, timeout=20 * seconds)
    except subprocess.TimeoutExpired:
        raise _damaged() from None
    except OSError as error:
        raise Unavailable(f"The program that reads workbooks cannot be started: {error.strerror}.") from None
    if done.returncode and (b"memory allocation" in done.stderr or b"MemoryError" in done.stderr):
        raise TooLarge(
            _(
                "The file needs more than {most:,} MB to open, too much for its size. It may be damaged. Delete any "
                "stray cells far from the table, or save it as CSV.",
                most=memory // 10**6,
            )
        )
    if done.returncode:
        raise _damaged()
    return done.stdout


def _damaged() -> Malformed:
    return Malformed(_("The file is damaged, cut short, or not a spreadsheet.").then(SAVE_AS))
