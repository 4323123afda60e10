"""Takes back the media files of a restore that never committed.

That needs two witnesses: a list in the media folder, and a row of `upkeep` that the commit deletes. So neither an
empty database nor another archive's can make files go.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from archive.archive import Archive
from archive.db.interface import Session
from archive.storage import vault
from archive.storage.work_files import write_durably
from domain.errors import Unavailable

_LIST = "restore-"


class Placements:
    def __init__(self, archive: Archive, identifier: str) -> None:
        self._archive = archive
        self._id = f"{_LIST}{identifier}"
        self._list = archive.media.work.folder / self._id

    def take_over(self, session: Session) -> None:
        """Call it in the restore's transaction. This restore may reuse the files that an earlier one has listed."""
        session.run_many("DELETE FROM upkeep WHERE what = ?", [[self._id]])
        with self._archive.media.writing():
            for earlier in list(self._list.parent.glob(f"{_LIST}*")):
                earlier.unlink(missing_ok=True)

    def note(self, digest: str) -> None:
        """Before the file is placed. One that is there already is not this restore's to take back."""
        with self._archive.media.writing():
            if not self._archive.media.path(digest).exists():
                write_durably(self._list, f"{digest}\n".encode())

    def settle(self) -> None:
        archive = self._archive
        with archive.media.writing(), archive.database.writing() as session:
            session.lock("media")
            if session.run("SELECT 1 FROM upkeep WHERE what = ?", [self._id]) and self._list.exists():
                for digest in self._list.read_text("ascii", "replace").split():
                    if not vault.uses_file(session, digest):
                        archive.media.remove(digest)
            self._list.unlink(missing_ok=True)
            session.run_many("DELETE FROM upkeep WHERE what = ?", [[self._id]])


@contextmanager
def placing_media(archive: Archive) -> Iterator[Placements]:
    """Around a restore's transaction."""
    placements = Placements(archive, identifier := str(uuid4()))
    with archive.media.work_folder(identifier):
        with archive.database.writing() as session:
            session.run("INSERT INTO upkeep VALUES (?, ?, 0)", [f"{_LIST}{identifier}", archive.timestamp()])
        try:
            yield placements
        finally:
            # If the database itself has failed, a later start clears up.
            with suppress(Unavailable):
                placements.settle()


def undo_killed_restores(archive: Archive) -> None:
    """Sweep the work folders first: a restore that still has one is alive."""
    for (what,) in archive.database.query("SELECT what FROM upkeep WHERE what LIKE ?", [f"{_LIST}%"]):
        if not archive.media.work.has(identifier := what.removeprefix(_LIST)):
            Placements(archive, identifier).settle()
