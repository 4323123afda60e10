"""What a restore in the browser keeps in the media folder, since the database is locked for as long as it runs."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from archive.storage.media_files import MediaStore
from domain.errors import Conflict
from domain.text.messages import _

if TYPE_CHECKING:
    from filelock import BaseFileLock

Uploaded = Literal["backup", "list"]
UNDER_WAY = _("A backup is being restored into this archive. Wait until that has ended.")
_PATIENCE_SECONDS = 1
"""Whoever only asks whether a restore runs holds its lock for a moment."""


class FirstRunFolder:
    def __init__(self, media: MediaStore) -> None:
        self._media = media
        self.path = media.work.folder / "first-run"
        self._state = self.path / "state.json"

    def take(self) -> Callable[[], None]:
        """The right to restore, which the system takes back from a process that dies. Gives the way to give it up."""
        with self._media.writing():
            self._make()
            if (lock := self._lock(_PATIENCE_SECONDS)) is None:
                raise Conflict(UNDER_WAY)
        return lock.release

    def is_taken(self) -> bool:
        """By any process of any machine."""
        if self._state.exists():
            with self._media.writing():
                if (lock := self._lock(0.1)) is None:
                    return True
                lock.release()
        return False

    def state(self) -> bytes | None:
        for _turn in range(20):
            with suppress(PermissionError):
                return self._state.read_bytes() if self._state.exists() else None
            time.sleep(0.05)
        return None

    def note(self, state: bytes) -> None:
        """For whoever has taken it."""
        with self._media.writing():
            (new := self.path / "state.new").write_bytes(state)
            # Windows replaces no file while another request reads it, nor reads one that is being replaced.
            for _turn in range(20):
                with suppress(PermissionError):
                    new.replace(self._state)
                    return
                time.sleep(0.05)
            new.replace(self._state)

    def upload(self, what: Uploaded) -> Path:
        return self.path / f"uploaded-{what}"

    def receive(self, what: Uploaded, offset: int, piece: bytes) -> None:
        """A piece may be sent again. One at the start begins a new file."""
        release, file = self.take(), self.upload(what)
        try:
            with self._media.writing():
                if offset > (file.stat().st_size if file.exists() else 0):
                    raise Conflict(_("A part of the file has not arrived. Send it again."))
                with file.open("ab") as growing:
                    growing.truncate(offset)
                    growing.write(piece)
        finally:
            release()

    def drop_uploads(self) -> None:
        for file in self.path.glob("uploaded-*"):
            with suppress(OSError):
                file.unlink()

    def clear(self, *, keep_state: bool = False) -> None:
        """Once the archive is in use. A plain backup holds what a later erasure must not leave behind."""
        with suppress(OSError):
            if self.path.is_dir() and not self.is_taken():
                self.drop_uploads()
                if not keep_state:
                    self._state.unlink(missing_ok=True)

    def _make(self) -> None:
        self._media.work.make_folder()
        self.path.mkdir(mode=0o700, exist_ok=True)

    def _lock(self, patience: float) -> "BaseFileLock | None":
        from filelock import FileLock, Timeout

        lock = FileLock(self.path / "lock", thread_local=False)
        try:
            lock.acquire(timeout=patience, poll_interval=0.02)
        except Timeout:
            return None
        return lock
