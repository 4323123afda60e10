"""One backup into one folder. Whatever step it stops at, the snapshots that were good there still are."""

import errno
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from time import sleep
from typing import NamedTuple
from uuid import uuid4

from archive.archive import Archive, persistently
from archive.db.interface import Clash
from archive.integrity import autobackup, last_runs
from archive.integrity.autobackup import Destination, Key, Run, Trouble
from archive.integrity.verify import Fault
from archive.storage.durability import sync_folder
from domain.errors import Conflict, DiskFull, Malformed, Refusal, Unavailable
from domain.text.messages import _, joined, ngettext
from domain.text.wording import Wording
from exchange.backups.automatic import layout, pruning
from exchange.backups.automatic.age_files import check_written, encrypt_written, read_back
from exchange.backups.automatic.keys import key_number
from exchange.backups.automatic.layout import Record, Snapshot, is_home, snapshots_in
from exchange.backups.automatic.media_copies import MediaCopies
from exchange.backups.automatic.places import locate
from exchange.backups.automatic.pruning import Lineage, Plan
from exchange.backups.erasure_list import NewerList
from exchange.backups.folder_lists import keep_list
from exchange.backups.guard import BackupGuard
from exchange.backups.zip_backup import write_without_media
from exchange.files.disk import new_file

Progress = Callable[[float], None]
"""It is told the share that is done, and may stop the work by raising."""
CHECK_EVERY = timedelta(days=30)
SURPLUS = 14
"""Pruning reads all media twice, so it waits for this many snapshots, unless something must go sooner."""
SHORT_OF_ROOM = 5
"""A disk with room for fewer snapshots is nearly full."""
_TURNS_TO_WAIT = 600
"""After a minute it waits for the lock itself, which on a disk that has none is no wait."""


class Away(Unavailable):
    """The folder's disk is not plugged in."""


class Made(NamedTuple):
    snapshot: Snapshot
    copied: int
    """How many media files were new to the folder."""
    removed: int
    """How many older snapshots went."""
    checked: bool
    """Whether all media were read, in the archive and in the folder."""
    faults: list[Fault]
    warning: Wording | None


def back_up(archive: Archive, destination: Destination, progress: Progress, *, check: bool = False) -> Made:
    """It notes how it went. With `check`, it reads everything even if nothing is to be pruned."""
    with _alone(archive, destination, progress):
        before, home = autobackup.last_run(archive, destination.id), Path(destination.path)
        try:
            if (key := autobackup.key(archive)) is None:
                raise Conflict(_("Make a recovery key first."))
            home = locate(archive, destination) or home
            return persistently(lambda: _Backup(archive, destination, home, key, before, progress).run(check=check))
        except (OSError, Refusal) as error:
            trouble, refusal = _explained(error, home)
            if trouble:
                with suppress(Unavailable):
                    autobackup.save_run(
                        archive, destination.id, before._replace(trouble=trouble, cause=refusal.wording)
                    )
            raise refusal from error


@contextmanager
def _alone(archive: Archive, destination: Destination, progress: Progress) -> Iterator[None]:
    """The lock lies with the archive: a stick or a synchronised folder may have none."""
    with ExitStack() as held:
        for _turn in range(_TURNS_TO_WAIT):
            if not archive.media.work.is_held(destination.id):
                break
            progress(0)
            sleep(0.1)
        # An archive on a full or read-only disk must still be backed up.
        with suppress(OSError):
            held.enter_context(archive.media.work.inside(destination.id))
        yield


def _explained(error: OSError | Refusal, home: Path) -> tuple[Trouble | None, Refusal]:
    folder, number = str(home.parent), getattr(error, "errno", None)
    if not is_home(home):
        return None, Away(_("The backups in {folder} are out of reach. Plug their disk in.", folder=folder))
    if number in (errno.ENOSPC, errno.EDQUOT) or (isinstance(error, Refusal) and _has_no_room(home)):
        why = _("The disk of {folder} is full. Make room there, or choose a larger one.", folder=folder)
        return "full", DiskFull(why)
    if isinstance(error, Refusal):
        return "failed", error
    if number == errno.EBADMSG:
        why = _("The disk of {folder} does not give back what was written to it. Replace it.", folder=folder)
        return "failed", Unavailable(why)
    return "failed", Unavailable(_("{folder} cannot be written: {cause}.", folder=folder, cause=error.strerror))


