"""Says why a disk took no more."""

import errno
import shutil
from pathlib import Path
from uuid import uuid4

from domain.errors import DiskFull, ReadOnly, Unavailable

FULL = OSError(errno.ENOSPC, "No space left on device")
_NEARLY_NOTHING = 1 << 16


def obstacle(folder: Path) -> OSError | None:
    """What keeps files in this folder from being written, for an error that does not say so itself."""
    try:
        # Not tempfile's, which on Windows takes a refusal for a name that is in use, and tries on and on.
        (probe := folder / f".custode-{uuid4()}").touch(exist_ok=False)
        probe.unlink()
        return FULL if shutil.disk_usage(folder).free < _NEARLY_NOTHING else None
    except OSError as error:
        return error


def cannot_write(what: str, error: OSError) -> Unavailable:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DiskFull(f"{what} cannot be written: its disk is full. Make room there, and try again.")
    if error.errno == errno.EROFS:
        return ReadOnly(f"{what} cannot be written: its disk is read-only.")
    return Unavailable(f"{what} cannot be written: {error.strerror}.")
