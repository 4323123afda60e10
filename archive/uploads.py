"""Uploads that go on after a broken connection. How much has arrived is simply the size of the file."""

from pathlib import Path

from archive.archive import Archive
from archive.media import check_media_size
from domain.access import Viewer
from domain.errors import Conflict, NotFound, TooLarge
from domain.notation import known_id
from domain.phrases import quoted
from domain.play.views import View
from domain.values import Id


class UploadView(View):
    id: Id
    size: int
    offset: int
    """How many bytes have arrived. Send the rest from here."""


class Upload:
    """Its file's name holds its id, its owner and its full size, so every server that shares the folder knows it."""

    def __init__(self, archive: Archive, viewer: Viewer, typed: str) -> None:
        viewer.require("member")
        self._media = archive.media
        self.id = known_id(typed) or ""
        found = (
            next((self._media.folder / "incoming").glob(f"{self.id}.{viewer.recorder}.*"), None) if self.id else None
        )
        if found is None:
            raise NotFound(f"You have no upload {quoted(typed)}.")
        self._path, self.size = found, int(found.suffix[1:])

    @classmethod
    def begin(cls, archive: Archive, viewer: Viewer, size: int) -> "Upload":
        viewer.require("member")
        check_media_size(size)
        identifier = archive.new_id()
        with archive.media.writing():
            (archive.media.incoming() / f"{identifier}.{viewer.recorder}.{size}").touch(0o600)
        return cls(archive, viewer, identifier)

    def view(self) -> UploadView:
        with self._media.writing():
            return UploadView(id=self.id, size=self.size, offset=self._path.stat().st_size)

    def check_offset(self, offset: int) -> None:
        if offset != (arrived := self.view().offset):
            raise Conflict(f"{arrived} bytes have arrived, so Upload-Offset must be {arrived}.")

    def write(self, offset: int, chunk: bytes) -> None:
        """At its own place, so that a connection which was given up for dead can do no harm by waking."""
        if offset + len(chunk) > self.size:
            raise TooLarge(f"That is more than the {self.size} bytes that the upload was begun with.")
        with self._media.writing(), self._path.open("r+b") as file:
            file.seek(offset)
            file.write(chunk)

    def whole(self) -> Path:
        if (arrived := self.view().offset) < self.size:
            raise Conflict(f"Only {arrived} of the upload's {self.size} bytes have arrived.")
        return self._path

    def delete(self) -> None:
        with self._media.writing():
            self._path.unlink(missing_ok=True)
