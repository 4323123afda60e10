"""A whole restore: the backup, and then all that its lists say was closed since, in one transaction."""

import tempfile
from collections.abc import Callable
from contextlib import closing
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from archive.archive import Archive
from archive.closings import finding, folders
from archive.closings.reapplying import close_again
from archive.db.sqlite import SQLite
from archive.integrity.autobackup import doubt_key
from archive.integrity.erasures import carry
from archive.integrity.restore import Contents, restore
from archive.integrity.verify import Fault, Progress
from archive.repairs import repair
from archive.storage.media_files import MediaStore
from archive.storage.work_files import work_folder
from domain.errors import Malformed
from domain.privacy.closing_acts import Act
from domain.text.messages import _
from exchange.backups.erasure_list import Lists
from exchange.backups.folder_lists import is_there
from exchange.backups.zip_backup import Manifest

ROW_BYTES = 10_000
"""An event or a text takes about as long to restore as this much of a media file."""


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


class Reapplied(NamedTuple):
    manifest: Manifest
    acts: list[Act]
    known_until: date
    listed: bool
    without_password: list[str]


BeforeCommit = Callable[[Archive, Reapplied], None]
"""It is given the archive as it stands inside the transaction."""


def restore_backup(
    archive: Archive,
    manifest: Manifest,
    contents: Contents,
    lists: Lists | None,
    progress: Progress,
    *,
    source: Path | None = None,
    trial: bool = False,
    keep_media: bool = True,
    before_commit: BeforeCommit | None = None,
) -> Restored:
    """`source` is the folder in which the backup lies. If the archive knew it by another path, this is its path now.

    A `trial` knows none of the backup folders: what is erased in it would else be erased in every later restore.
    """
    known, outcome = lists or Lists(), []

    def after_loading(inside: Archive) -> None:
        own = finding.history(inside)
        # An archive with no events yet cannot be told from any other.
        origin = own.origin if contents.seal.size else None
        known_until, listed = knowledge(known, origin, manifest)
        histories = [each for each in known.histories if origin is None or each.origin in (None, origin)]
        held = {each.id for each in own.acts}
        later = {act.id: act for each in histories for act in each.acts if act.id not in held}
        with inside.database.writing() as session:
            carry(session, known.erasures.minus(finding.erasures(inside)))
        locked_out = close_again(inside, list(later.values()), known.erasures.people)
        # A server may show pages from the moment of the commit, so an earlier release's data cannot wait for a start.
        repair(inside)
        doubt_key(inside)
        if trial:
            folders.forget_all(inside)
        _find_folders_again(inside, known, source)
        outcome.append((len(later), known_until, listed, locked_out))
        if before_commit:
            before_commit(inside, Reapplied(manifest, list(later.values()), known_until, listed, locked_out))

    events, erased, faults = restore(archive, contents, known.erasures, progress, after_loading, keep_media=keep_media)
    return Restored(events, erased, faults, *outcome[0])


def knowledge(lists: Lists, origin: str | None, manifest: Manifest) -> tuple[date, bool]:
    """Up to which day withdrawals are known, and whether a list says so. `origin` marks the archive's first event."""
    days = [each.until for each in lists.histories if origin in (None, each.origin)]
    return max([_day(manifest.made_at), *days]), bool(days)


def rehearse_restore(manifest: Manifest, contents: Contents, lists: Lists | None, progress: Progress) -> Restored:
    """The same into a database that is thrown away. Each media file is read and checked, and none is written."""
    with (
        work_folder(Path(tempfile.gettempdir())) as scratch,
        closing(Archive(SQLite(scratch / "drill.sqlite3"), MediaStore(scratch / "media"))) as archive,
    ):
        return restore_backup(archive, manifest, contents, lists, progress, trial=True, keep_media=False)


def _day(made_at: str) -> date:
    try:
        return datetime.fromisoformat(made_at).date()
    except ValueError:
        raise Malformed(_("The backup does not say when it was made.")) from None


def _find_folders_again(archive: Archive, lists: Lists, source: Path | None) -> None:
    """Places in the log are not those of the archive that was backed up, so no list is known to be up to date."""
    with archive.database.writing() as session:
        session.run("UPDATE backup_folders SET place = ?, noted = ?", folders.UNKNOWN)
    for folder in folders.folders(archive):
        if source and folder.id in lists.folders and (Path(folder.path) == source.resolve() or not is_there(folder)):
            folders.remember(archive, folder.id, source.resolve(), folders.extent(archive))
