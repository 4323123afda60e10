"""Who gets which file of a recording: its original, or a copy."""

from collections.abc import Collection
from pathlib import Path
from typing import Literal, NamedTuple

from archive.archive import Archive
from archive.copies import making
from archive.copies.recipes import recipe_for
from archive.copies.store import copy_path, is_made
from archive.jobs.ledger import Job, Ledger, job
from archive.state.items import find_recording, no_recording
from archive.storage.child_process import Progress
from archive.storage.media_tags import read_tags
from archive.storage.tiff_pages import further_pages
from archive.transcoding.parts import parts_of
from domain.errors import NotFound, Unavailable
from domain.media.copies import Part, Recipe
from domain.media.recordings import Recording
from domain.media.stretches import Stretch
from domain.media.types import EXTENSIONS
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.privacy.vault_values import Kept
from domain.text.messages import _
from domain.values import Id
from projections.views.overtaken import overtaken


class MediaFile(NamedTuple):
    path: Path
    media_type: str
    file_name: str
    recording: Recording
    recipe: Recipe | None = None
    """None for the original."""
    is_ready: bool = True

    @property
    def is_copy(self) -> bool:
        return self.recipe is not None


class CopyView(View):
    state: Literal["ready", "waiting", "failed"]
    progress: float
    """From 0 to 1."""
    media_type: str
    parts: list[Part]
    original: bool
    """Whether `/media` gives this viewer the original."""
    silenced: list[tuple[float, float]]
    """The seconds between which this viewer hears nothing."""
    pages_left_out: int
    """Of a TIFF with several, the copy has only the first."""


def file_for(
    archive: Archive,
    viewer: Viewer,
    recording: Recording | str,
    part: Part | None = None,
    *,
    clip: Stretch | None = None,
    kept: Kept | None = None,
    narrator: Collection[Id] = (),
) -> MediaFile:
    """A part of the viewer's copy. With no part named, the original to whoever may have all of it.

    `kept` is its file, if a gate has given that already. For a narrator's own page, give their ids.
    """
    if isinstance(recording, str):
        typed, recording = recording, find_recording(archive.log, recording).recording
    else:
        typed = recording.id
    if (kept := kept or archive.gate(viewer).read(recording.file)) is None:
        raise no_recording(typed)
    recipe = recipe_for(recording, kept.value, viewer, clip, narrator)
    if part is None and gets_original(archive, viewer, recipe):
        return _original(archive, recording, kept)
    return copy_file(archive, recording, recipe, part or "copy")


def gets_original(archive: Archive, viewer: Viewer, recipe: Recipe) -> bool:
    if recipe.silenced or recipe.clip:
        return False
    path = archive.media.path(recipe.original)
    return viewer.sees("members") or not read_tags(path, recipe.media_type).has_location


def _original(archive: Archive, recording: Recording, kept: Kept) -> MediaFile:
    path, media_type = archive.media.path(kept.value), recording.media_type
    if not path.is_file():
        raise Unavailable(
            f"The file of recording {recording.id} is missing from the media folder {archive.media.folder}."
        )
    return MediaFile(path, media_type, f"{recording.id}.{EXTENSIONS[media_type]}", recording)


def copy_file(archive: Archive, recording: Recording, recipe: Recipe, part: Part = "copy") -> MediaFile:
    if (known := parts_of(recipe.media_type).get(part)) is None:
        raise NotFound(_("This kind of file has no `{part}`.", part=part))
    path, name = copy_path(archive.media, recipe, part), f"{recording.id}.{part}.{known.extension}"
    return MediaFile(path, known.media_type, name, recording, recipe, is_made(archive.media, recipe))


def made(archive: Archive, file: MediaFile, progress: Progress = lambda done: None) -> MediaFile:
    """The same file, made now if it is not ready."""
    if file.recipe and not making.make(archive, file.recording, file.recipe, progress):
        raise overtaken()
    return file._replace(is_ready=True)


def ask_for(archive: Archive, file: MediaFile) -> Job:
    """Puts a copy that is not ready before all that nobody waits for."""
    assert file.recipe
    return Ledger(archive.database).ask_for(_job(file.recording, file.recipe))


def copy_view(archive: Archive, gate: Gate, recording: Recording) -> CopyView | None:
    """None if the viewer may not have the file."""
    if (kept := gate.read(recording.file)) is None:
        return None
    recipe, parts = recipe_for(recording, kept.value, gate.viewer), parts_of(recording.media_type)
    ready = is_made(archive.media, recipe)
    known = None if ready else Ledger(archive.database).find(_job(recording, recipe).id)
    return CopyView(
        state="ready" if ready else "failed" if known and known.failure else "waiting",
        progress=1 if ready else known.percent / 100 if known and known.state == "running" else 0,
        media_type=parts["copy"].media_type,
        parts=list(parts),
        original=gets_original(archive, gate.viewer, recipe),
        silenced=[(start / 1000, end / 1000) for start, end in recipe.silenced],
        pages_left_out=further_pages(archive.media.path(kept.value), recording.media_type),
    )


def _job(recording: Recording, recipe: Recipe) -> Job:
    return job("copy", recording.id, making.variant_of(recording, recipe), making.expected_seconds(recording, recipe))
