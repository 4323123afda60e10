"""Which row is the header, and what its words mean."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from domain import limits
from domain.register.entry_fields import FIELDS
from domain.text.names import tidy, unaccented
from exchange.spreadsheets.grids import HEADER_DEPTH, Row, letters

# After a field's own name, the strongest first.
_SYNONYMS = {
    **{name: about.headers for name, about in FIELDS.items()},
    "latitude": "latitudine, lat",
    "longitude": "longitudine, lon, long, lng",
    "keeper": "custode, custodi, keepers, portatore, detentore, bearer, informatore, informant, narratore, narrator",
    "level": "livello, livello di accesso, access level, accesso, access, visibilità, visibility",
}


@lru_cache(maxsize=1024)
def key(words: str) -> str:
    """Equal whatever the case, accents, spacing and punctuation."""
    return "".join(filter(str.isalnum, unaccented(words))) or words.strip()


HEADERS = {field: [key(each) for each in (field, *words.split(","))] for field, words in _SYNONYMS.items()}
_KNOWN = frozenset(header for headers in HEADERS.values() for header in headers)


class Likeness(NamedTuple):
    """How much a row looks like a header."""

    known: int
    titled: bool


def likeness(row: Row, asked: Mapping[str, str]) -> Likeness:
    keys = {key(cell) for cell in row.cells if 0 < len(cell) <= limits.NAME_CHARACTERS}
    named = {field: key(column) for field, column in asked.items() if column}
    titled = named.get("title") in keys or not keys.isdisjoint(HEADERS["title"])
    return Likeness(len(keys & _KNOWN.union(named.values())), titled)


def find_header(rows: Sequence[Row], asked: Mapping[str, str]) -> int:
    """The header's index. An entry that happens to be called `Storia` does not displace the row above it."""
    top = rows[:HEADER_DEPTH]
    widths = [sum(map(bool, row.cells)) for row in top]
    likenesses = [likeness(row, asked) for row in top]
    best = next((index for index, each in enumerate(likenesses) if each.known), None)
    first_wide = next(index for index, width in enumerate(widths) if width * 2 > max(widths))
    if best is None:
        return first_wide
    for index in range(best + 1, len(top)):
        if likenesses[index] <= likenesses[best]:
            continue
        label = any(cell.endswith(":") for cell in top[best].cells)
        if label or not likenesses[best].titled or (widths[index] > widths[best] and likenesses[index].titled):
            best = index
    return best if likenesses[best].titled or likenesses[best].known > 1 else min(best, first_wide)


def column_names(header: Row, rows: Sequence[Row]) -> dict[int, str]:
    """A distinct name for each column that has a header or a value."""
    width = max(len(row.cells) for row in chain([header], rows))
    blank = {column for column in range(width) if not header.at(column)}
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell} if blank else set()
    typed = {column: as_name(cell) for column, cell in enumerate(header.cells) if cell}
    reserved = set(typed.values())
    copies: dict[str, int] = {}
    names: dict[int, str] = {}
    for column in sorted(typed.keys() | used):
        name = stem = typed.get(column) or f"Column {letters(column)}"
        if stem in copies or (column not in typed and stem in reserved):
            while name in reserved or name == stem:
                copies[stem] = copies.get(stem, 1) + 1
                name = f"{stem} ({copies[stem]})"
        copies.setdefault(stem, 1)
        names[column] = name
    return names


def as_name(header: str) -> str:
    """The header on one line, and short enough to name an extra field even with a number after it."""
    name = tidy("".join(each for each in tidy(header) if each.isprintable()))
    most = limits.NAME_CHARACTERS - 10
    return name if len(name) <= most else name[: most - 1] + "…"
