"""Clears what a crash or a full disk left half done. Nobody can see it, so nobody could ask for its erasure."""

import tempfile
from contextlib import suppress
from pathlib import Path

from archive.accounts.first_run import clear_first_run
from archive.archive import Archive
from archive.erasure import commands as erasure
from archive.integrity.unfinished_restores import undo_killed_restores
from archive.recordings import uploads
from archive.register.sheet_imports import discard, discard_abandoned
from archive.storage.old_work_files import clear_workbooks
from archive.storage.work_files import sweep_folder
from domain.errors import Refusal


def clear_leftovers(archive: Archive) -> None:
    """It runs at every start and erasure, and never prevents one: a failing disk must still be backed up."""
    for clear in (
        _sweep_work_files,
        _sweep_temporary_files,
        undo_killed_restores,
        clear_first_run,
        discard_abandoned,
        erasure.remove_unused_files,
        uploads.clear_incoming,
    ):
        with suppress(Refusal, OSError):
            clear(archive)


def _sweep_work_files(archive: Archive) -> None:
    """An import's work folder has its id."""
    dead = archive.media.work.sweep()
    for (batch,) in archive.database.query("SELECT id FROM imports_open") if dead else ():
        if batch in dead:
            discard(archive, batch)


def _sweep_temporary_files(archive: Archive) -> None:
    sweep_folder(temporary := Path(tempfile.gettempdir()))
    clear_workbooks(temporary)
