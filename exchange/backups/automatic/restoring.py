"""Restoring an archive from one snapshot, and going on backing up to its folder."""

from collections.abc import Callable

from archive.archive import Archive
from domain.privacy.levels import OPERATOR
from exchange.backups.automatic.commands import Autobackups
from exchange.backups.automatic.layout import Snapshot
from exchange.backups.automatic.reading import Shelf, home_of
from exchange.backups.erasure_list import Lists, lists_in
from exchange.backups.restoring import ROW_BYTES, BeforeCommit, Restored, rehearse_restore, restore_backup


def restore_snapshot(
    archive: Archive | None,
    shelf: Shelf,
    snapshot: Snapshot,
    progress: Callable[[float], None] = lambda share: None,
    *,
    lists: Lists | None = None,
    without_lost_media: bool = False,
    trial: bool = False,
    before_commit: BeforeCommit | None = None,
) -> Restored:
    """With no `archive`, it is a drill. `lists` are by default those beside the snapshot."""
    home, done, total = home_of(snapshot), 0, shelf.held(snapshot).media_bytes or 0

    def step(size: int) -> None:
        nonlocal done
        progress(min(1, (done := done + size) / max(1, total)))

    def advance(rows: int) -> None:
        step(rows * ROW_BYTES)

    # First: a stick that was pulled out after its snapshot was read would seem to have no list.
    lists = lists or lists_in(home)
    with shelf.opened(snapshot, step, without_lost_media=without_lost_media) as (manifest, contents):
        total += (contents.seal.size + manifest.values) * ROW_BYTES
        if archive is None:
            return rehearse_restore(manifest, contents, lists, advance)
        restored = restore_backup(
            archive, manifest, contents, lists, advance, source=home, trial=trial, before_commit=before_commit
        )
    if not trial:
        Autobackups(archive, OPERATOR).carry_on(home, shelf.key)
    return restored
