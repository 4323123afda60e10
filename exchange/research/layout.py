"""What an export holds, and in which order: today's tables, or those of the edition in which a bag was written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from domain.media.types import EXTENSIONS
from domain.register.entry_fields import FIELDS
from exchange.research.columns import TABLES, Column, Table
from exchange.research.phrases import Phrases

Outline = Mapping[str, Any]
"""The keys of a JSON object in their order, each with the outline of the objects under it, or None."""


@dataclass(frozen=True)
class Layout:
    columns: Mapping[str, Mapping[str, Sequence[Any]]]
    """Of each table, each column's type and the table that it refers to."""
    details: Sequence[str]
    """The fields that a document lists under an entry."""
    media: Mapping[str, str]
    """The media types that it may hold, and their extensions."""
    outlines: Mapping[str, Outline | None] | None
    """Of whatever is written as its model's JSON. With none, all that the model has is written."""

    def tables(self, phrases: Phrases) -> list[Table]:
        def column(table: str, name: str) -> Column:
            return Column(name, phrases[f"column.{table}.{name}"].en, *self.columns[table][name])

        return [
            Table(table, phrases[f"table.{table}"].en, tuple(column(table, name) for name in names))
            for table, names in self.columns.items()
        ]

    def cut(self, what: str, fields: dict[str, Any]) -> dict[str, Any]:
        """Without the keys that were added to a model after this layout."""
        return fields if self.outlines is None else dict(_cut(fields, self.outlines[what]))

    def move(self, game: str, fields: dict[str, Any]) -> dict[str, Any]:
        return self.cut(f"move {game} {fields['move']}", fields)


def _cut(value: Any, outline: Outline | None) -> Any:
    if outline and isinstance(value, dict):
        return {key: _cut(value[key], inner) for key, inner in outline.items() if key in value}
    return [_cut(each, outline) for each in value] if outline and isinstance(value, list) else value


TODAY = Layout(
    columns={table.name: {each.name: (each.type, each.refers_to) for each in table.columns} for table in TABLES},
    details=[name for name, about in FIELDS.items() if about.exported.caption],
    media=EXTENSIONS,
    outlines=None,
)
