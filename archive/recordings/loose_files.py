"""Files that may hold somebody's words though nothing says whose, so that no erasure takes them unasked."""

from collections.abc import Collection
from contextlib import suppress

from archive.archive import Archive
from archive.db.interface import Session
from archive.recordings.uploads import WaitingUpload, discard_uploads, waiting_uploads
from domain.errors import Unavailable
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.values import Id


class LooseFiles(View):
    uploads: list[WaitingUpload]
    """Those that were begun, and neither kept nor given up."""
    strays: int
    """How many files in the media folder belong to no recording."""
    out_of_reach: list[str]
    """The folders, absent now, in which a backup or an export was left unfinished."""


def loose_files(archive: Archive, viewer: Viewer) -> LooseFiles:
    viewer.require_to_see("archivist")
    with archive.database.reading() as session:
        strays = len(_strays(archive, session))
    # A folder's name need not be text.
    away = [str(each).encode(errors="replace").decode() for each in archive.media.work.out_of_reach()]
    return LooseFiles(uploads=waiting_uploads(archive), strays=strays, out_of_reach=away)


def discard_loose_files(archive: Archive, viewer: Viewer, uploads: Collection[Id], *, strays: bool) -> None:
    """What cannot be deleted stays listed."""
    viewer.require("archivist")
    discard_uploads(archive, uploads)
    if strays:
        with suppress(Unavailable), archive.database.writing() as session:
            session.lock("media")
            for digest in _strays(archive, session):
                archive.media.remove(digest)


def _strays(archive: Archive, session: Session) -> set[str]:
    """They may also be the only copies of what a lost database held, which is why a person must decide."""
    stored = archive.media.stored()
    used = session.run("SELECT value FROM vault WHERE kind = 'file'") if stored else []
    return stored - {value.decode(errors="replace") if isinstance(value, bytes) else value for (value,) in used}
