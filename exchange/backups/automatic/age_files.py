"""Writing and reading age files as streams, so that neither memory nor a disk ever holds their plain text."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO, Generic, NamedTuple, TypeVar

from archive.storage.media_files import CHUNK
from exchange.backups.automatic.keys import RecoveryKey, age_library
from exchange.files.disk import new_file

T = TypeVar("T")
Step = Callable[[int], None]
"""It is told of bytes as they are done, and may stop the work by raising."""
Read = Callable[[int], bytes]
Write = Callable[[bytes], object]


class Ciphertext(NamedTuple):
    size: int
    sha256: str


class Undecryptable(Exception):
    """The file is damaged, or is for another key."""


class _Ends:
    """What pyrage reads and writes. It turns their errors into text, and loses that of its last write."""

    def __init__(self, read: Read, write: Write) -> None:
        self._read, self._write = read, write
        self._error: BaseException | None = None

    def read(self, size: int) -> bytes:
        with self._noting():
            return self._read(size)

    def write(self, piece: bytes) -> int:
        with self._noting():
            self._write(piece)
            return len(piece)

    def flush(self) -> None:
        return

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self._error = self._error or error
            raise

    def run(self, function: Callable[..., None], key: object) -> None:
        try:
            function(self, self, [key])
        finally:
            if self._error:
                raise self._error


def encrypt(read: Read, path: Path, recipient: str) -> Ciphertext:
    pyrage, digest = age_library(), sha256()
    with new_file(path) as file:

        def write(piece: bytes) -> None:
            digest.update(piece)
            file.write(piece)

        _Ends(read, write).run(pyrage.encrypt_io, pyrage.x25519.Recipient.from_str(recipient))
        return Ciphertext(file.tell(), digest.hexdigest())


def decrypt(path: Path, write: Write, key: RecoveryKey) -> None:
    pyrage = age_library()
    with path.open("rb") as file:
        try:
            _Ends(file.read, write).run(pyrage.decrypt_io, pyrage.x25519.Identity.from_str(key.secret))
        except (pyrage.DecryptError, OSError) as error:
            if getattr(error, "errno", None):
                raise
            raise Undecryptable from None


class _Pipe(Generic[T]):
    """pyrage drives both of its ends, so one who wants to drive an end needs a pipe, and pyrage in a thread."""

    def __init__(self, work: Callable[[IO[bytes]], T], theirs: IO[bytes]) -> None:
        def run() -> T:
            with theirs:
                return work(theirs)

        self.threads = ThreadPoolExecutor(1, "age")
        self.outcome = self.threads.submit(run)


def encrypt_written(write: Callable[[IO[bytes]], T], path: Path, recipient: str) -> tuple[T, Ciphertext]:
    out, into = os.pipe()
    pipe = _Pipe(lambda source: encrypt(source.read, path, recipient), os.fdopen(out, "rb"))
    with pipe.threads:
        try:
            with os.fdopen(into, "wb") as sink:
                made = write(sink)
        except Exception:
            # If the disk has failed, all that the writer saw is a broken pipe.
            pipe.outcome.result()
            raise
        return made, pipe.outcome.result()


class Plaintext:
    """To read what `produce` writes. If that fails, its error comes in place of the end of the file."""

    def __init__(self, produce: Callable[[Write], None], step: Step = lambda size: None) -> None:
        self._step = step
        out, into = os.pipe()
        self._source = os.fdopen(out, "rb")
        self._pipe = _Pipe(lambda sink: produce(sink.write), os.fdopen(into, "wb"))

    def read(self, size: int = -1) -> bytes:
        piece = self._source.read(size)
        if size < 0 or len(piece) < size:
            self._pipe.outcome.result()
        self._step(len(piece))
        return piece

    def close(self) -> None:
        self._source.close()
        self._pipe.threads.shutdown()


def read_back(path: Path, step: Step) -> Ciphertext:
    """From the disk itself, where the system lets its cache be passed by."""
    digest = sha256()
    with path.open("rb", buffering=0) as file:
        if sys.platform == "linux":
            with suppress(OSError):
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        while piece := file.read(CHUNK):
            digest.update(piece)
            step(len(piece))
        return Ciphertext(file.tell(), digest.hexdigest())


def check_written(path: Path, written: Ciphertext, step: Step) -> None:
    if read_back(path, step) != written:
        raise OSError(errno.EBADMSG, "What was read back is not what was written")
