"""Clears the work files of release 0.1.0, which held no lock. Name, content and age together tell them.

Its `copy-…` files go at a start. Once they are an hour old, its workbooks in `TMPDIR` do too, and its half-written
`.custode-…` files go when Custode next writes into their folder. Media that its killed restore left look just like
the only copies of a lost database's recordings, so an erasure counts them as strays, and deletes them only when told
to.
"""

import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

UNTOUCHED_SECONDS = 3600
_RANDOM = "[a-z0-9_]{8}"
_ZIP = b"PK\x03\x04"
_OTHER_BEGINNINGS = (b"{", b"[", b"<", b"WEBVTT", b"RIFF", b"OggS", b"fLaC", b"ID3", b"\xff", b"\x89PNG", b"\x1aE")


def clear_beside(folder: Path) -> None:
    """Half-written backups and exports, in the folder that they were meant for."""
    _clear(folder, rf"\.custode-{_RANDOM}", _is_half_written)


def clear_workbooks(temporary: Path) -> None:
    _clear(temporary, f"custode-{_RANDOM}", lambda path: _holds_only(path, rf"tmp{_RANDOM}|tables\.xlsx"))


def _is_half_written(path: Path) -> bool:
    if not path.is_file():
        return _holds_only(path, "new|old")
    with path.open("rb") as file:
        start = file.read(8)
    # Eight letters may be a word that somebody chose.
    return start.startswith(_ZIP) or (start.startswith(_OTHER_BEGINNINGS) and not path.name[-8:].isalpha())


def _holds_only(folder: Path, pattern: str) -> bool:
    names = [each.name for each in folder.iterdir()]
    return bool(names) and all(re.fullmatch(pattern, name) for name in names)


def _clear(folder: Path, pattern: str, is_ours: Callable[[Path], bool]) -> None:
    with suppress(OSError):
        for path in [each for each in folder.iterdir() if re.fullmatch(pattern, each.name)]:
            with suppress(OSError):
                if not path.is_symlink() and is_ours(path) and _is_untouched(path):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()


def _is_untouched(path: Path) -> bool:
    return all(each.lstat().st_mtime < time.time() - UNTOUCHED_SECONDS for each in (path, *path.rglob("*")))