def _has_no_room(home: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(home).free < 1 << 16
    return False


class _Backup:
    """One attempt. It raises `Clash` if something that it holds is erased or closed meanwhile."""

    def __init__(
        self, archive: Archive, destination: Destination, home: Path, key: Key, before: Run, progress: Progress
    ) -> None:
        self._archive, self._destination, self._home, self._key, self._before = archive, destination, home, key, before
        self._progress = progress
        self._done, self._total = 0, 0
        self._unread_list: Wording | None = None
        self._position, self._now = archive.log.end(), archive.timestamp()
        self._earlier = snapshots_in(home)
        self._audit = Lineage(self._earlier)
        self._guard = BackupGuard(archive, self._audit)
        self._media = MediaCopies(archive, self._audit, home, key.recipient, self._step)

    def run(self, *, check: bool) -> Made:
        with self._unfinished() as work:
            self._keep_list()
            self._write_readme(work)
            (new := work / "snapshot").mkdir()
            write = partial(write_without_media, self._archive, audit=self._audit, progress=lambda rows: self._step(0))
            _manifest, written = encrypt_written(write, new / layout.SNAPSHOT_FILE, self._key.recipient)
            check_written(new / layout.SNAPSHOT_FILE, written, self._step)
            # Until somebody has shown that they kept the new key, the old one may be all that opens anything.
            only_key = key_number(self._key.recipient) if self._key.proven else None
            plan = pruning.plan(self._earlier, self._audit, self._now, only_key)
            checked = self._bring_media(work, plan, written.size, check=check)
            record = Record(
                format="custode-snapshot/1",
                seal=str(self._audit.tree.seal()),
                key=key_number(self._key.recipient),
                size=written.size,
                sha256=written.sha256,
                faults=len(self._audit.faults),
                media=self._media.stamps(),
            )
            snapshot = self._publish(new, record)
        safe = checked and not self._audit.faults
        removed = self._prune(plan, snapshot) if safe else 0
        if any(self._archive.log.of_kinds(pruning.ERASURES, self._position, self._archive.log.end())):
            raise Clash
        warning = self._note(plan, record, checked=checked)
        return Made(snapshot, self._media.copied, removed, checked, self._audit.faults, warning)

    @contextmanager
    def _unfinished(self) -> Iterator[Path]:
        """It holds only ciphertext. No parent is ever made: on a bare mount point, that would be the wrong disk."""
        if not is_home(self._home):
            raise FileNotFoundError
        if (folder := self._home / layout.UNFINISHED).is_symlink():
            folder.unlink()
        folder.mkdir(exist_ok=True)
        for left in layout.listing(folder):
            shutil.rmtree(left, ignore_errors=True)
        (work := folder / uuid4().hex[:8]).mkdir()
        try:
            yield work
        finally:
            shutil.rmtree(work, ignore_errors=True)

    def _keep_list(self) -> None:
        """A list that cannot be read must not cost every later backup."""
        try:
            keep_list(self._archive, self._home, named_uniquely=True)
        except NewerList as refusal:
            self._unread_list = refusal.wording
        except Malformed:
            self._unread_list = _(
                "The list of withdrawals in {folder} is damaged. Delete its files custode-erasures*.json, and back up "
                "again.",
                folder=str(self._home),
            )

    def _write_readme(self, work: Path) -> None:
        text, path = Path(__file__).with_name("README.txt").read_bytes(), self._home / "README.txt"
        if not (path.exists() and path.read_bytes() == text):
            with new_file(work / path.name) as file:
                file.write(text)
            (work / path.name).replace(path)

    def _bring_media(self, work: Path, plan: Plan, size: int, *, check: bool) -> bool:
        """True if every original and every copy has been read."""
        media, latest = self._media, next((each.record for each in self._earlier if each.record), None)
        lacking = media.lacking(latest.media if latest else {})
        unused = pruning.unused_media(self._home, self._earlier, media.held)
        check = check or bool(unused) or self._must_check(plan, size)
        self._done, self._total = 0, 2 * media.weight(list(self._audit.files) if check else lacking)
        for digest in lacking:
            media.copy(digest, work)
            self._guard.check()
        for digest in media.unread() if check else ():
            media.check(digest, work)
            self._guard.check()
        return check or len(lacking) == len(self._audit.files)

    def _must_check(self, plan: Plan, size: int) -> bool:
        checked_at = self._before.checked_at or ""
        return (
            bool(plan.outdated)
            or len(plan.surplus) >= SURPLUS
            or (bool(plan.surplus) and shutil.disk_usage(self._home).free < SHORT_OF_ROOM * size)
            or not self._archive.timestamp(-CHECK_EVERY) < checked_at <= self._archive.timestamp()
        )

    def _publish(self, new: Path, record: Record) -> Snapshot:
        with new_file(new / layout.RECORD_FILE) as file:
            file.write(text := record.model_dump_json(indent=1).encode())
        if read_back(new / layout.RECORD_FILE, self._step).size != len(text):
            raise OSError(errno.EBADMSG, "The record was cut short")
        sync_folder(new)
        number = max((each.number for each in self._earlier), default=0) + 1
        folder = self._home / layout.SNAPSHOTS / layout.snapshot_name(number, self._now)
        self._guard.check()
        new.rename(folder)
        sync_folder(folder.parent)
        return Snapshot(folder, number, self._now, record)

    def _prune(self, plan: Plan, new: Snapshot) -> int:
        # Another stick may have taken this one's place, or another computer may have written here.
        if not any(each.folder == new.folder and each.record == new.record for each in snapshots_in(self._home)):
            raise OSError(errno.EBADMSG, "The new snapshot is gone")
        for each in (going := plan.outdated + plan.surplus):
            pruning.remove_snapshot(each)
        sync_folder(self._home / layout.SNAPSHOTS)
        for file in pruning.unused_media(self._home, snapshots_in(self._home), self._media.held):
            file.unlink(missing_ok=True)
            sync_folder(file.parent)
        return len(going)

    def _note(self, plan: Plan, record: Record, *, checked: bool) -> Wording | None:
        faults, before = len(self._audit.faults), self._before
        warning = joined(warnings) if (warnings := list(self._warnings(plan))) else None
        run = Run(
            written_at=self._now,
            position=self._position,
            recipient=self._key.recipient,
            answered=self._destination.asked,
            good_at=before.good_at if faults else self._now,
            checked_at=None if faults else self._now if checked else before.checked_at,
            size=record.size,
            trouble="unsafe" if faults else "kept" if warning else None,
            cause=warning,
        )
        with suppress(Unavailable):
            autobackup.save_run(self._archive, self._destination.id, run)
        last_runs.note(self._archive, "backed_up", faults)
        if checked:
            last_runs.note(self._archive, "verified", faults)
        return warning

    def _warnings(self, plan: Plan) -> Iterator[Wording]:
        if self._audit.faults:
            yield _("The archive is damaged, so no older snapshot was removed. Check the archive.")
            if any(map(self._audit.has_erased_since, plan.outdated)):
                yield _("The older snapshots still hold what has been erased.")
        if self._unread_list:
            yield self._unread_list
        if plan.foreign:
            yield ngettext(
                "One snapshot is kept because this archive does not continue it, or its record is damaged. Erasures "
                "do not reach it. If nobody needs it, delete {names} from {folder}.",
                "{n:,} snapshots are kept because this archive does not continue them, or their records are damaged. "
                "Erasures do not reach them. If nobody needs them, delete {names} from {folder}.",
                len(plan.foreign),
                names=[each.name for each in plan.foreign],
                folder=str(self._home / layout.SNAPSHOTS),
            )

    def _step(self, size: int) -> None:
        self._done += size
        self._progress(min(1, self._done / self._total) if self._total else 0)
