"""A table's rows, as entries."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.register.entry_fields import LATER_FIELDS, EntryFields
from domain.register.sheet_imports import SheetRow
from domain.text.messages import _
from domain.text.phrases import quoted
from exchange.spreadsheets import cells
from exchange.spreadsheets.columns import DEGREES, READERS, Table, position, position_columns
from exchange.spreadsheets.grids import Row, letters, row_name
from exchange.validation_errors import validated

_READERS: Mapping[str, Callable[[str], object]] = {**READERS, "tags": cells.tags}


def extra_columns(table: Table, chosen: Mapping[str, int]) -> dict[int, str]:
    return {column: name for column, name in table.names.items() if column not in chosen.values()}


def entries(table: Table, chosen: Mapping[str, int], closed: Collection[int] = ()) -> Iterator[SheetRow]:
    """The rows numbered in `closed` are for archivists."""
    sources = {field: [column] for field, column in chosen.items() if field not in DEGREES}
    sources.pop("coordinates", None)
    located = position_columns(chosen)
    keeper, level = sources.pop("keeper", []), sources.pop("level", [])
    plain = {field: chosen[field] for field in sources if field not in _READERS}
    read = {field: columns for field, columns in sources.items() if field in _READERS}
    extra = extra_columns(table, chosen)
    first_extra = extra_columns(table, {field: at for field, at in chosen.items() if field not in LATER_FIELDS})
    for row in table.rows:
        _check(table, row)
        given: dict[str, object] = {field: cell for field, column in plain.items() if (cell := row.at(column))}
        for field, columns in read.items():
            given[field] = table.value(row, columns, _READERS[field])
        given["extra"] = others = {extra[at]: cell for at, cell in enumerate(row.cells) if cell and at in extra}
        given["coordinates"] = position(table, row, located)
        if not given["coordinates"]:
            others |= {table.names[at]: row.at(at) for at in located if row.at(at)}
        others |= (attached := _attached(table, row))
        if len(others) > limits.LIST_ITEMS:
            raise TooLarge(
                _(
                    "{row} has {count:,} extra fields; the limit is {most}. Remove or join some columns.",
                    row=row_name(row.number, table.name),
                    count=len(others),
                    most=limits.LIST_ITEMS,
                )
            )
        try:
            fields = validated(EntryFields, given)
        except Malformed as refusal:
            where = row_name(row.number, table.name)
            raise Malformed(_("{row}: {cause}", row=where, cause=refusal.wording)) from None
        first_read = as_first_read(
            fields, chain(((name, row.at(at)) for at, name in first_extra.items()), attached.items())
        )
        keepers = table.value(row, keeper, cells.keepers) or ()
        row_level = "archivists" if row.number in closed else table.value(row, level, cells.level)
        yield SheetRow(row.number, fields, keepers, row_level, first_read)


def _attached(table: Table, row: Row) -> dict[str, str]:
    """The cells' links and notes, as extra fields named after their columns."""
    attached = {}
    for kind, texts in (("link", row.marks.links), ("note", row.marks.notes)) if row.marks else ():
        for column, text in texts.items():
            name = f"{table.names.get(column) or letters(column)} ({kind})"
            while name in table.names.values():
                name += "*"
            attached[name] = text
    return attached


def as_first_read(fields: EntryFields, extra: Iterable[tuple[str, str]]) -> EntryFields | None:
    """So that a new field does not make a new sheet of one that was imported before."""
    if not any(getattr(fields, name) for name in LATER_FIELDS):
        return None
    return fields.model_copy(
        update=dict.fromkeys(LATER_FIELDS) | {"extra": {name: cell for name, cell in extra if cell}}
    )


def _check(table: Table, row: Row) -> None:
    longest = max(row.cells, key=len)
    if len(longest) > limits.TEXT_CHARACTERS:
        raise TooLarge(
            _(
                "{row} has {count:,} characters under {header}; the limit is {most:,}.",
                row=row_name(row.number, table.name),
                count=len(longest),
                header=quoted(table.names[row.cells.index(longest)]),
                most=limits.TEXT_CHARACTERS,
            )
        )
