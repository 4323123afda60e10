"""Reading and writing files, with refusals in place of tracebacks."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from domain import limits
from domain.errors import FileFault


def read_file(path: Path, most: int = limits.RECORD_BYTES) -> bytes:
    """At most one byte more than `most`, so that the reader can tell."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise FileFault(f"{path} cannot be read: {error.strerror}.") from None


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    """The file appears whole or not at all, and for its owner's eyes only."""
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as device:
                device.writelines(chunks)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=target.parent, prefix=".custode-")
        try:
            with os.fdopen(handle, "wb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(handle)
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise FileFault(f"{path} cannot be written: {error.strerror}.") from None
