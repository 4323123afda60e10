"""The files of one export: originals where its level may have all of them, and otherwise copies, made if need be."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from hashlib import file_digest
from pathlib import Path
from typing import NamedTuple

from archive.archive import Archive
from archive.copies.recipes import recipe_for
from archive.state.items import find_recording
from domain.errors import Conflict, Refusal, Unavailable
from domain.media.recordings import Recording
from domain.privacy.levels import Viewer
from domain.privacy.vault_values import Kept
from domain.values import Id
from projections.export.corpus_types import File
from projections.export.guard import ExportGuard
from projections.export.scope import Copy, Files
from projections.views.clips import heard_clips
from projections.views.media_files import MediaFile, copy_file, gets_original, made

Copying = Callable[[int], AbstractContextManager[Callable[[int], None]]]
"""Given a number of steps, it yields the function that is told of them."""
_STEPS_A_COPY = 100
MOST_LARGE_PICTURES = 300


def unwatched(steps: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda steps: None)


class Wanted(NamedTuple):
    id: Id
    """The recording's, or a clip's."""
    recording: Recording
    allowed_by: Kept
    copy: MediaFile | None
    """None for the original."""


def wanted_files(archive: Archive, viewer: Viewer, recordings: Sequence[Id]) -> Iterator[Wanted]:
    """It makes nothing."""
    for identifier in recordings:
        recording, gate = find_recording(archive.log, identifier).recording, archive.gate(viewer)
        if kept := gate.read(recording.file):
            recipe = recipe_for(recording, kept.value, viewer)
            copy = None if gets_original(archive, viewer, recipe) else copy_file(archive, recording, recipe)
            yield Wanted(identifier, recording, kept, copy)
        for heard in () if kept else heard_clips(gate, recording):
            recipe = recipe_for(recording, heard.original.value, viewer, heard.clip.stretch_ms)
            yield Wanted(heard.clip.id, recording, heard.voice, copy_file(archive, recording, recipe))


def wanted_pictures(archive: Archive, viewer: Viewer, photographs: Sequence[Id]) -> Iterator[Wanted]:
    """For a document's pages: never the original, which has its tags. Very many are small, or Word would not cope."""
    for identifier in photographs:
        recording = find_recording(archive.log, identifier).recording
        if kept := archive.gate(viewer).read(recording.file):
            recipe, is_large = recipe_for(recording, kept.value, viewer), len(photographs) <= MOST_LARGE_PICTURES
            copy = copy_file(archive, recording, recipe, "medium" if is_large else "small")
            yield Wanted(identifier, recording, kept, copy)


class Supply:
    """All is chosen and made before the export's first byte, so that what it states of itself is true."""

    def __init__(self, archive: Archive, wanted: Iterable[Wanted], guard: ExportGuard, copying: Copying) -> None:
        self._archive = archive
        self._paths: dict[str, Path] = {}
        self.files = Files()
        self.given: set[Id] = set()
        """The recordings and clips that have a file."""
        self.failures: dict[Id, Refusal] = {}
        self.copies: dict[Id, Path] = {}
        self.people: dict[Id, Sequence[Id]] = {}
        """Those who are heard or seen in each copy."""
        copies: dict[Id, MediaFile] = {}
        for each in wanted:
            guard.rely_on(each.recording)
            self.given.add(each.id)
            if each.copy:
                guard.hold(each.allowed_by.owner, [each.allowed_by])
                copies[each.id], self.people[each.id] = each.copy, each.allowed_by.speakers
        waiting = sum(not each.is_ready for each in copies.values())
        with (copying if waiting else unwatched)(waiting * _STEPS_A_COPY) as advance:
            for identifier, copy in copies.items():
                guard.check()
                self._add(identifier, copy, advance)
        guard.check()

    def path(self, file: File) -> Path:
        return self._paths.get(file.digest) or self._archive.media.path(file.digest)

    def _add(self, identifier: Id, copy: MediaFile, advance: Callable[[int], None]) -> None:
        assert copy.recipe
        told = 0

        def progress(done: float) -> None:
            nonlocal told
            told, before = max(told, round(done * _STEPS_A_COPY)), told
            advance(told - before)

        try:
            digest, size = _measured(made(self._archive, copy, progress).path)
        except Conflict:
            raise
        except Refusal as refusal:
            self.failures[identifier] = refusal
            self.files.left_out.append(identifier)
            self.given.remove(identifier)
        else:
            self._paths[digest], silenced = copy.path, list(copy.recipe.silenced)
            stated = Copy(of=identifier, media_type=copy.media_type, size=size, sha256=digest, silenced_ms=silenced)
            self.files.copies.append(stated)
            self.copies[identifier] = copy.path
        if not copy.is_ready:
            progress(1)


def _measured(path: Path) -> tuple[str, int]:
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest(), file.tell()
    except OSError as error:
        raise Unavailable(f"Its copy cannot be read: {error.strerror}.") from None
