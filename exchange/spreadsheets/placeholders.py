"""What a sheet has for want of a value: `anonimo` as a keeper, and `0, 0` as coordinates."""

import re

from domain.register.sheet_imports import Sheet, SheetRow, content_digest
from domain.text.messages import _, ngettext
from domain.text.names import is_placeholder
from domain.text.phrases import quoted
from exchange.spreadsheets.compressed_list import Packed

_NAMED = 10


def without_placeholders(sheet: Sheet) -> Sheet:
    """The keepers stay in the rows, where an importer may say who is meant. Otherwise they make no person."""
    keepers: dict[str, int] = {}
    nowhere: list[int] = []
    for row in sheet.rows:
        for name in row.keepers:
            keepers.setdefault(name, row.number)
        if _lies_nowhere(row):
            nowhere.append(row.number)
    warnings = [*sheet.warnings] + [
        _(
            "Row {row}: the keeper {name} is nobody's name. No person is made of it, here or further down, so no "
            "consent goes with it: an entry with no other keeper follows its level alone.",
            row=keepers[name],
            name=quoted(name),
        )
        for name in list(filter(is_placeholder, keepers))[:_NAMED]
    ]
    if not nowhere:
        return sheet._replace(warnings=warnings)
    warnings.append(
        ngettext(
            "Row {row}: the coordinates 0, 0 are taken for none, and left out ({n:,} row).",
            "Row {row}: the coordinates 0, 0 are taken for none, and left out ({n:,} rows).",
            len(nowhere),
            row=nowhere[0],
        )
    )
    rows = Packed(
        row._replace(fields=row.fields.model_copy(update={"coordinates": None})) if _lies_nowhere(row) else row
        for row in sheet.rows
    )
    return sheet._replace(rows=rows, warnings=warnings, digest=content_digest(sheet))


def _lies_nowhere(row: SheetRow) -> bool:
    return isinstance(row.fields.coordinates, str) and not re.search("[1-9]", row.fields.coordinates)
