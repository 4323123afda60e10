"""The directories of TIFF and BigTIFF, of which EXIF is made too.

Pillow passes over a damaged directory with a warning, where a judgment needs to know.
"""

import struct
from collections.abc import Iterator

from archive.storage.tags.spans import Span, UnjudgedError

_SIZES = {1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 16: 8, 17: 8, 18: 8}
_WHOLE = {1: "B", 3: "H", 4: "I", 8: "H", 9: "I", 13: "I", 16: "Q", 17: "Q", 18: "Q"}
_MOST_DIRECTORIES = 10_000
_MOST_ENTRIES = 4096
_MOST_NUMBERS = 64
_SUBDIRECTORIES, _EXIF, _GPS = 330, 34665, 34853
_LATITUDE, _LONGITUDE, _DESTINATION, _AREA = 2, 4, (20, 22), 28


class Directory:
    def __init__(self, tiff: Span, at: int) -> None:
        head = tiff.exactly(0, 4)
        self._tiff, self._order = tiff, "<" if head.startswith(b"II") else ">"
        count, self._pointer = ("Q", "Q") if b"+" in head else ("H", "I")
        wide, entry = struct.calcsize(self._pointer), struct.Struct(f"{self._order}HH{self._pointer}")
        first, step = at + struct.calcsize(count), entry.size + wide
        entries = struct.unpack(self._order + count, tiff.exactly(at, first - at))[0]
        if entries > _MOST_ENTRIES:
            raise UnjudgedError
        table = tiff.exactly(first, entries * step)
        self._entries: dict[int, tuple[int, int, bytes]] = {}
        for start in range(0, len(table), step):
            tag, kind, amount = entry.unpack_from(table, start)
            self._entries.setdefault(tag, (kind, amount, table[start + entry.size : start + step]))
        self.following = self._number(tiff.read(first + len(table), wide).ljust(wide, b"\0"))

    def __contains__(self, tag: int) -> bool:
        return tag in self._entries

    def content(self, tag: int, most: int = 1 << 20) -> bytes:
        kind, amount, inline = self._entries.get(tag, (1, 0, b""))
        size = amount * _SIZES.get(kind, 1)
        return inline[:size] if size <= len(inline) else self._tiff.exactly(self._number(inline), min(size, most))

    def numbers(self, tag: int) -> list[int]:
        if tag not in self or not (code := _WHOLE.get(self._entries[tag][0])):
            return []
        content = self.content(tag, _MOST_NUMBERS * struct.calcsize(code))
        return [each for (each,) in struct.iter_unpack(self._order + code, content)]

    def inside(self, tag: int) -> list["Directory"]:
        return [Directory(self._tiff, at) for at in self.numbers(tag) if at]

    @property
    def exif(self) -> list["Directory"]:
        return self.inside(_EXIF)

    @property
    def has_position(self) -> bool:
        """Cameras with no fix, and phones that share a picture without its place, leave the fields there as zeros."""
        return any(
            gps.content(_AREA)[8:].strip(b"\0 ") or any(map(gps._is_set, (_LATITUDE, _LONGITUDE, *_DESTINATION)))
            for gps in self.inside(_GPS)
        )

    def _is_set(self, tag: int) -> bool:
        content = self.content(tag)
        if tag in self and self._entries[tag][0] in (5, 10):
            return any(any(content[at : at + 4]) for at in range(0, len(content), 8))
        return bool(content.strip(b"\0 "))

    def _number(self, content: bytes) -> int:
        return int(struct.unpack(self._order + self._pointer, content)[0])


def first_directory(tiff: Span) -> Directory:
    head = tiff.exactly(0, 8)
    pointer = tiff.exactly(8, 8) if b"+" in head[:4] else head[4:]
    return Directory(tiff, int.from_bytes(pointer, "little" if head.startswith(b"II") else "big"))


def directories(tiff: Span) -> Iterator[Directory]:
    """Those of every page, and of the pictures within them."""
    for page in pages(tiff):
        yield from (page, *page.inside(_SUBDIRECTORIES))


def pages(tiff: Span) -> Iterator[Directory]:
    page, seen = first_directory(tiff), {0}
    while len(seen) < _MOST_DIRECTORIES:
        yield page
        # Editors that drop the thumbnail often leave the pointer to it.
        if page.following in seen or page.following >= tiff.size:
            return
        seen.add(page.following)
        try:
            page = Directory(tiff, page.following)
        except UnjudgedError:
            return
    raise UnjudgedError
