"""Uploads that go on after a broken connection. How much has arrived is simply the size of the file."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from archive.archive import Archive
from archive.recordings.additions import already_added
from archive.recordings.commands import Added, Recordings, Target
from archive.storage.durability import sync
from archive.storage.media_files import check_media_size
from domain import streams
from domain.errors import Conflict, FileFault, NotFound, TooLarge, Unavailable
from domain.input_types import known_id
from domain.media.description_fields import RecordingFields
from domain.play.views import View
from domain.privacy.levels import Level, Viewer
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import Id


class UploadView(View):
    id: Id
    size: int
    offset: int
    """How many bytes have arrived. Send the rest from here."""


class WaitingUpload(UploadView):
    begun_by: str
    """An account's id, or `operator`."""
    username: str | None
    begun_at: str


_FILE_NAME = re.compile(r"(?P<id>[0-9a-f-]{36})\.(?P<owner>[\w-]+)(?:\.(?P<begun>\d{1,11}))?\.(?P<size>\d+)")


class Upload:
    """Its file's name holds its id, owner, start and full size, so every server that shares the folder knows it."""

    def __init__(self, archive: Archive, viewer: Viewer, typed: str) -> None:
        viewer.require("member")
        self._media = archive.media
        self.id = known_id(typed) or ""
        found = (
            next((self._media.folder / "incoming").glob(f"{self.id}.{viewer.recorder}.*"), None) if self.id else None
        )
        if found is None:
            raise _no_upload(typed)
        self._path, self.size = found, int(found.suffix[1:])

    @classmethod
    def begin(cls, archive: Archive, viewer: Viewer, size: int) -> "Upload":
        viewer.require("member")
        check_media_size(size)
        identifier, now = archive.new_id(), max(0, int(archive.clock().timestamp()))
        with archive.media.writing():
            (archive.media.incoming() / f"{identifier}.{viewer.recorder}.{now}.{size}").touch(0o600)
        return cls(archive, viewer, identifier)

    @contextmanager
    def _on_disk(self) -> Iterator[None]:
        with self._media.writing():
            try:
                yield
            except FileNotFoundError:
                raise _no_upload(self.id) from None

    def view(self) -> UploadView:
        with self._on_disk():
            return UploadView(id=self.id, size=self.size, offset=self._path.stat().st_size)

    def check_offset(self, offset: int) -> None:
        if offset != (arrived := self.view().offset):
            raise Conflict(_("{arrived} bytes have arrived, so Upload-Offset must be {arrived}.", arrived=arrived))

    def write(self, offset: int, chunk: bytes) -> None:
        """At its own place, so that a connection which was given up for dead can do no harm by waking."""
        if offset + len(chunk) > self.size:
            raise TooLarge(_("That is more than the {size} bytes that the upload was begun with.", size=self.size))
        with self._on_disk(), self._path.open("r+b") as file:
            file.seek(offset)
            file.write(chunk)

    def confirm(self) -> UploadView:
        """What has arrived, once it would outlast a power cut."""
        with self._on_disk(), self._path.open("r+b") as file:
            sync(file)
        return self.view()

    def whole(self) -> Path:
        if (arrived := self.view().offset) < self.size:
            raise Conflict(
                _("Only {arrived} of the upload's {size} bytes have arrived.", arrived=arrived, size=self.size)
            )
        return self._path

    def read(self, most: int) -> bytes:
        """At most one byte more than `most`, so that the reader can tell."""
        with self._on_disk(), self.whole().open("rb") as file:
            return file.read(min(most, self.size) + 1)

    def delete(self) -> None:
        with self._media.writing():
            self._path.unlink(missing_ok=True)


def _no_upload(typed: str) -> NotFound:
    return NotFound(_("You have no upload {typed}.", typed=quoted(typed)))


def keep_upload(
    archive: Archive,
    viewer: Viewer,
    typed: str,
    target: Target,
    speakers: Sequence[str],
    level: Level | None,
    *,
    description: RecordingFields | None = None,
    file_name: str | None = None,
) -> Added:
    """Make a recording of it. The recording takes the upload's id, so a request that is sent again adds nothing."""
    recordings = Recordings(archive, viewer)
    try:
        upload = Upload(archive, viewer, typed)
        added = recordings.add(
            upload.whole(),
            target,
            speakers=speakers,
            level=level,
            identifier=upload.id,
            description=description,
            file_name=file_name,
        )
    except (NotFound, FileFault):
        if earlier := already_added(archive, viewer, known_id(typed) or "", target):
            return earlier
        raise
    with suppress(Unavailable):
        upload.delete()
    return added


def waiting_uploads(archive: Archive) -> list[WaitingUpload]:
    """Everybody's, the oldest first. For one that release 0.1.0 began, the time is that of its last byte."""
    usernames, waiting = dict[str, str](archive.database.query("SELECT id, username FROM accounts")), []
    for file, name in _files(archive):
        with suppress(OSError):
            found = file.stat()
            begun = datetime.fromtimestamp(int(name["begun"] or found.st_mtime), UTC)
            waiting.append(
                WaitingUpload(
                    id=name["id"],
                    size=int(name["size"]),
                    offset=found.st_size,
                    begun_by=name["owner"],
                    username=usernames.get(name["owner"]),
                    begun_at=f"{begun:%Y-%m-%dT%H:%M:%S}.000Z",
                )
            )
    return sorted(waiting, key=lambda each: (each.begun_at, each.id))


def discard_uploads(archive: Archive, ids: Collection[Id]) -> None:
    for file, name in _files(archive):
        if name["id"] in ids:
            with suppress(OSError):
                file.unlink()


def _files(archive: Archive) -> list[tuple[Path, re.Match[str]]]:
    """None if the folder cannot be read, which must not keep anybody from being erased."""
    with suppress(Unavailable):
        return [(file, name) for file in archive.media.arriving() if (name := _FILE_NAME.fullmatch(file.name))]
    return []


def clear_incoming(archive: Archive) -> None:
    """Also of the uploads that became recordings just before a crash, which an erasure would not reach."""
    archive.media.clear_stale()
    for file in archive.media.arriving():
        if (identifier := known_id(file.name.partition(".")[0])) and archive.log.last(streams.recording(identifier)):
            with archive.media.writing():
                file.unlink(missing_ok=True)
