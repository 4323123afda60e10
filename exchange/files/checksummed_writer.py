"""Where a file is written that is sent on in pieces, and ends with its own checksum."""

from collections.abc import Iterator
from hashlib import sha256
from io import RawIOBase
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING

from archive.db.disk_errors import cannot_write
from archive.storage.media_files import CHUNK

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

IN_MEMORY = 32 * CHUNK


class Outlet(RawIOBase):
    """It holds the last `tail` bytes back, and hashes the others. What waits on disk has no name, and so no crash
    leaves it behind."""

    def __init__(self, tail: int) -> None:
        self.digest = sha256()
        self._tail = tail
        self._held = b""
        self._waiting = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115

    def write(self, data: "ReadableBuffer") -> int:
        both = self._held + bytes(data)
        ready, self._held = both[: -self._tail], both[-self._tail :]
        self.digest.update(ready)
        try:
            self._waiting.write(ready)
        except OSError as error:
            raise cannot_write("The folder for temporary files", error) from error
        return memoryview(data).nbytes

    def drain(self) -> Iterator[bytes]:
        self._waiting.seek(0)
        yield from iter(lambda: self._waiting.read(CHUNK), b"")
        self._waiting.seek(0)
        self._waiting.truncate()

    def close(self) -> None:
        self._waiting.close()
        super().close()
