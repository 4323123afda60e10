"""Keeps the remembered folders' lists up to date. Each is written by a thread of its own, so that a stick that hangs
holds up neither the act nor the other folders."""

import time
from contextlib import suppress
from datetime import timedelta
from threading import Lock, Thread

from archive.archive import Archive
from archive.closings import folders
from archive.closings.folders import Folder
from domain.errors import Refusal
from domain.values import Id
from exchange.backups.folder_lists import refresh

PATIENCE_SECONDS = 5.0
"""How long after it began to write a list anybody still waits for it."""
_DATED_EVERY = timedelta(hours=12)
"""With nothing new, a list still comes to know of a later day."""


class ListKeeper:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._writers: dict[Id, tuple[Thread, float]] = {}
        self._starting = Lock()

    def catch_up(self, patience: float = PATIENCE_SECONDS, *, dating: bool = False) -> None:
        """It never fails. With `dating`, it also writes the lists that are merely old."""
        with suppress(Refusal):
            old = self._archive.timestamp(-_DATED_EVERY)
            due = [each for each in folders.folders(self._archive) if each.behind or (dating and each.listed_at < old)]
            for thread, began in list(map(self._writer, due)):
                thread.join(max(0, began + patience - time.monotonic()))
            if dating:
                folders.pass_over_quiet_events(self._archive)

    def _writer(self, folder: Folder) -> tuple[Thread, float]:
        """One that is under way looks for news before it ends."""
        with self._starting:
            if folder.id not in self._writers or not self._writers[folder.id][0].is_alive():
                thread = Thread(target=self._write, args=[folder], name="backup-list", daemon=True)
                thread.start()
                self._writers[folder.id] = thread, time.monotonic()
            return self._writers[folder.id]

    def _write(self, folder: Folder) -> None:
        # The list stays behind, and Curate says so.
        with suppress(Refusal, OSError):
            refresh(self._archive, folder)
