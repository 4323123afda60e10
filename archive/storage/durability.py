"""Makes what was written outlast a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any


def sync(file: IO[Any]) -> None:
    file.flush()
    _sync(file.fileno())


def sync_file(path: Path) -> None:
    with path.open("r+b") as file:
        sync(file)


def sync_folder(folder: Path) -> None:
    """The names in it. Windows has no such call."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":
        import fcntl

        # There, `fsync` stops at the drive's own cache. Network drives do not know this call.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
