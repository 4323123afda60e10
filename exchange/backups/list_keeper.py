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
from exchange.backups.folder_lists import list_marks, refresh

_DATED_EVERY = timedelta(hours=12)
"""With nothing new, a list still comes to know of a later day."""
_REST_SECONDS = 30
"""After a folder has refused the list."""
WATCHED_EVERY_SECONDS = 60
"""A synchroniser, or somebody who copies a folder back, may put an older list in its place."""


class ListKeeper:
    """None of its methods fails. Their `patience` is in seconds, from when the writing of a list began."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._writers: dict[Id, tuple[Thread, float]] = {}
        self._rests: dict[Id, float] = {}
        self._watched: dict[Id, float] = {}
        self._marks: dict[Id, tuple[int, ...] | None] = {}
        self._starting = Lock()
        self._seen = folders.UNKNOWN
        with suppress(Refusal):
            self._seen = folders.extent(archive)

    def after_act(self, patience: float) -> None:
        """It does nothing unless something was closed since it was last called."""
        with suppress(Refusal):
            if folders.any_remembered(self._archive):
                seen, self._seen = self._seen, folders.extent(self._archive)
                if folders.is_behind(self._archive, seen):
                    self.catch_up(patience)

    def catch_up(self, patience: float) -> None:
        with suppress(Refusal):
            for thread, began in [self._writer(each) for each in folders.folders(self._archive) if each.behind]:
                thread.join(max(0, began + patience - time.monotonic()))

    def look_round(self) -> None:
        """For a server to call every few seconds. It waits for no folder."""
        with suppress(Refusal):
            old = self._archive.timestamp(-_DATED_EVERY)
            for each in folders.folders(self._archive):
                now, is_stale = time.monotonic(), each.behind or each.listed_at < old
                if self._rests.get(each.id, 0) < now and (is_stale or self._watched.get(each.id, 0) < now):
                    self._watched[each.id] = now + WATCHED_EVERY_SECONDS
                    self._writer(each, if_changed=not is_stale)
            folders.pass_over_quiet_events(self._archive)

    def _writer(self, folder: Folder, *, if_changed: bool = False) -> tuple[Thread, float]:
        """One that is under way looks for news before it ends."""
        with self._starting:
            if folder.id not in self._writers or not self._writers[folder.id][0].is_alive():
                thread = Thread(target=self._write, args=[folder, if_changed], name="backup-list", daemon=True)
                thread.start()
                self._writers[folder.id] = thread, time.monotonic()
            return self._writers[folder.id]

    def _write(self, folder: Folder, if_changed: bool) -> None:
        try:
            marks = list_marks(folder)
            if not if_changed or marks != self._marks.get(folder.id) or self._is_behind(folder):
                refresh(self._archive, folder)
            self._marks[folder.id] = marks
        except (Refusal, OSError):
            # The list stays behind, and Curate says so.
            self._rests[folder.id] = time.monotonic() + _REST_SECONDS

    def _is_behind(self, folder: Folder) -> bool:
        """An act may be waiting for this very thread."""
        return any(each.behind and each.id == folder.id for each in folders.folders(self._archive))
