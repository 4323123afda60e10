"""Which column fills which field."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from domain.errors import Malformed, Unfit
from domain.text.messages import _, joined, ngettext
from domain.text.names import fold, unaccented
from domain.text.periods import may_be_month_or_range, years_of
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import T
from exchange.spreadsheets import cells
from exchange.spreadsheets.grids import Row, row_name, rows_named
from exchange.spreadsheets.headers import HEADERS, as_name, key, meaning

DEGREES = ("latitude", "longitude")
READERS: Mapping[str, Callable[[str], object]] = {
    "domains": cells.domains,
    "nature": cells.nature,
    "level": cells.level,
    "coordinates": cells.coordinates,
}
"""The fields that take only certain values."""
_OF_A_PERSON = re.compile(
    r"(?!.*nome.?cognome).*(?:cognom[ei]|surname|lastname|familyname)|informazionicronologiche$|timestamp$"
)
"""A surname, or the first column of a form's answers."""
_TITLE_OF = re.compile(r"(?:titolo (?:del|dell[ao]?|dei|delle)|title of)\b|(?:story|song|item|entry) title$")
_ASKS_TITLE = {"cosae", "checosae", "checose", "comesichiama", "whatisit", "whatisitcalled"}
_SOME_TITLE = re.compile(
    r"(?:.*\b(?:un|che) titolo\b|titolo )(?! ?(?:di studio|onorifico|nobiliare|professionale|locale))"
)


class Table(NamedTuple):
    """The rows under a header."""

    name: str | None
    header: Row
    names: Mapping[int, str]
    rows: Sequence[Row]

    def column(self, typed: str) -> int | None:
        """The column that a user means: the one spelt most like it."""
        for spelling in (as_name, fold, key):
            wanted = spelling(as_name(typed))
            for column, name in self.names.items():
                if spelling(name) == wanted:
                    return column
        return None

    def value(self, row: Row, columns: Sequence[int], read: Callable[[str], T]) -> T | None:
        """One cell, or a latitude and a longitude together. None if empty."""
        typed = [row.at(column) for column in columns]
        if row.marks and read is cells.coordinates:
            # A format that rounds degrees does not move the place.
            typed = [row.marks.plain.get(column, row.at(column)) for column in columns]
        try:
            return read("; ".join(typed)) if any(typed) else None
        except Unfit as error:
            headers = [quoted(self.names[column]) for column in columns]
            values, where, cause = [quoted(each) for each in typed], row_name(row.number, self.name), error.wording
            why = _("{row}: {values} under {headers} {cause}.", row=where, values=values, headers=headers, cause=cause)
            raise Malformed(why) from None


def asked_for(mapping: Mapping[str, str]) -> dict[str, str]:
    """The user's mapping for all sheets, under the fields' own names."""
    asked = _by_field({typed: column for typed, column in mapping.items() if ":" not in typed})
    if asked.get("title") == "":
        raise Malformed(_("Every entry needs a title, so it cannot be unmapped."), advice="Type --map title=COLUMN.")
    return asked


