"""Clears what a crash or a full disk left half done. Nobody can see it, so nobody could ask for its erasure."""

from contextlib import suppress

from archive.archive import Archive
from archive.erasure import commands as erasure
from archive.recordings import uploads
from archive.register.sheet_imports import discard_abandoned
from domain.errors import Unavailable


def clear_leftovers(archive: Archive) -> None:
    """It runs at every start, and never prevents one: an archive on a failing disk must still be backed up."""
    for clear in (discard_abandoned, erasure.remove_unused_files, uploads.clear_incoming):
        with suppress(Unavailable):
            clear(archive)
