"""Makes what was written outlast a power cut."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

_CANNOT = (errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.EBADF, errno.EACCES, errno.EPERM)


def sync(file: IO[Any]) -> None:
    file.flush()
    _sync(file.fileno())


def sync_file(path: Path) -> None:
    with path.open("r+b") as file:
        sync(file)


def sync_folder(folder: Path) -> None:
    """The names in it. Windows has no such call, nor have some sticks and network drives."""
    if os.name != "posix":
        return
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)
    except OSError as error:
        if error.errno not in _CANNOT:
            raise


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":
        import fcntl

        # There, `fsync` stops at the drive's own cache. Network drives do not know this call.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
