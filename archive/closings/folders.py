"""The folders that the archive has been backed up to, and how much of it the list in each one knows."""

from pathlib import Path
from typing import NamedTuple

from archive.archive import Archive
from archive.closings.finding import has_closed_since
from archive.storage import noted_acts
from domain.errors import NotFound
from domain.input_types import known_id
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import Id

_FAR_BACK = 200


class Folder(View):
    id: Id
    """Its list has it too, which tells it from another stick at the same path."""
    path: str
    listed_at: str
    behind: bool
    """Whether something has been closed that its list does not know."""


class Extent(NamedTuple):
    """How far an archive has got: the last place of its log, and the number of acts beside the log."""

    place: int
    noted: int


UNKNOWN = Extent(0, -1)


def extent(archive: Archive) -> Extent:
    return Extent(archive.log.end(), noted_acts.count(archive.database))


def is_behind(archive: Archive, listed: Extent) -> bool:
    return listed.noted != noted_acts.count(archive.database) or has_closed_since(archive.log, listed.place)


def folders(archive: Archive) -> list[Folder]:
    """It asks only the database, so no stick can hold it up."""
    rows = archive.database.query("SELECT id, path, listed_at, place, noted FROM backup_folders ORDER BY path, id")
    return [
        Folder(id=identifier, path=path, listed_at=at, behind=is_behind(archive, Extent(*listed)))
        for identifier, path, at, *listed in rows
    ]


def any_remembered(archive: Archive) -> bool:
    return bool(archive.database.query("SELECT 1 FROM backup_folders LIMIT 1"))


def list_folders(archive: Archive, viewer: Viewer) -> list[Folder]:
    viewer.require_to_see("archivist")
    return folders(archive)


def remember(archive: Archive, folder: Id, path: Path, listed: Extent) -> None:
    with archive.database.writing() as session:
        session.run(
            "INSERT INTO backup_folders VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET path = excluded.path, "
            "listed_at = excluded.listed_at, place = excluded.place, noted = excluded.noted",
            (folder, _text(path), archive.timestamp(), *listed),
        )


def note_listed(archive: Archive, folder: Id, listed: Extent) -> None:
    """One that was forgotten meanwhile stays forgotten."""
    with archive.database.writing() as session:
        session.run(
            "UPDATE backup_folders SET listed_at = ?, place = ?, noted = ? WHERE id = ?",
            (archive.timestamp(), *listed, folder),
        )


def pass_over_quiet_events(archive: Archive) -> None:
    """So that asking whether a list is behind never reads far back."""
    end = archive.log.end()
    for folder, place in archive.database.query(
        "SELECT id, place FROM backup_folders WHERE place < ?", [end - _FAR_BACK]
    ):
        if not has_closed_since(archive.log, place):
            with archive.database.writing() as session:
                session.run("UPDATE backup_folders SET place = ? WHERE id = ? AND place = ?", (end, folder, place))


def forget(archive: Archive, viewer: Viewer, typed: str) -> None:
    """Its files stay, and its list is no longer kept up."""
    viewer.require("admin")
    with archive.database.writing() as session:
        if not session.run("DELETE FROM backup_folders WHERE id = ? RETURNING 1", [known_id(typed)]):
            raise NotFound(_("There is no backup folder {typed}.", typed=quoted(typed)))


def forget_all(archive: Archive) -> None:
    with archive.database.writing() as session:
        session.run("DELETE FROM backup_folders")


def _text(path: Path) -> str:
    """A name that is no Unicode cannot be found again, and so its list shows as behind."""
    return str(path).encode(errors="replace").decode()
