"""The backup, `custode-backup/1`: one ZIP file, whose comment is the SHA-256 of all the bytes before it."""

import json
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO, Annotated, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from pydantic import BaseModel, Field, PositiveInt, StrictInt, StrictStr, TypeAdapter

from archive.archive import Archive, retried
from archive.db import schema
from archive.db.interface import Clash, Parameter, Row
from archive.db.plain_tables import Column, plain_tables
from archive.db.raw_rows import RawValue, Snapshot, snapshot
from archive.integrity.restore import Contents
from archive.integrity.verify import Audit, Fault, Progress
from archive.storage.media_files import CHUNK
from domain.errors import Conflict, FileFault, Malformed, TooLarge
from domain.publishing.seals import Seal
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import VAULT
from exchange.backups.erasure_list import FILE_NAME
from exchange.backups.folder_lists import keep_list
from exchange.backups.guard import BackupGuard
from exchange.files import zip_reader
from exchange.files.checksummed_writer import Outlet
from exchange.files.disk import replacing
from projections.views.overtaken import overtaken

FORMAT = "custode-backup/1"
_CHECKSUM = 64
_LONGEST_TEXT = 1_000_000
"""As a line of JSON. A longer line is made of ids and hashes, which pack only a few times smaller."""
_Number = Annotated[StrictInt, Field(ge=-(2**31), lt=2**31)]
_PLAIN_ROW = TypeAdapter(dict[str, StrictStr | Annotated[StrictInt, Field(ge=-(2**63), lt=2**63)] | None])


class Manifest(BaseModel):
    format: str
    schema_version: PositiveInt
    made_at: str
    seal: str
    values: int


class _Value(BaseModel):
    digest: str
    salt: str
    value: str
    kind: str
    owner: str
    move: _Number | None
    speakers: Annotated[list[str], Field(fail_fast=True)]
    closed_to: str | None = None
    checksum: str | None = None
    """Schema 1 had none."""

    def raw(self) -> RawValue:
        salt, speakers = bytes.fromhex(self.salt), " ".join(self.speakers)
        raw = RawValue(self.digest, salt, self.value.encode(), self.kind, self.owner, self.move, speakers)
        return raw._replace(closed_to=self.closed_to, checksum=self.checksum or raw.due_checksum())


class Backup(NamedTuple):
    seal: Seal
    faults: list[Fault]
    """Texts and files that were already damaged. They are backed up as they are."""


@retried
def write_backup(archive: Archive, path: Path, progress: Progress) -> Backup:
    if path.name == FILE_NAME:
        raise FileFault(f"{FILE_NAME} is the name of the list of erasures. Choose another.")
    audit = Audit()
    guard = BackupGuard(archive, audit)
    with replacing(path, archive.media.work, guard.check) as file:
        # Before any refusal: a damaged archive is just when an old backup will be restored.
        keep_list(archive, path.parent)
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as bundle:
            with snapshot(archive.database) as stored:
                _write_events(bundle, stored, audit, progress)
                _write_rows(bundle, stored, audit, archive.timestamp(), progress)
            for _unused in _write_media(bundle, archive, audit):
                guard.check()
            bundle.comment = b"0" * _CHECKSUM
        file.write(_checksum(file))
        _check_no_worse(path, audit)
    return Backup(audit.tree.seal(), audit.faults)


def stream_backup(archive: Archive, sent: Callable[[Backup], None]) -> Iterator[bytes]:
    """The same file in pieces; `sent` is called once the last was taken. It breaks off if it is overtaken.

    The database is read at once, so that a slow reader holds up no erasure. Media files pass through as they are read.
    """
    audit = Audit()
    guard = BackupGuard(archive, audit)
    try:
        with closing(_pieces(archive, audit)) as pieces:
            for piece in pieces:
                guard.check()
                yield piece
    except Clash:
        raise overtaken() from None
    sent(Backup(audit.tree.seal(), audit.faults))


