"""Reading a folder of automatic backups with the recovery key: what it holds, and a snapshot to restore."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, cast

from archive.db.disk_errors import cannot_write
from archive.integrity.restore import Contents
from domain.errors import FileFault, Malformed, NotFound
from domain.play.views import View
from domain.text.messages import Either, _, joined, ngettext
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.backups.automatic.age_files import Plaintext, Step, Undecryptable, Write, decrypt
from exchange.backups.automatic.keys import RecoveryKey, WrongKey, key_number
from exchange.backups.automatic.layout import (
    Part,
    Snapshot,
    homes_in,
    is_home,
    media_in,
    media_name,
    parts_among,
    snapshots_in,
    whole,
)
from exchange.backups.zip_backup import Manifest, read_open_backup
from exchange.files.checksummed_writer import IN_MEMORY


class Unrestorable(Malformed):
    """A snapshot is damaged, or one of its files is missing."""

    code = "damaged-snapshot"

    def __init__(self, why: Wording, older: Snapshot | None, *, only_media: bool) -> None:
        self.older = older.name if older else None
        """The next snapshot that has all its files, to be offered."""
        self.only_media = only_media
        """Whether all the rest can be had with `without_lost_media`."""
        offer = _("There is no older snapshot that is whole.")
        advice = ["With --without-lost-media, all the rest of this one is restored."] if only_media else []
        if older:
            offer = _("There is an older snapshot, of {day}.", day=older.made_at[:10])
            advice.insert(0, f"Restore it with --snapshot {older.name}.")
        super().__init__(joined([why, offer]), advice=" ".join(advice))


class Held(View):
    """A snapshot, as far as the names and sizes of its files tell."""

    name: str
    made_at: str
    events: int | None
    """With the next three, `null` if its record is lost."""
    media: int | None
    media_bytes: int | None
    faults: int | None
    """Those that the archive had."""
    whole: bool
    missing_media: int


class Shelf:
    """The snapshots in a folder that one key opens, the newest first."""

    def __init__(self, folder: Path, key: RecoveryKey) -> None:
        self.key = key
        found = [each for home in homes_in(folder) for each in snapshots_in(home)]
        if not found:
            raise NotFound(_("There is no automatic backup in {folder}.", folder=str(folder)))
        mine = [each for each in found if self._is_for_the_key(each)]
        if not mine:
            numbers = sorted({each.record.key for each in found if each.record})
            why = _("This is key {number}, which does not open these backups.", number=key_number(key.recipient))
            raise WrongKey(why.then(_("They need key {numbers}.", numbers=Either(numbers)) if numbers else None))
        # Numbers count only within one of Custode's folders.
        latest = {home_of(each): each.made_at for each in reversed(mine)}
        self.snapshots = sorted(mine, key=lambda each: (latest[home_of(each)], home_of(each)), reverse=True)
        self._media = {home: media_in(home) for home in latest}

    def _is_for_the_key(self, snapshot: Snapshot) -> bool:
        if snapshot.record and snapshot.record.key == key_number(self.key.recipient):
            return True
        # A record can be damaged, so the file has the last word.
        with (
            suppress(OSError, Undecryptable),
            closing(Plaintext(partial(decrypt, snapshot.file, key=self.key))) as text,
        ):
            return bool(text.read(1))
        return False

    def chosen(self, name: str | None = None) -> Snapshot:
        """By its name or its number; by default the newest."""
        for each in self.snapshots:
            if name is None or name.strip() in (each.name, str(each.number), f"{each.number:06}"):
                return each
        raise NotFound(_("This key opens no snapshot {name} here.", name=quoted(name or "")))

    def longer_than(self, snapshot: Snapshot) -> Snapshot | None:
        """One with more events: an older snapshot was restored, and that archive has gone on backing up."""
        own = snapshot.seal
        return next((each for each in self.snapshots if own and each.seal and each.seal.size > own.size), None)

    def held(self, snapshot: Snapshot) -> Held:
        record, seal = snapshot.record, snapshot.seal
        media = [whole(self.parts(snapshot, name)) for name in record.media] if record else []
        size = snapshot.file.stat().st_size if snapshot.file.is_file() else 0
        return Held(
            name=snapshot.name,
            made_at=snapshot.made_at,
            events=seal.size if seal else None,
            media=len(media) if record else None,
            media_bytes=sum(part.size for parts in media for part in parts) if record else None,
            faults=record.faults if record else None,
            whole=all(media) and (size == record.size if record else size > 0),
            missing_media=media.count([]),
        )

    def parts(self, snapshot: Snapshot, name: str) -> list[Part]:
        return [each for each in parts_among(self._media[home_of(snapshot)].get(name, [])) if each.has_its_size()]

    def refusal(self, snapshot: Snapshot, why: Wording, *, media: str | None = None) -> Unrestorable:
        """`media` names the file that is at fault."""
        _check_in_reach(snapshot)
        older = (
            each
            for each in self.snapshots[self.snapshots.index(snapshot) + 1 :]
            if self.held(each).whole and each.record and media not in each.record.media and each.is_intact(_no_step)
        )
        return Unrestorable(why, next(older, None), only_media=media is not None)

    @contextmanager
    def opened(
        self, snapshot: Snapshot, step: Step, *, without_lost_media: bool = False
    ) -> Iterator[tuple[Manifest, Contents]]:
        """`step` is told of the bytes of media as they are read."""
        with ExitStack() as held:
            # With no name, so no kill leaves it behind.
            plain = held.enter_context(SpooledTemporaryFile(IN_MEMORY))
            self._decrypt(snapshot, plain)
            manifest, contents = held.enter_context(read_open_backup(plain, snapshot.name))
            media = _Media(self, snapshot, step, lenient=without_lost_media)
            yield manifest, contents._replace(files=media, open_file=media.open)

    def _decrypt(self, snapshot: Snapshot, plain: IO[bytes]) -> None:
        def write(piece: bytes) -> None:
            try:
                plain.write(piece)
            except OSError as error:
                raise cannot_write("The folder for temporary files", error) from error

        try:
            return decrypt(snapshot.file, write, self.key)
        except FileNotFoundError:
            why = _("The file {file} is missing.", file=str(snapshot.file)).then(_still_arriving())
        except (OSError, Undecryptable):
            why = _("The snapshot {name} is damaged.", name=snapshot.name)
        raise self.refusal(snapshot, why)


def home_of(snapshot: Snapshot) -> Path:
    return snapshot.folder.parent.parent


def _check_in_reach(snapshot: Snapshot) -> None:
    """The files of a stick that was pulled out are not lost."""
    if not is_home(home := home_of(snapshot)):
        raise FileFault(_("The backups in {folder} are out of reach. Plug their disk in.", folder=str(home.parent)))


def _no_step(size: int) -> None:
    return


def _still_arriving() -> Wording:
    return _("If the folder is synchronised, wait until all of it has arrived.")


class _Media(Collection[str]):
    """A snapshot's originals, by their hashes. Those can be asked for, but not listed."""

    def __init__(self, shelf: Shelf, snapshot: Snapshot, step: Step, *, lenient: bool) -> None:
        self._shelf, self._snapshot, self._step, self._lenient = shelf, snapshot, step, lenient
        self._chosen: dict[str, tuple[str, list[Part]]] = {}
        needed = snapshot.record.media if snapshot.record and not lenient else ()
        if missing := [name for name in needed if not whole(shelf.parts(snapshot, name))]:
            raise self._refusal(missing)

    def _refusal(self, missing: list[str]) -> Unrestorable:
        why = ngettext(
            "One media file is missing from the backup, or is cut short.",
            "{n:,} media files are missing from the backup, or are cut short.",
            len(missing),
        )
        return self._shelf.refusal(self._snapshot, why.then(_still_arriving()), media=missing[0])

    def __contains__(self, digest: object) -> bool:
        """False only for one that the archive itself lacked, or that may be done without."""
        if digest in self._chosen:
            return True
        names = [media_name(self._shelf.key.recipient, str(digest), damaged=each) for each in (False, True)]
        for name in names:
            parts = self._shelf.parts(self._snapshot, name)
            if self._lenient or len(parts) > len(whole(parts)):
                parts = whole([each for each in parts if each.is_intact(_no_step)]) or ([] if self._lenient else parts)
            if parts := whole(parts):
                self._chosen[str(digest)] = name, parts
                return True
        _check_in_reach(self._snapshot)
        record = self._snapshot.record
        if not self._lenient and (record is None or any(each in record.media for each in names)):
            raise self._refusal(names[:1])
        return False

    def __iter__(self) -> Iterator[str]:
        return iter(self._chosen)

    def __len__(self) -> int:
        return len(self._chosen)

    def open(self, digest: str) -> IO[bytes]:
        if digest not in self:
            raise FileFault(_("The media file {digest} is not in the backup.", digest=digest))
        return cast(IO[bytes], closing(Plaintext(partial(self._produce, *self._chosen[digest]), self._step)))

    def _produce(self, name: str, parts: list[Part], write: Write) -> None:
        for part in parts:
            try:
                decrypt(part.path, write, self._shelf.key)
            except BrokenPipeError:
                return
            except (OSError, Undecryptable) as error:
                why = _("The file {file} is damaged, or cannot be read.", file=str(part.path))
                raise self._shelf.refusal(self._snapshot, why, media=name) from error
