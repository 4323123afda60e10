"""Media files: named by their SHA-256, in a folder that several servers may share, and never changed."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import file_digest, sha256
from pathlib import Path
from typing import IO, NamedTuple

from archive.db.disk_errors import cannot_write
from archive.storage.durability import sync, sync_folder
from archive.storage.media_probe import probe
from archive.storage.work_files import WorkFiles
from domain import limits
from domain.errors import FileFault, TooLarge
from domain.media.types import Probed
from domain.text.messages import _

CHUNK = 1 << 20
STALE_SECONDS = 7 * 24 * 3600
_OLD_COPY = "copy-[a-z0-9_]{8}"
"""Of release 0.1.0, which can no longer store anything in this archive."""


class Copy(NamedTuple):
    """A private copy that is safely on the media folder's disk."""

    path: Path
    digest: str
    size: int


class Staged(NamedTuple):
    copy: Copy
    probed: Probed


def check_media_size(size: int) -> None:
    if size > limits.MEDIA_BYTES:
        raise TooLarge(_("A recording has at most {most} GB.", most=limits.MEDIA_BYTES // 10**9))


def remove_folder(folder: Path) -> None:
    with suppress(FileNotFoundError, NotADirectoryError):
        shutil.rmtree(folder)


class MediaStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.work = WorkFiles(folder / "work")
        self.copies = folder / "copies"

    def path(self, digest: str) -> Path:
        # It may come from a backup that somebody else made.
        if not re.fullmatch("[0-9a-f]{64}", digest):
            raise FileFault(_("This recording's file is not named by a hash. Run `custode verify`."))
        return self.folder / digest[:2] / digest

    def copies_of(self, digest: str) -> Path:
        """Named by half of the hash, to keep paths short enough for Windows."""
        return self.copies / self.path(digest).name[:32]

    def stored(self) -> set[str]:
        found = self.folder.glob("??/*")
        return {each.name for each in found if re.fullmatch(f"{re.escape(each.parent.name)}[0-9a-f]{{62}}", each.name)}

    @contextmanager
    def work_folder(self, name: str | None = None) -> Iterator[Path]:
        with ExitStack() as held:
            with self.writing():
                place = held.enter_context(self.work.inside(name))
            yield place

    def incoming(self) -> Path:
        """The folder of files that are on their way in."""
        folder = self.folder / "incoming"
        with self.writing():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(exist_ok=True)
        self.clear_stale()
        return folder

    def arriving(self) -> list[Path]:
        with self.writing(), suppress(FileNotFoundError):
            return list((self.folder / "incoming").iterdir())
        return []

    def clear_stale(self, *, everything: bool = False) -> None:
        """An upload may still be resumed after days."""
        with self.writing():
            for file in self.arriving():
                with suppress(FileNotFoundError):
                    if (
                        everything
                        or re.fullmatch(_OLD_COPY, file.name)
                        or file.stat().st_mtime < time.time() - STALE_SECONDS
                    ):
                        file.unlink()

    @contextmanager
    def stage(self, source: Path) -> Iterator[Staged]:
        try:
            original = source.open("rb")
        except OSError as error:
            raise FileFault(_("{source} cannot be read: {cause}.", source=source, cause=error.strerror)) from None
        with original:
            check_media_size(os.fstat(original.fileno()).st_size)
            with self.copy_in(original) as copy:
                yield Staged(copy, probe(copy.path))

    @contextmanager
    def copy_in(self, original: IO[bytes]) -> Iterator[Copy]:
        with self.work_folder() as folder:
            path, digest, size = folder / "copy", sha256(), 0
            with self.writing():
                path.touch(0o600)
                with path.open("wb") as copy:
                    while chunk := original.read(CHUNK):
                        digest.update(chunk)
                        check_media_size(size := size + copy.write(chunk))
                    sync(copy)
            yield Copy(path, digest.hexdigest(), size)

    def place(self, copy: Path, digest: str) -> bool:
        """Call it under the lock `media`, in the transaction that first refers to the file. False if one was there.

        A damaged file of that name is mended by it.
        """
        target = self.path(digest)
        with self.writing():
            if was_there := target.exists():
                with target.open("rb") as file:
                    if file_digest(file, "sha256").hexdigest() == digest:
                        return False
            target.parent.mkdir(exist_ok=True)
            copy.replace(target)
            sync_folder(target.parent)
            sync_folder(self.folder)
        return not was_there

    def remove(self, digest: str) -> None:
        """With its copies. Call it under the lock `media`."""
        with self.writing(), suppress(FileFault):
            remove_folder(self.copies_of(digest))
            self.path(digest).unlink(missing_ok=True)

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise cannot_write(f"The media folder {self.folder}", error) from error
