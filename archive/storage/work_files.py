"""Where unfinished files lie: each piece of work in a folder of its own, whose lock its process holds.

The system frees a lock when its process dies, on a shared disk too, so no process id and no clock is trusted.

The folders are named `.custode-work-…`. Every start and every erasure removes those whose lock is free.

- For a recording's copy or an XLSX export's sheets: `work/` in the media folder. If that cannot be written, the
  sheets lie in `TMPDIR`.
- For a backup, an export or a copy of a recording, saved to a file: beside that file, with a note in `work/` that
  says where.
- For uploads: `incoming/` in the media folder, until they are used, discarded or a week old.
- For a backup that was uploaded on the first page: `work/first-run/` in the media folder, until it is restored or
  the archive comes into use.
- For whatever else waits on disk: in files that have no name, and go with their process.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from uuid import uuid4

from archive.storage.durability import sync

_PREFIX = ".custode-work-"
_NAME = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_LOCK = "lock"


class WorkFiles:
    """The work folders that lie in `folder`, and a note there for each one that lies elsewhere."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextmanager
    def inside(self, name: str | None = None) -> Iterator[Path]:
        """Within the reach of every machine that shares the media folder. A `name` is an id."""
        self.make_folder()
        with work_folder(self.folder, name) as place:
            yield place

    @contextmanager
    def outside(self, parent: Path) -> Iterator[Path]:
        """In another folder, which is noted first so that it is found again."""
        name = str(uuid4())
        self._forget(sweep_folder(parent))
        # An archive on a full or read-only disk must still be backed up.
        with suppress(OSError):
            self.make_folder()
            write_durably(self.folder / f"note-{name}", os.fsencode(parent.absolute()))
        marks = _marks(parent)
        try:
            with work_folder(parent, name) as place:
                yield place
        finally:
            # A stick that was pulled out has taken the folder along.
            if _marks(parent) == marks and not os.path.lexists(parent / f"{_PREFIX}{name}"):
                self._forget([name])

    def make_folder(self) -> None:
        self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.mkdir(exist_ok=True)

    def has(self, name: str) -> bool:
        return (self.folder / f"{_PREFIX}{name}").exists()

    def is_held(self, name: str) -> bool:
        """Whether the process that works there is alive. If it is not, the folder goes."""
        return self.has(name) and not _remove_if_dead(self.folder / f"{_PREFIX}{name}")

    def sweep(self) -> list[str]:
        """Remove what dead processes left. Returns the names of those folders that lay inside."""
        self._forget([name for name, place in self._noted() if _remove_if_dead(place)])
        return sweep_folder(self.folder)

    def out_of_reach(self) -> list[Path]:
        """The folders in which work was left unfinished, and that are not here: on a stick, or on another machine."""
        return sorted({place.parent for _name, place in self._noted() if not os.path.lexists(place)})

    def _noted(self) -> Iterator[tuple[str, Path]]:
        for name in _names(self.folder, "note-"):
            with suppress(OSError):
                parent = Path(os.fsdecode((self.folder / f"note-{name}").read_bytes()))
                if parent.is_absolute():
                    yield name, parent / f"{_PREFIX}{name}"

    def _forget(self, names: list[str]) -> None:
        for name in names:
            with suppress(OSError):
                (self.folder / f"note-{name}").unlink()


@contextmanager
def work_folder(parent: Path, name: str | None = None) -> Iterator[Path]:
    """For its owner's eyes only. It goes when the block ends, with whatever it still holds."""
    place, lock = parent / f"{_PREFIX}{name or uuid4()}", None
    try:
        while lock is None:
            place.mkdir(mode=0o700, exist_ok=True)
            lock = _claim(place)
        yield place
    finally:
        _remove(place, lock)


def sweep_folder(parent: Path) -> list[str]:
    """Remove the work folders of dead processes, and return their names."""
    return [name for name in _names(parent, _PREFIX) if _remove_if_dead(parent / f"{_PREFIX}{name}")]


def others_at_work(place: Path) -> bool:
    """Whether another work folder lies beside this one."""
    return len(_names(place.parent, _PREFIX)) > 1


def write_durably(path: Path, content: bytes) -> None:
    with path.open("ab") as file:
        file.write(content)
        sync(file)


def _names(folder: Path, prefix: str) -> list[str]:
    with suppress(OSError):
        found = (each.name for each in folder.iterdir())
        return [each.removeprefix(prefix) for each in found if re.fullmatch(re.escape(prefix) + _NAME, each)]
    return []


def _marks(folder: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        return (found := folder.stat()).st_dev, found.st_ino
    return None


def _locked(file: IO[bytes], *, wait: bool) -> bool:
    # Imported late: it is slow to load, and most starts find nothing to sweep.
    from filelock import lock_descriptor

    return lock_descriptor(file.fileno(), blocking=wait)


def _claim(place: Path) -> IO[bytes] | None:
    """None if a sweep took the new folder for a dead one before it was locked."""
    with suppress(FileNotFoundError):
        lock = (place / _LOCK).open("ab")
        # On a disk that has no locks the work goes on, and no sweep dares to touch it.
        with suppress(OSError):
            _locked(lock, wait=True)
        if (place / _LOCK).exists():
            return lock
        lock.close()
    return None


def _remove_if_dead(place: Path) -> bool:
    with suppress(OSError, ValueError):
        if not (place.is_symlink() or (place / _LOCK).is_symlink()):
            with (place / _LOCK).open("ab") as lock:
                return _locked(lock, wait=False) and _remove(place, lock)
    return False


def _remove(place: Path, lock: IO[bytes] | None) -> bool:
    shutil.rmtree(place, ignore_errors=True)
    if lock:
        lock.close()
    # Windows and NFS keep a file for as long as it is open.
    with suppress(OSError):
        if os.name == "nt":
            (place / _LOCK).unlink()
        place.rmdir()
    return not os.path.lexists(place)
