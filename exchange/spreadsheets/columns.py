"""Which column fills which field."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from domain.errors import Malformed, Unfit
from domain.text.messages import _, joined, ngettext
from domain.text.names import fold
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import T
from exchange.spreadsheets import cells
from exchange.spreadsheets.grids import Row, row_name
from exchange.spreadsheets.headers import HEADERS, as_name, key

DEGREES = ("latitude", "longitude")
READERS: Mapping[str, Callable[[str], object]] = {
    "domains": cells.domains,
    "nature": cells.nature,
    "level": cells.level,
    "coordinates": cells.coordinates,
}
"""The fields that take only certain values."""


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
        try:
            return read("; ".join(typed)) if any(typed) else None
        except Unfit as error:
            headers = [quoted(self.names[column]) for column in columns]
            values, where, cause = [quoted(each) for each in typed], row_name(row.number, self.name), error.wording
            why = _("{row}: {values} under {headers} {cause}.", row=where, values=values, headers=headers, cause=cause)
            raise Malformed(why) from None


def asked_for(mapping: Mapping[str, str]) -> dict[str, str]:
    """The user's mapping, under the fields' own names."""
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
    if asked.get("title") == "":
        raise Malformed(_("Every entry needs a title, so it cannot be unmapped."), advice="Type --map title=COLUMN.")
    if asked.get("coordinates") and any(asked.get(each) for each in DEGREES):
        raise Malformed(_("Map either coordinates, or latitude and longitude, not both."))
    return asked


def choose_columns(table: Table, asked: Mapping[str, str], warnings: list[Wording]) -> dict[str, int]:
    """Each field's column: those asked for, then those that their headers suggest."""
    chosen = {field: column for field, typed in asked.items() if typed and (column := table.column(typed)) is not None}
    keys = {column: key(name) for column, name in table.names.items() if column not in chosen.values()}

    def suggested(field: str) -> list[int]:
        if field in chosen:
            return [chosen[field]]
        headers = HEADERS[field] if asked.get(field) != "" else []
        return [column for header in headers for column, each in keys.items() if each == header]

    def valid(field: str, columns: Sequence[int]) -> bool:
        try:
            for row in table.rows:
                table.value(row, columns, READERS[field])
        except Malformed as refusal:
            if field == "level" and any(_closes(table, row, columns) for row in table.rows):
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
        warnings += _day_counts(table, chosen["period"])
    return {field: chosen[field] for field in HEADERS if field in chosen}


def _closes(table: Table, row: Row, columns: Sequence[int]) -> bool:
    try:
        return bool(table.value(row, columns, READERS["level"]) == "archivists")
    except Malformed:
        return False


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
