"""Many files as one stream: a folder's members, zipped as they come, and room for what must wait its turn."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from datetime import datetime
from functools import partial
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from archive.storage.media_files import CHUNK


class Member(NamedTuple):
    """One file of a folder. Its chunks are to be read before the next member is asked for."""

    name: str
    """A relative path, made of ids and fixed words alone."""
    chunks: Iterable[bytes]
    size: int
    digest: str | None = None
    """Given for a media file, which is known by it and is not worth compressing."""

    @classmethod
    def of(cls, name: str, text: str) -> "Member":
        written = text.encode()
        return cls(name, [written], len(written))


class Spool:
    """Stays in memory while it is small, and then goes to a file that has no name."""

    def __init__(self, resources: ExitStack) -> None:
        self._file = resources.enter_context(tempfile.SpooledTemporaryFile(CHUNK))  # noqa: SIM115
        self.size = 0

    def write(self, piece: str | bytes) -> None:
        self.size += self._file.write(piece.encode() if isinstance(piece, str) else piece)

    def member(self, name: str, before: str = "", after: str = "") -> Member:
        head, tail = before.encode(), after.encode()

        def chunks() -> Iterator[bytes]:
            yield head
            self._file.seek(0)
            yield from chunks_of(self._file)
            yield tail

        return Member(name, chunks(), len(head) + self.size + len(tail))


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, CHUNK), b"")


def gathered(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, in chunks that are worth a write."""
    waiting = bytearray()
    for piece in pieces:
        waiting += piece
        if len(waiting) >= CHUNK // 4:
            yield bytes(waiting)
            waiting.clear()
    yield bytes(waiting)


class _Outlet:
    """What `zipfile` takes for a pipe."""

    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, piece: bytes) -> int:
        self._written.append(piece)
        return len(piece)

    def drained(self) -> bytes:
        written, self._written = self._written, []
        return b"".join(written)

    def flush(self) -> None: ...

    def close(self) -> None: ...


def zipped(members: Iterable[Member], made_at: datetime, folder: str = "") -> Iterator[bytes]:
    outlet = _Outlet()
    with ZipFile(outlet, "w") as bundle:
        for member in members:
            info = ZipInfo(folder + member.name, made_at.timetuple()[:6])
            info.file_size, info.external_attr = member.size, 0o100644 << 16
            # Media too is deflated, at level 0: some readers refuse a stored file whose size comes after it.
            info.compress_type = ZIP_DEFLATED
            info._compresslevel = 0 if member.digest else 6  # type: ignore[attr-defined]
            with bundle.open(info, "w") as file:
                for chunk in member.chunks:
                    file.write(chunk)
                    yield outlet.drained()
    yield outlet.drained()
