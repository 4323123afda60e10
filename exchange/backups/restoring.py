"""A whole restore: the backup, and then all that its lists say was closed since, in one transaction."""

import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import NamedTuple

from archive.archive import Archive
from archive.closings import finding, folders
from archive.closings.reapplying import close_again
from archive.db.sqlite import SQLite
from archive.integrity.erasures import carry
from archive.integrity.restore import Contents, restore
from archive.integrity.verify import Fault, Progress
from archive.storage.media_files import MediaStore
from archive.storage.work_files import work_folder
from domain.errors import Malformed
from exchange.backups.erasure_list import Lists
from exchange.backups.folder_lists import is_there
from exchange.backups.zip_backup import Manifest


class Restored(NamedTuple):
    events: int
    erased: int
    """How many names, texts and files were kept out."""
    faults: list[Fault]
    """Those that the archive already had when it was backed up."""
    closed: int
    """How many acts were later than the backup."""
    known_until: date
    """Whatever was closed after this day is open again."""
    listed: bool
    """Whether any list knew what this archive has closed. If not, that day is the backup's own."""
    without_password: list[str]
    """The usernames whose password was changed since. Each needs a reset link."""


def restore_backup(
    archive: Archive,
    manifest: Manifest,
    contents: Contents,
    lists: Lists | None,
    progress: Progress,
    *,
    source: Path | None = None,
    keep_media: bool = True,
) -> Restored:
    """`source` is the folder in which the backup lies. If the archive knew it by another path, this is its path now."""
    known, made_on, outcome = lists or Lists(), _day(manifest.made_at), []

    def after_loading(inside: Archive) -> None:
        own = finding.history(inside)
        # An archive with no events yet cannot be told from any other.
        origin = own.origin if contents.seal.size else None
        histories = [each for each in known.histories if origin is None or each.origin in (None, origin)]
        held = {each.id for each in own.acts}
        later = {act.id: act for each in histories for act in each.acts if act.id not in held}
        with inside.database.writing() as session:
            carry(session, known.erasures.minus(finding.erasures(inside)))
        locked_out = close_again(inside, list(later.values()), known.erasures.people)
        _find_folders_again(inside, known, source)
        days = [each.until for each in histories if origin in (None, each.origin)]
        outcome.append((len(later), max([made_on, *days]), bool(days), locked_out))

    events, erased, faults = restore(archive, contents, known.erasures, progress, after_loading, keep_media=keep_media)
    return Restored(events, erased, faults, *outcome[0])


def rehearse_restore(manifest: Manifest, contents: Contents, lists: Lists | None, progress: Progress) -> Restored:
    """The same into a database that is thrown away. Each media file is read and checked, and none is written."""
    with (
        work_folder(Path(tempfile.gettempdir())) as scratch,
        closing(Archive(SQLite(scratch / "drill.sqlite3"), MediaStore(scratch / "media"))) as archive,
    ):
        return restore_backup(archive, manifest, contents, lists, progress, keep_media=False)


def _day(made_at: str) -> date:
    try:
        return date.fromisoformat(made_at[:10])
    except ValueError:
        raise Malformed("The backup does not say when it was made.") from None


def _find_folders_again(archive: Archive, lists: Lists, source: Path | None) -> None:
    """Places in the log are not those of the archive that was backed up, so no list is known to be up to date."""
    with archive.database.writing() as session:
        session.run("UPDATE backup_folders SET place = ?, noted = ?", folders.UNKNOWN)
    for folder in folders.folders(archive):
        if source and folder.id in lists.folders and (Path(folder.path) == source.resolve() or not is_there(folder)):
            folders.remember(archive, folder.id, source.resolve(), folders.extent(archive))
