"""Clears what a crash or a full disk left half done. Nobody can see it, so nobody could ask for its erasure."""

from contextlib import suppress

from archive import erasing, uploads
from archive.archive import Archive
from archive.importing import discard_abandoned
from domain.errors import Unavailable


def clear_leftovers(archive: Archive) -> None:
    """It runs at every start, and never prevents one: an archive on a failing disk must still be backed up."""
    for clear in (discard_abandoned, erasing.remove_unused_files, uploads.clear_incoming):
        with suppress(Unavailable):
            clear(archive)
