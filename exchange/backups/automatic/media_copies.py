"""Brings each original into a folder once, and finds out whether the copies that are there still hold."""

import errno
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import IO

from archive.archive import Archive
from archive.db.interface import Clash
from archive.integrity.verify import Audit
from archive.storage.durability import sync_folder
from archive.storage.media_files import CHUNK
from exchange.backups.automatic import layout
from exchange.backups.automatic.age_files import Ciphertext, Step, check_written, encrypt
from exchange.backups.automatic.layout import Part, media_in, media_name, part_path, parts_among, whole


class _Unreadable(Exception):
    """The archive's own file, and not the folder."""


class _Original:
    def __init__(self, file: IO[bytes], step: Step) -> None:
        self.digest = sha256()
        self.left_of_part = 0
        self._file, self._step = file, step

    def read(self, size: int) -> bytes:
        try:
            piece = self._file.read(min(size, self.left_of_part))
        except OSError:
            raise _Unreadable from None
        self.left_of_part -= len(piece)
        self.digest.update(piece)
        self._step(len(piece))
        return piece


class MediaCopies:
    def __init__(self, archive: Archive, audit: Audit, home: Path, recipient: str, step: Step) -> None:
        self._archive, self._audit, self._home, self._recipient, self._step = archive, audit, home, recipient, step
        self._found = media_in(home)
        self._read: set[str] = set()
        """The originals that were read in this run, with their copies."""
        self.held: dict[str, list[Part]] = {}
        self.copied = 0

    def stamps(self) -> dict[str, int]:
        return {name: _stamp(parts) for name, parts in self.held.items()}

    def lacking(self, stamps: Mapping[str, int]) -> list[str]:
        """A copy with its size, and the time that the last snapshot noted, is taken as good without being read."""
        return [digest for digest in self._audit.files if not self._holds(self._name(digest), stamps)]

    def weight(self, digests: list[str]) -> int:
        return sum(self._size(each) for each in digests)

    def unread(self) -> list[str]:
        return [digest for digest in self._audit.files if digest not in self._read]

    def check(self, digest: str, work: Path) -> None:
        """Reads the original and its copy. A damaged copy is made anew."""
        if not self._holds(self._name(digest), {}):
            return self.copy(digest, work)
        self._check_original(digest)
        return self._step(self._size(digest))

    def copy(self, digest: str, work: Path) -> None:
        self._read.add(digest)
        faults, damaged = len(self._audit.faults), self._name(digest, damaged=True)
        if self._holds(damaged, {}):
            self._check_original(digest)
            if len(self._audit.faults) > faults:
                return
            del self.held[damaged]
        try:
            written, found = self._encrypt(digest, work)
        except _Unreadable:
            written, found = [], None
        if found != digest:
            self._check_original(digest)
            if len(self._audit.faults) == faults:
                # It could be read this time.
                raise Clash
        if written:
            self._place(self._name(digest) if found == digest else damaged, written)

    def _encrypt(self, digest: str, work: Path) -> tuple[list[tuple[Path, Ciphertext]], str]:
        try:
            file = self._archive.media.path(digest).open("rb", buffering=CHUNK)
        except OSError:
            raise _Unreadable from None
        with file:
            size, original, written = os.fstat(file.fileno()).st_size, _Original(file, self._step), []
            if size > shutil.disk_usage(work).free:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            for number in range(max(1, -(-size // layout.PART_BYTES))):
                original.left_of_part = layout.PART_BYTES
                written.append((path := work / f"part-{number}", encrypt(original.read, path, self._recipient)))
                check_written(*written[-1], self._step)
        return written, original.digest.hexdigest()

    def _place(self, name: str, written: list[tuple[Path, Ciphertext]]) -> None:
        placed = [part_path(self._home, name, at, len(written), each) for at, (_path, each) in enumerate(written, 1)]
        for folder in (placed[0].parent.parent, placed[0].parent):
            folder.mkdir(exist_ok=True)
        for (path, _written), target in zip(written, placed, strict=True):
            path.rename(target)
        for folder in placed[0].parents[:3]:
            sync_folder(folder)
        for spoiled in self._found.get(name, ()):
            spoiled.unlink(missing_ok=True)
        self._found[name], self.held[name] = placed, list(parts_among(placed))
        self.copied += 1

    def _holds(self, name: str, stamps: Mapping[str, int]) -> bool:
        sized = [each for each in parts_among(self._found.get(name, [])) if each.has_its_size()]
        parts = whole(sized)
        if parts and stamps.get(name) != _stamp(parts):
            parts = whole(list(self._intact(sized)))
        if parts:
            self.held[name] = parts
        else:
            self.held.pop(name, None)
        return bool(parts)

    def _intact(self, parts: list[Part]) -> Iterator[Part]:
        return (each for each in parts if each.is_intact(self._step))

    def _check_original(self, digest: str) -> None:
        if not self._audit.check_file(self._archive, digest):
            # It was erased meanwhile, and a snapshot must be of a state that the archive really had.
            raise Clash

    def _name(self, digest: str, *, damaged: bool = False) -> str:
        return media_name(self._recipient, digest, damaged=damaged)

    def _size(self, digest: str) -> int:
        with suppress(OSError):
            return self._archive.media.path(digest).stat().st_size
        return 0


def _stamp(parts: list[Part]) -> int:
    return max(each.path.stat().st_mtime_ns for each in parts) // 1000
