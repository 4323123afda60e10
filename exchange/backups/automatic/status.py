"""How the automatic backups stand, and what somebody should do about them."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Literal

from archive.archive import Archive
from archive.clock import SLACK
from archive.integrity import autobackup
from archive.integrity.autobackup import Destination, Run
from archive.jobs.ledger import WHOLE_ARCHIVE, Ledger
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import Id
from exchange.backups.automatic.keys import key_number
from exchange.backups.automatic.layout import SNAPSHOTS, is_folder, listing
from exchange.backups.automatic.places import find, share_a_disk
from exchange.backups.automatic.pruning import ERASURES
from exchange.backups.automatic.schedule import first_since, has_lost_snapshot, is_due
from exchange.backups.automatic.writing import SHORT_OF_ROOM

OLD_AFTER = timedelta(days=7)
LITTLE_ROOM = 100_000_000
Kind = Literal["never", "old", "full", "failed", "unsafe", "kept", "erased", "own-disk", "key", "old-key", "lost"]


class BackupWarning(View):
    kind: Kind
    message: str


class KeyView(View):
    number: str
    made_at: str
    proven: bool
    """Whether somebody has typed it back from its sheet."""


class FolderView(View):
    id: Id
    folder: str
    state: Literal["away", "waiting", "running", "idle"]
    progress: float
    good_at: str | None
    """When its last good snapshot was begun."""
    snapshots: int | None
    free_bytes: int | None
    warnings: list[BackupWarning]


class AutobackupStatus(View):
    key: KeyView | None
    good_at: str | None
    folders: list[FolderView]
    warnings: list[BackupWarning]
    """Those of all the folders, and of the key."""


def autobackup_status(archive: Archive, viewer: Viewer, own: Sequence[Path]) -> AutobackupStatus:
    """`own` are the archive's own folders."""
    viewer.require_to_see("archivist")
    key = autobackup.key(archive)
    folders = [_folder(archive, viewer, each, own) for each in autobackup.destinations(archive) if each.active]
    warnings = [warning for each in folders for warning in each.warnings]
    if key and folders and not key.proven:
        unproven = _("Nobody has shown yet that the recovery key was kept. Without it, the backups cannot be opened.")
        warnings.insert(0, BackupWarning(kind="key", message=viewer.hears(unproven)))
    return AutobackupStatus(
        key=KeyView(number=key_number(key.recipient), made_at=key.made_at, proven=key.proven) if key else None,
        good_at=max((each.good_at for each in folders if each.good_at), default=None),
        folders=folders,
        warnings=warnings,
    )


def _folder(archive: Archive, viewer: Viewer, destination: Destination, own: Sequence[Path]) -> FolderView:
    home, run, free = find(destination), autobackup.last_run(archive, destination.id), None
    with suppress(OSError):
        free = shutil.disk_usage(home).free if home else None
    folder = str((home or Path(destination.path)).parent)
    jobs = (each for each in Ledger(archive.database).of(WHOLE_ARCHIVE) if each.variant.startswith(destination.id))
    states = {each.state: each for each in jobs}
    running = states.get("running")
    waits = home and states.keys() != {"failed"} and is_due(archive, destination, home, run)
    warnings = list(_warnings(archive, run, folder, free, busy=bool(running)))
    if unusable := _why_unusable(archive, home, run, folder):
        warnings += [unusable] * (not running)
    if home and not destination.synchronised and any(share_a_disk(home, each) for each in own):
        same = _(
            "{folder} is on the same disk as the archive, so a theft or a breakdown would take both. Choose a stick, "
            "another disk or a synchronised folder.",
            folder=folder,
        )
        warnings.append(("own-disk", same))
    return FolderView(
        id=destination.id,
        folder=folder,
        state="away" if home is None else "running" if running else "waiting" if waits else "idle",
        progress=running.percent / 100 if running else 0,
        good_at=None if unusable else run.good_at,
        snapshots=sum(map(is_folder, listing(home / SNAPSHOTS))) if home else None,
        free_bytes=free,
        warnings=[BackupWarning(kind=kind, message=viewer.hears(message)) for kind, message in warnings],
    )


def _why_unusable(archive: Archive, home: Path | None, run: Run, folder: str) -> tuple[Kind, Wording] | None:
    if home and has_lost_snapshot(home, run):
        return "lost", _("The last backup is no longer in {folder}, or is cut short.", folder=folder)
    if run.recipient and (key := autobackup.key(archive)) and run.recipient != key.recipient:
        why = _(
            "The backups in {folder} open only with the earlier key {number}, until the next one there.",
            folder=folder,
            number=key_number(run.recipient),
        )
        return "old-key", why
    return None


def _warnings(
    archive: Archive, run: Run, folder: str, free: int | None, *, busy: bool
) -> Iterator[tuple[Kind, Wording]]:
    if run.trouble and run.cause:
        yield run.trouble, run.cause
    if run.good_at is None and not busy:
        yield "never", _("No good backup has been made to {folder} yet.", folder=folder)
    elif run.good_at and not archive.timestamp(-OLD_AFTER) < run.good_at <= archive.timestamp(SLACK):
        yield "old", _("No good backup has been made to {folder} in the last week.", folder=folder)
    if run.trouble != "full" and free is not None and free < max(LITTLE_ROOM, SHORT_OF_ROOM * run.size):
        yield "full", _("The disk of {folder} is nearly full.", folder=folder)
    if run.written_at and not busy and first_since(archive, run, ERASURES):
        erased = _("The backups in {folder} hold what has since been erased, until the next one there.", folder=folder)
        yield "erased", erased