def _pieces(archive: Archive, audit: Audit) -> Generator[bytes]:
    with Outlet(_CHECKSUM) as outlet:
        with ZipFile(outlet, "w", ZIP_DEFLATED, compresslevel=1) as bundle:
            with snapshot(archive.database) as stored:
                _write_events(bundle, stored, audit, lambda rows: None)
                _write_rows(bundle, stored, audit, archive.timestamp(), lambda rows: None)
            for _unused in _write_media(bundle, archive, audit):
                yield from outlet.drain()
            bundle.comment = b"0" * _CHECKSUM
        yield from outlet.drain()
        yield outlet.digest.hexdigest().encode()


def write_without_media(archive: Archive, file: IO[bytes], audit: Audit, progress: Progress) -> Manifest:
    """The same file, for a backup that keeps its media elsewhere: the `audit` then lists them. It never seeks."""
    with Outlet(_CHECKSUM) as outlet:
        with ZipFile(outlet, "w", ZIP_DEFLATED, compresslevel=1) as bundle, snapshot(archive.database) as stored:
            _write_events(bundle, stored, audit, progress)
            manifest = _write_rows(bundle, stored, audit, archive.timestamp(), progress)
            bundle.comment = b"0" * _CHECKSUM
        for piece in outlet.drain():
            file.write(piece)
        file.write(outlet.digest.hexdigest().encode())
    return manifest


def _check_no_worse(path: Path, audit: Audit) -> None:
    """A mistyped data folder, or a disk that is not mounted, must not cost a good backup."""
    try:
        with path.open("rb") as file, zip_reader.open_zip(file) as earlier:
            events = Seal.read(str(_manifest(earlier)["seal"])).size
    except (OSError, Malformed, *zip_reader.DAMAGE):
        return
    if audit.faults or events > audit.tree.size:
        why = (
            "this archive has faults"
            if audit.faults
            else f"it has {events:,} events, and this archive {audit.tree.size:,}"
        )
        raise Conflict(f"The backup {path} was not replaced: {why}. Choose another name.")


def _write_events(bundle: ZipFile, stored: Snapshot, audit: Audit, progress: Progress) -> None:
    with bundle.open("events.jsonl", "w", force_zip64=True) as lines:
        for event in stored.events():
            audit.event(event)
            lines.write(event.stored + b"\n")
            progress(1)


def _write_rows(bundle: ZipFile, stored: Snapshot, audit: Audit, now: str, progress: Progress) -> Manifest:
    if audit.faults:
        raise Conflict(
            _("The log is damaged, so no backup of it could be restored. Run `custode verify`; keep the older backups.")
        )
    with bundle.open("vault.jsonl", "w", force_zip64=True) as lines:

        def written() -> Iterator[RawValue]:
            for value in stored.values():
                text = value.value.decode(errors="replace")
                # Nobody can read a text that no event refers to, and a restore would refuse it.
                if audit.seen.users(VAULT + value.digest):
                    lines.write(_line(value._asdict() | {"value": text, "speakers": value.speakers.split()}))
                yield value

        audit.values(written(), progress)
    for table, columns in plain_tables().items():
        names = [each.name for each in columns]
        with bundle.open(f"{table}.jsonl", "w", force_zip64=True) as lines:
            lines.writelines(_line(dict(zip(names, row, strict=True))) for row in stored.rows(table, names))
    manifest = Manifest(
        format=FORMAT,
        schema_version=len(schema.MIGRATIONS),
        made_at=now,
        seal=str(audit.tree.seal()),
        values=stored.count("vault"),
    )
    bundle.writestr("manifest.json", manifest.model_dump_json(indent=1))
    return manifest


def _write_media(bundle: ZipFile, archive: Archive, audit: Audit) -> Iterator[None]:
    """Pauses after each piece."""
    for digest in audit.files:
        original = None
        with suppress(OSError):
            original = archive.media.path(digest).open("rb")
        if original:
            with original, bundle.open(ZipInfo(f"media/{digest}"), "w", force_zip64=True) as copy:
                while piece := original.read(CHUNK):
                    copy.write(piece)
                    yield
        if not audit.check_file(archive, digest):
            # It was erased meanwhile, and a backup must be of a state that the archive really had.
            raise Clash


