"""An entry as a row of cells, and which of them a changed spreadsheet may correct."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from domain.register.entry_fields import TEXT_FIELDS, EntryFields
from domain.register.heritage import Description
from domain.text.names import fold
from domain.values import Words


class Place(NamedTuple):
    """A field by its name, or an extra field by its header."""

    name: str
    extra: bool = False


class Gone(NamedTuple):
    """An erased text. It equals nothing that a sheet can say."""

    words: Words


Cell = tuple[str | Gone, ...]
"""One text, or several in a list. An empty cell has none."""
Cells = Mapping[Place, Cell]
Held = Literal["by_hand", "corrected_out", "erased"]


def typed_cells(fields: EntryFields) -> Cells:
    single = {Place(name): (str(text),) for name in (*TEXT_FIELDS, "nature") if (text := getattr(fields, name))}
    lists = {Place(name): tuple(each) for name in ("tags", "domains") if (each := getattr(fields, name))}
    return single | lists | {Place(name, extra=True): (str(text),) for name, text in fields.extra.items()}


def stored_cells(description: Description, read: Callable[[Words], str | Gone]) -> Cells:
    cells: dict[Place, Cell] = {
        Place(name): (read(words),) for name in TEXT_FIELDS if (words := getattr(description, name))
    }
    cells[Place("tags")], cells[Place("domains")] = tuple(map(read, description.tags)), description.domains
    cells[Place("nature")] = (description.nature,) if description.nature else ()
    cells |= {Place(str(read(each.name)), extra=True): (read(each.text),) for each in description.extra}
    return {place: cell for place, cell in cells.items() if cell}


def as_key(cell: Cell | None) -> str | None:
    """`007` is `7`: the first release read a number without its format."""
    if not cell or isinstance(cell[0], Gone):
        return None
    key = fold(" ".join(map(str, cell)))
    return key.lstrip("0") or "0" if key.isdecimal() else key


def is_gone(cell: Cell) -> bool:
    return any(isinstance(each, Gone) for each in cell)


class Past(NamedTuple):
    versions: Sequence[Cells]
    sheet: Cells
    """What the spreadsheet last put in each cell."""

    @property
    def now(self) -> Cells:
        return self.versions[-1]

    @property
    def has_erased(self) -> bool:
        return any(is_gone(cell) for version in self.versions for cell in version.values())

    def changed(self, row: Cells, columns: Sequence[Place]) -> list[Place]:
        """A column that the file no longer has is left alone, unless what it said now stands in another."""
        moved = [place for place, cell in self.sheet.items() if place not in columns and cell in row.values()]
        return [
            place
            for place in dict.fromkeys([*columns, *row, *moved])
            if row.get(place) not in (self.sheet.get(place), self.now.get(place))
        ]

    def why_held(self, place: Place, cell: Cell) -> Held | None:
        """Even a changed cell may still say what was taken out of it, so one that was corrected by hand stays."""
        if self.now.get(place) != self.sheet.get(place):
            return "by_hand"
        new = set(cell).difference(*self.now.values())
        if new & {each for version in self.versions for old in version.values() for each in old}:
            return "corrected_out"
        erased_here = any(is_gone(version.get(place, ())) for version in self.versions)
        return "erased" if new and (erased_here or (self.has_erased and place not in self.now)) else None
