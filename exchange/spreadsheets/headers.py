"""Which row is the header, and what its words mean."""

import re
from collections.abc import Callable, Mapping, Sequence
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
_DUBLIN_CORE = re.compile(r"(?:dc|dcterms|dct|dublin ?core) ?[:._] ?([a-z. ]+?) ?(?:[\[@^(].*)?")
_TERMS = {
    "abstract": "summary",
    "descriptionabstract": "summary",
    "subject": "keywords",
    "accessrights": "access",
    **dict.fromkeys(("spatial", "coveragespatial", "spatialcoverage"), "place"),
    **dict.fromkeys(("temporal", "coveragetemporal", "temporalcoverage"), "period"),
    **dict.fromkeys(("created", "datecreated"), "year"),
    **dict.fromkeys(("issued", "dateissued"), "when"),
    "languageiso": "language",
}
"""Dublin Core's terms, each with a header that means as much. The others that fill a field are headers already."""
_HINT = re.compile(
    r"(?<=\w)(?:/[aei]|/trice| ?\((?:[aeis]|facoltativ[oa]|obbligatori[oa]|optional|required|[gmady/.-]{4,10})\))\W*$",
    re.IGNORECASE,
)
"""As in `Informatore/i` and `Data (gg/mm/aaaa)`."""
_FIGURES = re.compile(r"^[-+€$ ]*[0-9][-0-9.,:/ %€]*$|[0-9][-/.][0-9]{1,2}[-/.][0-9]|://|.{150}", re.DOTALL)


@lru_cache(maxsize=1024)
def meaning(header: str) -> str:
    """Its `key`, or for a Dublin Core term such as `dcterms:spatial` that of the plain header."""
    found = _DUBLIN_CORE.fullmatch(header.lower())
    return _TERMS.get(key(found[1]), key(found[1])) if found else key(_HINT.sub("", header))


class Likeness(NamedTuple):
    """How much a row looks like a header."""

    known: int
    titled: bool


def likeness(row: Row, asked: Mapping[str, str], read: Callable[[str], str] = meaning) -> Likeness:
    keys = {read(cell) for cell in row.cells if 0 < len(cell) <= limits.NAME_CHARACTERS}
    named = {field: read(column) for field, column in asked.items() if column}
    titled = named.get("title") in keys or not keys.isdisjoint(HEADERS["title"])
    return Likeness(len(keys & _KNOWN.union(named.values())), titled)


def find_header(rows: Sequence[Row], asked: Mapping[str, str]) -> int:
    """The header's index. An entry that happens to be called `Storia` does not displace the row above it."""
    top = list(rows[:HEADER_DEPTH])
    shapes = [_shape(row, asked) for row in top]
    start = next(at for at in range(len(top)) if not _is_banner(shapes[at], shapes[at + 1 :]))
    kept = [at for at in range(start, len(top)) if not _is_entry(top[at], shapes[at], shapes[start:at], top)]
    best = kept[likeliest([top[at] for at in kept], asked, meaning)]
    # Of two tiers of headers, the lower names the columns. It has the upper's cells that are merged into it.
    below = [row.marks.filled_down if row.marks else [] for row in top[best + 1 : best + 3]]
    return best + (len(below) == 2 and bool(below[0]) and not set(below[0]) & set(below[1]))


class _Shape(NamedTuple):
    number: int
    width: int
    known: int
    titled: bool
    wordy: bool
    """It has no number, date or long text, and is not a label with its value."""
    label: bool


def _shape(row: Row, asked: Mapping[str, str]) -> _Shape:
    cells = [cell for cell in row.cells if cell]
    label = 0 < sum(cell.endswith(":") for cell in cells) < len(cells)
    wordy = not label and not any(_FIGURES.search(cell[:150]) for cell in cells)
    return _Shape(row.number, len(cells), *likeness(row, asked), wordy, label)


def _is_banner(row: _Shape, below: Sequence[_Shape]) -> bool:
    """Whether it is a title or a remark, with a better header a little further down and rows under that."""
    if (row.titled and not row.label) or (row.width > 1 and row.known * 2 > row.width):
        return False
    for at, header in enumerate(below[:-1][:6]):
        apart = header.number - row.number > at + 1
        if header.width > row.width:
            wider = sum(each.width > row.width for each in below[at + 1 :]) * 2 > len(below) - at - 1
            return header.wordy and header.known >= row.known - 1 and (wider or (apart and not row.wordy))
        if header.width == row.width and header.wordy and apart and not row.wordy and not at:
            return True
        if header.width == row.width > 2 and row.wordy:
            break
    return False


def _is_entry(row: Row, shape: _Shape, above: Sequence[_Shape], top: Sequence[Row]) -> bool:
    """Whether it stands under a row that would do as its header, and only has values that are also names of fields."""
    header = next((each for each in above if each.wordy and each.width >= max(shape.width, 2)), None)
    if header is None or not shape.known:
        return False
    others = [each for each in top if each.cells != row.cells]
    named = [(at, cell) for at, cell in enumerate(row.cells) if cell and meaning(cell[:200]) in _KNOWN]
    if any(each.at(at) == cell for at, cell in named for each in others if each.number > row.number):
        return True
    near = header in above[-2:] and not header.known
    mostly = shape.known * 2 > shape.width
    apart = shape.number - above[-1].number > 1
    return not ((shape.titled and (mostly or near or apart)) or (mostly and near and apart))


def likeliest(top: Sequence[Row], asked: Mapping[str, str], read: Callable[[str], str]) -> int:
    """By the names of fields alone. The first release knew no more, and `first_reading` relies on this as it is."""
    widths = [sum(map(bool, row.cells)) for row in top]
    likenesses = [likeness(row, asked, read) for row in top]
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
