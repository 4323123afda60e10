"""Reading and writing files, with refusals in place of tracebacks."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from domain import limits
from domain.errors import FileFault


def read_file(path: Path, most: int = limits.RECORD_BYTES) -> bytes:
    """At most one byte more than `most`, so that the reader can tell."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise FileFault(f"{path} cannot be read: {error.strerror}.") from None


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that appears at `path` whole or not at all, and for its owner's eyes only."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise FileFault(f"{path} cannot be written: it is not a file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=target.parent, prefix=".custode-")
        try:
            with os.fdopen(handle, "w+b") as file:
                yield file
                file.flush()
                os.fsync(handle)
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise FileFault(f"{path} cannot be written: {error.strerror}.") from None


def is_stream(path: Path) -> bool:
    return path.is_fifo() or path.is_char_device()


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    with path.open("wb") if is_stream(path) else replacing(path) as file:
        file.writelines(chunks)


@contextmanager
def replacing_folder(path: Path, replaceable: Callable[[Path], bool]) -> Iterator[Path]:
    """A folder that appears at `path` whole or not at all. One that is there must be empty, or `replaceable`."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_dir():
            raise FileFault(f"{path} cannot be written: it is a file, and this export is a folder or a .zip.")
        if target.exists() and any(target.iterdir()) and not replaceable(target):
            raise FileFault(f"{path} holds other files than an earlier export's. Choose a new or an empty folder.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".custode-") as aside:
            (new := Path(aside) / "new").mkdir(mode=0o700)
            yield new
            if target.exists():
                target.rename(Path(aside) / "old")
            new.rename(target)
    except OSError as error:
        raise FileFault(f"{path} cannot be written: {error.strerror}.") from None
