"""A table's rows, as entries."""

from collections.abc import Callable, Iterator, Mapping

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.register.entry_fields import EntryFields
from domain.register.sheet_imports import SheetRow
from domain.text.phrases import dotted, quoted
from domain.text.wording import Wording
from exchange.spreadsheets import cells
from exchange.spreadsheets.columns import DEGREES, READERS, Table
from exchange.spreadsheets.grids import Row, row_name
from exchange.validation_errors import validated

_READERS: Mapping[str, Callable[[str], object]] = {**READERS, "tags": cells.tags}


def extra_columns(table: Table, chosen: Mapping[str, int]) -> dict[int, str]:
    return {column: name for column, name in table.names.items() if column not in chosen.values()}


def entries(table: Table, chosen: Mapping[str, int]) -> Iterator[SheetRow]:
    sources = {field: [column] for field, column in chosen.items() if field not in DEGREES}
    if "latitude" in chosen:
        sources["coordinates"] = [chosen[each] for each in DEGREES]
    keeper, level = sources.pop("keeper", []), sources.pop("level", [])
    plain = {field: chosen[field] for field in sources if field not in _READERS}
    read = {field: columns for field, columns in sources.items() if field in _READERS}
    extra = extra_columns(table, chosen)
    for row in table.rows:
        _check(table, row, chosen["title"])
        given: dict[str, object] = {field: cell for field, column in plain.items() if (cell := row.at(column))}
        for field, columns in read.items():
            given[field] = table.value(row, columns, _READERS[field])
        given["extra"] = others = {extra[at]: cell for at, cell in enumerate(row.cells) if cell and at in extra}
        if len(others) > limits.LIST_ITEMS:
            raise TooLarge(
                Wording(
                    f"{row_name(row.number, table.name).it}: i campi in più sono {dotted(len(others))}, "
                    f"e il limite è {limits.LIST_ITEMS}. Togli o unisci qualche colonna.",
                    f"{row_name(row.number, table.name).en} has {len(others):,} extra fields; "
                    f"the limit is {limits.LIST_ITEMS}. Remove or join some columns.",
                )
            )
        try:
            fields = validated(EntryFields, given)
        except Malformed as refusal:
            where = row_name(row.number, table.name)
            raise Malformed(Wording(f"{where.it}. {refusal.wording.it}", f"{where.en}: {refusal}")) from None
        keepers = table.value(row, keeper, cells.keepers) or ()
        yield SheetRow(row.number, fields, keepers, table.value(row, level, cells.level))


def _check(table: Table, row: Row, title: int) -> None:
    if not row.at(title):
        raise Malformed(
            Wording(
                f"{row_name(row.number, table.name).it}: sotto {quoted(table.names[title])} manca il titolo, "
                f"ma la riga contiene {quoted(next(filter(None, row.cells)))}. Dalle un titolo, oppure eliminala.",
                f"{row_name(row.number, table.name).en} has no title under {quoted(table.names[title])}, "
                f"but holds {quoted(next(filter(None, row.cells)))}. Give it a title, or delete the row.",
            )
        )
    longest = max(row.cells, key=len)
    if len(longest) > limits.TEXT_CHARACTERS:
        raise TooLarge(
            Wording(
                f"{row_name(row.number, table.name).it}: sotto {quoted(table.names[row.cells.index(longest)])} ci sono "
                f"{dotted(len(longest))} caratteri, e il limite è {dotted(limits.TEXT_CHARACTERS)}.",
                f"{row_name(row.number, table.name).en} has {len(longest):,} characters under "
                f"{quoted(table.names[row.cells.index(longest)])}; the limit is {limits.TEXT_CHARACTERS:,}.",
            )
        )
