"""When a backup is due, and the job that makes it."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from archive.archive import Archive
from archive.clock import SLACK
from archive.integrity import autobackup
from archive.integrity.autobackup import Destination, Run
from archive.jobs.kinds import ArchiveJobKind
from archive.storage.child_process import Progress
from domain.events import Event
from domain.play.events import GameEnded
from domain.text.messages import _
from exchange.backups.automatic.layout import has_snapshot, listing
from exchange.backups.automatic.places import find
from exchange.backups.automatic.pruning import ERASURES
from exchange.backups.automatic.writing import Away, back_up
from exchange.backups.erasure_list import FILE_NAME

DAILY = timedelta(hours=20)
"""Less than a day, for a laptop that is switched on for an hour each evening."""
EXPECTED_SECONDS = 60


def first_since(archive: Archive, run: Run, kinds: Collection[type[Event]]) -> int:
    """The place in the log of the first such event that the last snapshot may lack; or 0."""
    return next((each.order for each in archive.log.of_kinds(kinds, run.position, archive.log.end())), 0)


def has_lost_snapshot(home: Path, run: Run) -> bool:
    return run.written_at is not None and not has_snapshot(home, run.written_at, run.size)


def is_due(archive: Archive, destination: Destination, home: Path, run: Run) -> bool:
    """`home` is where the folder is now. Under a new path, only a backup finds its list again."""
    key = autobackup.key(archive)
    return key is not None and (
        not archive.timestamp(-DAILY) < (run.written_at or "") <= archive.timestamp(SLACK)
        or (run.recipient, run.answered) != (key.recipient, destination.asked)
        or run.trouble in ("full", "failed")
        or str(home) != destination.path
        or has_lost_snapshot(home, run)
        or not (run.trouble or home / FILE_NAME in listing(home))
        or bool(first_since(archive, run, (GameEnded, *ERASURES)))
    )


def variant(archive: Archive, destination: Destination) -> str:
    """One that has failed for good is a new job in the next hour, or when somebody asks."""
    return f"{destination.id} {destination.asked} {int(archive.clock().timestamp()) // 3600}"


def _due(archive: Archive) -> dict[str, float]:
    return {
        variant(archive, each): EXPECTED_SECONDS
        for each in autobackup.destinations(archive)
        if each.active and (home := find(each)) and is_due(archive, each, home, autobackup.last_run(archive, each.id))
    }


def _run(archive: Archive, variant: str, progress: Progress) -> None:
    for each in autobackup.destinations(archive):
        if each.active and variant.startswith(each.id):
            # It is due again as soon as the folder is back.
            with suppress(Away):
                back_up(archive, each, progress)


BACKUP = ArchiveJobKind(_("Making the automatic backup"), _due, _run)
