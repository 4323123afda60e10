"""A folder of automatic backups or a backup file, as a page offers them: what each holds, and its restore."""

import io
import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from hashlib import sha256
from pathlib import Path

import orjson

from archive.archive import Archive
from archive.integrity.restore import Contents
from domain import streams
from domain.errors import FileFault, Malformed, Refusal
from domain.play.views import View
from domain.text.messages import _
from exchange.backups.automatic.keys import RecoveryKey
from exchange.backups.automatic.reading import Shelf, home_of
from exchange.backups.automatic.restoring import restore_snapshot
from exchange.backups.erasure_list import FILE_NAME, Lists, NewerList, lists_in, read_list
from exchange.backups.restoring import ROW_BYTES, BeforeCommit, Restored, knowledge, restore_backup
from exchange.backups.zip_backup import Manifest, read_open_backup

Share = Callable[[float], None]


class Holdings(View):
    """Before whatever has been erased or withdrawn since is taken out."""

    made_at: str
    evenings: int
    entries: int
    recordings: int
    """With photographs and documents."""
    accounts: int
    size: int
    known_until: date
    listed: bool
    """Whether a list knows what this archive has closed. If not, `known_until` is the backup's own day."""


class FromFolder:
    def __init__(
        self, folder: Path, key: RecoveryKey, snapshot: str | None, given_list: Path | None, *, lenient: bool
    ) -> None:
        self.shelf = Shelf(folder, key)
        self.snapshot = self.shelf.chosen(snapshot)
        self._lists, self._lenient = _lists(home_of(self.snapshot), given_list), lenient

    def holdings(self) -> Holdings:
        """It reads no media."""
        with self.shelf.opened(self.snapshot, lambda size: None, without_lost_media=self._lenient) as found:
            size = (self.shelf.held(self.snapshot).media_bytes or 0) + self.snapshot.file.stat().st_size
            return _holdings(*found, self._lists, size)

    def restore(self, archive: Archive, progress: Share, before_commit: BeforeCommit, *, trial: bool) -> Restored:
        return restore_snapshot(
            archive,
            self.shelf,
            self.snapshot,
            progress,
            lists=self._lists or Lists(),
            without_lost_media=self._lenient,
            trial=trial,
            before_commit=before_commit,
        )


class FromFile:
    def __init__(self, file: Path, given_list: Path | None, *, uploaded: bool) -> None:
        self._file, self._folder = file, None if uploaded else file.parent
        self._name = _("The file") if uploaded else file.name
        if not file.is_file():
            raise FileFault(_("{name} is no longer there. Choose it again.", name=self._name))
        self._lists = _lists(self._folder, given_list)

    def holdings(self) -> Holdings:
        """It reads no media, so only the restore compares the checksum."""
        with self._opened(lambda size: None, checked=False) as found:
            return _holdings(*found, self._lists, self._file.stat().st_size)

    def restore(self, archive: Archive, progress: Share, before_commit: BeforeCommit, *, trial: bool) -> Restored:
        with self._opened(lambda size: None, checked=False) as (manifest, contents):
            # It is read twice: for its checksum, and for what it holds.
            done, total = 0, 2 * self._file.stat().st_size + (contents.seal.size + manifest.values) * ROW_BYTES

        def step(size: int) -> None:
            nonlocal done
            progress(min(1, (done := done + size) / total))

        with self._opened(step, checked=True) as found:
            return restore_backup(
                archive,
                *found,
                self._lists,
                lambda rows: step(rows * ROW_BYTES),
                source=self._folder,
                trial=trial,
                before_commit=before_commit,
            )

    @contextmanager
    def _opened(self, step: Callable[[int], None], *, checked: bool) -> Iterator[tuple[Manifest, Contents]]:
        try:
            file = _Metered(self._file, step)
        except OSError as error:
            raise FileFault(_("{source} cannot be read: {cause}.", source=self._name, cause=error.strerror)) from None
        with file, read_open_backup(file, self._name, checked=checked) as found:
            yield found


class _Metered(io.BufferedReader):
    def __init__(self, path: Path, step: Callable[[int], None]) -> None:
        super().__init__(io.FileIO(os.fspath(path)))
        self._step = step

    def read(self, size: int | None = -1, /) -> bytes:
        self._step(len(piece := super().read(size)))
        return piece


def _holdings(manifest: Manifest, contents: Contents, lists: Lists | None, size: int) -> Holdings:
    evenings, origin = 0, None
    for stored in contents.events:
        origin = origin or sha256(stored).hexdigest()[:32]
        event = orjson.loads(stored)
        evenings += event["position"] == 1 and streams.kind_of(str(event["stream"])) == "game"
    # What was erased still has its stream, but no value.
    owners = {each.owner for each in contents.values if each.kind == "file" or streams.kind_of(each.owner) == "entry"}
    kinds = Counter(map(streams.kind_of, owners))
    known_until, listed = knowledge(lists or Lists(), origin, manifest)
    return Holdings(
        made_at=manifest.made_at,
        evenings=evenings,
        entries=kinds["entry"],
        recordings=kinds["recording"],
        accounts=sum(1 for _row in contents.tables["accounts"]),
        size=size,
        known_until=known_until,
        listed=listed,
    )


def _lists(beside: Path | None, given: Path | None) -> Lists | None:
    """A list that was given may stand in for a damaged one."""
    try:
        # It says nothing of which folder this is.
        own = read_list(given)._replace(folders=frozenset()) if given else None
    except NewerList:
        raise
    except Refusal:
        why = _("That is not a list of withdrawals, or it is damaged. The list is called {name}.", name=FILE_NAME)
        raise Malformed(why) from None
    try:
        found = lists_in(beside) if beside else None
    except NewerList:
        raise
    except Refusal:
        if own:
            return own
        why = _(
            "The list of withdrawals in {folder} is damaged. Add a good copy of {name} from another backup folder. "
            "If there is none, take the damaged one out of the folder.",
            folder=str(beside),
            name=FILE_NAME,
        )
        raise Malformed(why) from None
    return found.plus(own) if found and own else found or own
