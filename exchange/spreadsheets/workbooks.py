"""XLSX, XLS and ODS."""

import io
import zipfile
import zlib
from datetime import datetime, time, timedelta
from decimal import Decimal
from xml.parsers.expat import ExpatError

from domain.errors import Malformed
from domain.phrases import listed, quoted
from exchange.spreadsheets.formats import SAVE_AS, ZIP, locked
from exchange.spreadsheets.grids import Grid, Row, filled, trimmed
from exchange.spreadsheets.survey import CELLS, survey, too_wide

_DAMAGE = (zipfile.BadZipFile, zlib.error, ExpatError, EOFError, OSError, ValueError, LookupError, RuntimeError)


def read_workbook(saved: bytes) -> list[Grid]:
    from python_calamine import CalamineError, PasswordError

    try:
        warnings = survey(saved) if saved.startswith(ZIP) else []
        return _grids(saved, warnings)
    except PasswordError:
        raise locked() from None
    except BaseException as error:
        # A panic in calamine is no `Exception`, and its class cannot be imported.
        if isinstance(error, (CalamineError, OverflowError, *_DAMAGE)) or type(error).__name__ == "PanicException":
            raise Malformed(f"The file is damaged, cut short, or not a spreadsheet. {SAVE_AS}") from None
        raise


def _grids(saved: bytes, warnings: list[str]) -> list[Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets: dict[str, list[Row]] = {}
    with CalamineWorkbook.from_filelike(io.BytesIO(saved)) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            height, width = (each + 1 for each in sheet.end or (0, 0))
            if height * width > CELLS:
                raise too_wide(height, width)
            values = enumerate(sheet.to_python(skip_empty_area=False), 1)
            if rows := filled((Row(number, list(map(_text, cells))) for number, cells in values), about.name):
                sheets[about.name] = rows
                if about.visible != SheetVisibleEnum.Visible:
                    warnings.append(f"Sheet {quoted(about.name)} is hidden, and is treated like any other.")
    several = len(sheets) > 1
    if several:
        warnings.append(
            f"The file has several sheets, each with its own row numbers: {listed([*map(quoted, sheets)])}."
        )
    return [Grid((), warnings=warnings), *(Grid(rows, name if several else None) for name, rows in sheets.items())]


def _text(value: object) -> str:
    """As the same cell would stand in a CSV file. A date is the day shown: no time zone ever touches it."""
    match value:
        case str():
            return value and trimmed(value.replace("\r\n", "\n").replace("\r", "\n"))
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
