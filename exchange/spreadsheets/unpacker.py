"""A program of its own, which prints a workbook's cells as texts, one JSON value a line.

On a damaged or crafted file, calamine can end its process, loop, or take all memory. So it runs apart from Custode,
and this imports nothing else of it.
"""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta
from decimal import Decimal
from itertools import chain

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum


def lines(saved: bytes, most_cells: int) -> Iterator[list[object]]:
    with CalamineWorkbook.from_filelike(io.BytesIO(saved)) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            height, width = (each + 1 for each in sheet.end or (0, 0))
            if height * width > most_cells:
                yield ["too wide", height, width]
                return
            yield ["sheet", about.name, about.visible != SheetVisibleEnum.Visible]
            for (top, column), (bottom, _right) in sheet.merged_cell_ranges or ():
                if bottom > top:
                    yield ["merged", top + 1, column, bottom + 1]
            for number, cells in enumerate(sheet.to_python(skip_empty_area=False), 1):
                if cells.count("") < len(cells):
                    yield ["row", number, list(map(text, cells))]


def old_markup(saved: bytes) -> Iterator[list[object]]:
    """The formats, links and notes of an XLS file, which calamine does not give."""
    import xlrd

    book = xlrd.open_workbook(file_contents=saved, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    codes = [getattr(book.format_map.get(style.format_key), "format_str", None) for style in book.xf_list]
    for sheet in book.sheets():
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                is_figure = cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE)
                if is_figure and (code := codes[cell.xf_index]) and code != "General":
                    yield ["format", sheet.name, row + 1, column, code]
                    if cell.value < 61:
                        yield ["early", sheet.name, row + 1, column, code, cell.value, book.user_name, book.datemode]
        for link in (each for each in sheet.hyperlink_list if each.url_or_path):
            address = link.url_or_path if isinstance(link.url_or_path, str) else link.url_or_path.decode("latin-1")
            yield ["link", sheet.name, link.frowx + 1, link.fcolx, address + f"#{link.textmark}" * bool(link.textmark)]
        for (row, column), note in sheet.cell_note_map.items():
            yield ["note", sheet.name, row + 1, column, note.text]


def _old_markup_if_sound(saved: bytes) -> list[list[object]]:
    try:
        return [] if saved.startswith(b"PK") else list(old_markup(saved))
    except Exception:  # xlrd has no one error for a file that it cannot follow.
        return [["bare"]]


def text(value: object) -> str:
    """As the same cell would stand in a CSV file. A date is the day shown: no time zone ever touches it."""
    match value:
        case str():
            return value.replace("\r\n", "\n").replace("\r", "\n")
        case bool():
            return str(value).upper()
        case float() if value.is_integer() and abs(value) < 2**53:
            return str(int(value))
        case float():
            # Spreadsheet programs show 15 digits, which hides binary rounding.
            return format(Decimal(f"{value:.15g}"), "f")
        case datetime():
            moment = (value + timedelta(milliseconds=500)).replace(microsecond=0)
            return str(moment.date() if moment.time() == time() else moment)
        case timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' * (value < timedelta())}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        case _:
            return str(value)


def confine(most_bytes: int, most_seconds: int) -> None:
    """Windows has no such limits, and macOS does not keep to the first. A core file would hold the table's words."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_AS: most_bytes, resource.RLIMIT_CPU: most_seconds, resource.RLIMIT_CORE: 0}
        for limit, most in limits.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))


def main(most_bytes: int, most_seconds: int, most_cells: int) -> None:
    confine(most_bytes, most_seconds)
    try:
        saved = sys.stdin.buffer.read()
        for line in chain(lines(saved, most_cells), _old_markup_if_sound(saved)):
            sys.stdout.buffer.write(json.dumps(line, ensure_ascii=False).encode() + b"\n")
    except PasswordError:
        sys.stdout.buffer.write(b'["locked"]\n')


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
