"""Reading and writing files, with refusals in place of tracebacks."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO

from archive.storage.durability import sync, sync_folder
from archive.storage.old_work_files import clear_beside
from archive.storage.work_files import WorkFiles, work_folder
from domain import limits
from domain.errors import FileFault

LastCheck = Callable[[], None]
"""Made when all is on the disk, just before it takes its name."""


def read_file(path: Path, most: int = limits.RECORD_BYTES) -> bytes:
    """At most one byte more than `most`, so that the reader can tell."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise FileFault(f"{path} cannot be read: {error.strerror}.") from None


@contextmanager
def replacing(
    path: Path, work: WorkFiles | None = None, check: LastCheck = lambda: None, *, make_folder: bool = True
) -> Iterator[IO[bytes]]:
    """A file that appears at `path` whole or not at all, and for its owner's eyes only.

    Give `work` for whatever holds people's words, so that the archive finds it again after a kill.
    """
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise FileFault(f"{path} cannot be written: it is not a file.")
        with _beside(target, work, make_folder=make_folder) as aside:
            with new_file(aside / "new") as file:
                yield file
            check()
            (aside / "new").replace(target)
        sync_folder(target.parent)
    except OSError as error:
        raise FileFault(f"{path} cannot be written: {error.strerror}.") from None


@contextmanager
def new_file(path: Path) -> Iterator[IO[bytes]]:
    """It is safely on its disk when the block ends."""
    path.touch(0o600)
    with path.open("w+b") as file:
        yield file
        sync(file)


def _beside(target: Path, work: WorkFiles | None, *, make_folder: bool = True) -> AbstractContextManager[Path]:
    if make_folder:
        target.parent.mkdir(parents=True, exist_ok=True)
    clear_beside(target.parent)
    return work.outside(target.parent) if work else work_folder(target.parent)


def is_stream(path: Path) -> bool:
    return path.is_fifo() or path.is_char_device()


def write_file(
    path: Path, chunks: Iterable[bytes], work: WorkFiles | None = None, check: LastCheck = lambda: None
) -> None:
    streamed = is_stream(path)
    with path.open("wb") if streamed else replacing(path, work, check) as file:
        for chunk in chunks:
            if streamed:
                check()
            file.write(chunk)


@contextmanager
def replacing_folder(
    path: Path, replaceable: Callable[[Path], bool], work: WorkFiles | None = None, check: LastCheck = lambda: None
) -> Iterator[Path]:
    """A folder that appears at `path` whole or not at all. One that is there must be empty, or `replaceable`."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_dir():
            raise FileFault(f"{path} cannot be written: it is a file, and this export is a folder or a .zip.")
        if target.exists() and any(target.iterdir()) and not replaceable(target):
            raise FileFault(f"{path} holds other files than an earlier export's. Choose a new or an empty folder.")
        with _beside(target, work) as aside:
            (new := aside / "new").mkdir(mode=0o700)
            yield new
            check()
            if target.exists():
                target.rename(aside / "old")
            new.rename(target)
    except OSError as error:
        raise FileFault(f"{path} cannot be written: {error.strerror}.") from None
