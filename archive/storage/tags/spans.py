"""A stretch of a file's bytes, read a little at a time."""

import io
import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

WINDOW = 1 << 20
OVERLAP = 4096
MOST_HELD = 32 << 20
"""The bytes of one tag that are ever in memory."""


class UnjudgedError(Exception):
    """The file has tags that are damaged, too large, or in a form that is not read."""


class Span(NamedTuple):
    file: BinaryIO
    start: int
    size: int

    @classmethod
    def of(cls, content: BinaryIO | bytes) -> "Span":
        file = io.BytesIO(content) if isinstance(content, bytes) else content
        return cls(file, 0, file.seek(0, io.SEEK_END))

    def part(self, at: int, size: int | None = None) -> "Span":
        at = min(max(at, 0), self.size)
        return Span(self.file, self.start + at, self.size - at if size is None else min(size, self.size - at))

    def read(self, at: int, size: int) -> bytes:
        """Fewer at the end."""
        part = self.part(at, size)
        if part.size > MOST_HELD:
            raise UnjudgedError
        self.file.seek(part.start)
        return self.file.read(part.size)

    def exactly(self, at: int, size: int) -> bytes:
        if at + size > self.size:
            raise UnjudgedError
        return self.read(at, size)

    def windows(self) -> Iterator[tuple[int, bytes]]:
        """Each runs on into the next, so that nothing short is cut in two."""
        for at in range(0, self.size, WINDOW):
            yield at, self.read(at, WINDOW + OVERLAP)


def places(window: bytes, mark: bytes) -> Iterator[int]:
    """Where `mark` begins, short of where the next window will find it."""
    at = -1
    while 0 <= (at := window.find(mark, at + 1)) < WINDOW:
        yield at


def inflated(packed: bytes) -> bytes:
    try:
        content = zlib.decompressobj().decompress(packed, MOST_HELD)
    except zlib.error as error:
        raise UnjudgedError from error
    if len(content) == MOST_HELD:
        raise UnjudgedError
    return content
