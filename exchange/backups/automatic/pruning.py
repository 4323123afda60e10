"""Which snapshots and media files a folder no longer needs."""

import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from archive.db.raw_rows import RawEvent
from archive.integrity.verify import Audit
from archive.storage.envelope import topic_of
from domain.privacy.erasure import PersonErased, WordsErased
from domain.publishing.seals import Seal
from exchange.backups.automatic.layout import RECORD_FILE, Snapshot, listing, media_in

ERASURES = (PersonErased, WordsErased)
LATEST, DAYS, MONTHS = 3, 7, 12
"""Those are kept: the very latest, and the last of each of the latest days and months that have any."""
_ERASURE_TOPICS = {topic_of(kind, version + 1) for kind in ERASURES for version in range(kind.version)}


class Lineage(Audit):
    """An audit that also finds out which earlier snapshots this log extends, and which precede an erasure."""

    def __init__(self, earlier: Iterable[Snapshot]) -> None:
        super().__init__()
        self._sizes = {seal.size for each in earlier if (seal := each.seal)}
        self._extended: set[Seal] = {self.tree.seal()}
        self.last_erasure = 0

    def event(self, raw: RawEvent) -> None:
        super().event(raw)
        if self.tree.size in self._sizes:
            self._extended.add(self.tree.seal())
        if raw.topic in _ERASURE_TOPICS:
            self.last_erasure = self.tree.size

    def extends(self, snapshot: Snapshot) -> bool:
        return snapshot.seal in self._extended

    def has_erased_since(self, snapshot: Snapshot) -> bool:
        return (seal := snapshot.seal) is not None and seal.size < self.last_erasure


class Plan(NamedTuple):
    outdated: list[Snapshot]
    """They precede an erasure, or are for a key that has been replaced."""
    surplus: list[Snapshot]
    kept: list[Snapshot]
    foreign: list[Snapshot]
    """This log does not extend them, or nothing says what they hold. They are never removed."""


def plan(earlier: list[Snapshot], lineage: Lineage, now: str, only_key: str | None) -> Plan:
    """For the moment when a new snapshot joins the `earlier` ones, which come newest first."""
    made = Plan([], [], [], [])
    days, months = {now[:10]}, {now[:7]}
    for each in earlier:
        if each.record is None or not lineage.extends(each):
            made.foreign.append(each)
        elif lineage.has_erased_since(each) or only_key not in (None, each.record.key):
            made.outdated.append(each)
        elif _is_first_of(each.made_at[:10], days, DAYS) | _is_first_of(each.made_at[:7], months, MONTHS):
            made.kept.append(each)
        else:
            (made.kept if len(made.kept) < LATEST - 1 else made.surplus).append(each)
    return made


def _is_first_of(period: str, seen: set[str], most: int) -> bool:
    if is_first := period not in seen and len(seen) < most:
        seen.add(period)
    return is_first


def unused_media(home: Path, remaining: Iterable[Snapshot], needed: Iterable[str]) -> list[Path]:
    used = set(needed)
    for each in remaining:
        if each.record is None:
            return []
        used.update(each.record.media)
    return [file for name, files in media_in(home).items() if name not in used for file in files]


def remove_snapshot(snapshot: Snapshot) -> None:
    """Its record goes last, so that after a kill the rest is still known for what it is."""
    for each in sorted(listing(snapshot.folder), key=lambda file: file.name == RECORD_FILE):
        remove: Callable[[Path], None] = shutil.rmtree if each.is_dir() and not each.is_symlink() else Path.unlink
        with suppress(FileNotFoundError):
            remove(each)
    with suppress(OSError):
        snapshot.folder.rmdir()