def asked_by_sheet(mapping: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """What is mapped as `SHEET:FIELD`. A sheet whose title is unmapped is left out."""
    sheets: dict[str, dict[str, str]] = {}
    for typed, column in mapping.items():
        sheet, colon, field = typed.rpartition(":")
        if colon:
            sheets.setdefault(sheet, {})[field] = column
    return {sheet: _by_field(each) for sheet, each in sheets.items()}


def _by_field(mapping: Mapping[str, str]) -> dict[str, str]:
    fields = {headers[0]: field for field, headers in HEADERS.items()} | {"license": "licence"}
    asked: dict[str, str] = {}
    for typed, column in mapping.items():
        field = fields.get(key(typed))
        if field is None:
            meant = next((field for field, headers in HEADERS.items() if key(typed) in headers), "title")
            why = _("There is no field {typed}. The fields are {fields}.", typed=quoted(typed), fields=list(HEADERS))
            raise Malformed(why, advice=f'Type --map FIELD=COLUMN, such as --map {meant}="{column[:80]}".')
        if asked.setdefault(field, column.strip()) != column.strip():
            raise Malformed(_("`{field}` is mapped to two columns. Keep one.", field=field))
    if asked.get("coordinates") and any(asked.get(each) for each in DEGREES):
        raise Malformed(_("Map either coordinates, or latitude and longitude, not both."))
    return asked


def choose_columns(table: Table, asked: Mapping[str, str], warnings: list[Wording]) -> dict[str, int]:
    """Each field's column: those asked for, then those that their headers suggest."""
    chosen = {field: column for field, typed in asked.items() if typed and (column := table.column(typed)) is not None}
    keys = {column: meaning(name) for column, name in table.names.items() if column not in chosen.values()}

    def suggested(field: str) -> list[int]:
        if field in chosen:
            return [chosen[field]]
        headers = HEADERS[field] if asked.get(field) != "" else []
        found = [column for header in headers for column, each in keys.items() if each == header]
        return _titles(table, keys, found) if field == "title" and headers else found

    def valid(field: str, columns: Sequence[int]) -> bool:
        if field == "coordinates" and any(position(table, row, columns) for row in table.rows):
            return True
        try:
            for row in table.rows:
                table.value(row, columns, READERS[field])
        except Malformed as refusal:
            if field == "level" and any(_closes(row.at(columns[0])) for row in table.rows):
                raise Malformed(
                    joined([refusal.wording, _("Mend it: other rows of that column are for archivists alone.")])
                ) from None
            kept = ngettext(
                "The column is kept as an extra field, not as `{field}`.",
                "Both are kept as extra fields, not as `{field}`.",
                len(columns),
                field=field,
            )
            warnings.append(joined([refusal.wording, kept]))
            return False
        return True

    degrees_asked = [each for each in DEGREES if each in chosen]
    for field in HEADERS:
        if field in chosen or field in DEGREES or (field == "coordinates" and degrees_asked):
            continue
        column = next((each for each in suggested(field) if field not in READERS or valid(field, [each])), None)
        if column is not None:
            chosen[field] = column
    pair = [column for each in DEGREES for column in suggested(each)[:1]]
    if degrees_asked and len(pair) < 2:
        other = next(each for each in DEGREES if each not in chosen)
        why = _("A {given} needs a {other}.", given=degrees_asked[0], other=other)
        raise Malformed(why, advice=f"Type --map {other}=COLUMN too.")
    wanted = len(pair) == 2 and "coordinates" not in chosen and asked.get("coordinates") != ""
    if degrees_asked or (wanted and valid("coordinates", pair)):
        chosen.update(zip(DEGREES, pair, strict=True))
    if "period" in chosen:
        warnings += _day_counts(table, chosen["period"]) + _months_or_ranges(table, chosen["period"])
    if "keeper" in chosen:
        warnings += _keepers_on_lines(table, chosen["keeper"])
    if columns := position_columns(chosen):
        warnings += _misplaced(table, columns)
    return {field: chosen[field] for field in HEADERS if field in chosen}


def _titles(table: Table, free: Mapping[int, str], found: Sequence[int]) -> list[int]:
    """`Titolo del racconto` says more than `Nome`, which beside `Cognome` or in a form's answers is a person's."""
    names = [column for column in found if free[column] in {"nome", "name"}]
    spelt = {column: unaccented(table.names[column]).replace("_", " ") for column in free}
    titled = [column for column, name in spelt.items() if _TITLE_OF.match(name)]
    loosely = [column for column, name in spelt.items() if _SOME_TITLE.match(name)]
    loosely += [column for column, name in free.items() if name in _ASKS_TITLE]
    personal = any(_OF_A_PERSON.match(key(name)) for name in table.names.values())
    before = found[: found.index(names[0])] if names else found
    return [*before, *titled, *(column for column in found if not (personal and column in names)), *loosely]


def position_columns(chosen: Mapping[str, int]) -> list[int]:
    return [chosen[field] for field in ("coordinates", *DEGREES) if field in chosen]


def position(table: Table, row: Row, columns: Sequence[int]) -> str | None:
    """None also for cells that give none, which cost only their own row its coordinates."""
    try:
        return table.value(row, columns, cells.coordinates)
    except Malformed:
        return None


def _misplaced(table: Table, columns: Sequence[int]) -> list[Wording]:
    bad = [row for row in table.rows if any(map(row.at, columns)) and not position(table, row, columns)]
    if not bad:
        return []
    if not any(position(table, row, columns) for row in table.rows):
        # Only a column that was asked for gets here, and this refuses it.
        table.value(bad[0], columns, cells.coordinates)
    return [
        _(
            "{rows}: no coordinates can be read from {value} or the like. The words are kept as an extra field.",
            rows=rows_named([row.number for row in bad], table.name),
            value=quoted("; ".join(filter(None, map(bad[0].at, columns)))),
        )
    ]


def _closes(cell: str) -> bool:
    return cells.is_level(cell) and cells.level(cell) == "archivists"


def _keepers_on_lines(table: Table, column: int) -> list[Wording]:
    """A line end may part two people, or only a long name."""
    rows = [row.number for row in table.rows if re.search(r"[^;|\s]\s*\n\s*[^;|\s]", row.at(column)[:1000])]
    if not rows:
        return []
    return [
        _(
            "{rows}: the lines under {header} are taken for one person's name. If they are several, put “;” between.",
            rows=rows_named(rows, table.name),
            header=quoted(table.names[column]),
        )
    ]


def _months_or_ranges(table: Table, column: int) -> list[Wording]:
    rows = [row for row in table.rows if may_be_month_or_range(row.at(column))]
    if not rows or not (years := years_of(rows[0].at(column))):
        return []
    return [
        _(
            "{rows}: {value} or the like may be a month or a range of years. It is read as {years}. To be sure, write "
            "the month's name, or both years in full.",
            rows=rows_named([row.number for row in rows], table.name),
            value=quoted(rows[0].at(column)),
            years="–".join(map(str, dict.fromkeys(years))),
        )
    ]


def _day_counts(table: Table, column: int) -> list[Wording]:
    """A date that lost its format is a count of days, from 1900 or from 1904: which, the file does not say."""
    row = next((row for row in table.rows if len(cell := row.at(column)) == 5 and cell.isdecimal()), None)
    if row is None:
        return []
    return [
        _(
            "{row}: {value} under {header} gives no year. If it is a date that lost its format, format the column as "
            "dates and save the file again.",
            row=row_name(row.number, table.name),
            value=quoted(row.at(column)),
            header=quoted(table.names[column]),
        )
    ]