def _line(fields: dict[str, object]) -> bytes:
    return json.dumps(fields, ensure_ascii=False, default=lambda salt: salt.hex()).encode() + b"\n"


def _checksum(file: IO[bytes]) -> bytes:
    """Of all but the end of the file, where it leaves the file's position."""
    digest, left = sha256(), max(0, file.seek(0, 2) - _CHECKSUM)
    file.seek(0)
    while left and (chunk := file.read(min(left, CHUNK))):
        digest.update(chunk)
        left -= len(chunk)
    file.seek(file.tell())
    return digest.hexdigest().encode()


@contextmanager
def read_backup(path: Path) -> Iterator[tuple[Manifest, Contents]]:
    """Checks every byte of the file before it yields anything of it."""
    try:
        with path.open("rb") as file, read_open_backup(file, str(path)) as found:
            yield found
    except OSError as error:
        raise FileFault(f"{path} cannot be read: {error.strerror}.") from None


@contextmanager
def read_open_backup(
    file: IO[bytes], name: str | Wording, *, checked: bool = True
) -> Iterator[tuple[Manifest, Contents]]:
    """Unless it is to be `checked`, which reads all of it, it need only end in something like a checksum."""
    damaged = _("{name} is damaged or cut short, or is no backup of Custode's: its checksum does not fit.", name=name)
    try:
        if not checked:
            file.seek(max(0, file.seek(0, 2) - _CHECKSUM))
        if not (_checksum(file) == file.read() if checked else re.fullmatch(b"[0-9a-f]{64}", file.read())):
            raise Malformed(damaged)
        with zip_reader.open_zip(file) as bundle:
            yield _contents(bundle)
    except OSError as error:
        raise FileFault(_("{source} cannot be read: {cause}.", source=name, cause=error.strerror)) from None
    except (TypeError, *zip_reader.DAMAGE) as error:
        if not checked and _checksum(file) != file.read():
            raise Malformed(damaged) from None
        raise Malformed(
            _("{name} does not hold what a backup must ({cause}).", name=name, cause=type(error).__name__)
        ) from error


def _manifest(bundle: ZipFile) -> dict[str, Any]:
    with bundle.open("manifest.json") as member:
        return TypeAdapter(dict[str, Any]).validate_json(member.read(_LONGEST_TEXT))


def _cell(saved: str | int | None, column: Column) -> Parameter:
    return bytes.fromhex(str(saved)) if column.holds_bytes and saved is not None else saved


def _contents(bundle: ZipFile) -> tuple[Manifest, Contents]:
    found = _manifest(bundle)
    if found["format"] != FORMAT or found["schema_version"] > len(schema.MIGRATIONS):
        raise Malformed(_("This backup was made by a newer Custode. Upgrade Custode to restore it."))
    manifest = Manifest.model_validate(found)

    def lines(name: str) -> Iterator[bytes]:
        longest = _LONGEST_TEXT + 20 * bundle.getinfo(f"{name}.jsonl").compress_size
        with bundle.open(f"{name}.jsonl") as member:
            while line := member.readline(longest):
                if len(line) >= longest:
                    raise TooLarge(
                        _("The backup's {name}.jsonl unpacks to a longer line than Custode ever writes.", name=name)
                    )
                yield line.removesuffix(b"\n")

    def rows(name: str, columns: Sequence[Column]) -> Iterator[Row]:
        for fields in map(_PLAIN_ROW.validate_json, lines(name)):
            yield tuple(_cell(fields[each.name], each) for each in columns)

    if any(each.filename.startswith("media/") and each.compress_type != ZIP_STORED for each in bundle.infolist()):
        raise Malformed(_("The backup holds a packed media file, which Custode never writes. It could fill the disk."))
    values = (_Value.model_validate_json(line).raw() for line in lines("vault"))
    tables = {table: rows(table, columns) for table, columns in plain_tables(manifest.schema_version).items()}
    files = {name.removeprefix("media/") for name in bundle.namelist()}
    return manifest, Contents(
        Seal.read(manifest.seal),
        lines("events"),
        values,
        manifest.schema_version,
        tables,
        files,
        lambda digest: bundle.open(f"media/{digest}"),
    )
