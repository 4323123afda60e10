"""Making a copy, as a job or at once."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from archive.archive import Archive
from archive.copies.recipes import recipes, recipes_to_prepare
from archive.copies.store import is_made, publish, recipe_name, remove_outdated, without_erased_clips
from archive.state.items import find_recording
from archive.storage import vault
from archive.storage.child_process import Progress, run_apart
from domain.errors import Refusal, Unavailable
from domain.media.copies import Recipe
from domain.media.recordings import Recording
from domain.media.stretches import open_ended
from domain.media.types import sort_of
from domain.text.messages import _
from domain.values import Id

LEAST_SECONDS = 300
PATIENCE = 30
"""How many times as long as expected a copy may take, beyond those seconds."""
_SPEEDS = {"audio": 30, "video": 1}
"""Seconds of a recording that a slow laptop copies in one."""
_SPEECH_BYTES = 4000
"""In a second, for a file that does not state its length."""


def expected_seconds(recording: Recording, recipe: Recipe) -> int:
    if (speed := _SPEEDS.get(sort_of(recording.media_type))) is None:
        return 1
    length = (recording.added.duration_ms or 0) // 1000 or recording.size // _SPEECH_BYTES
    # A damaged file may claim any length.
    length = min(length, recording.size // 10)
    return 1 + (min(length, (recipe.clip[1] - recipe.clip[0]) // 1000) if recipe.clip else length) // speed


def variant_of(recording: Recording, recipe: Recipe) -> str:
    """What a job calls this copy. It changes when the original is replaced."""
    return recipe_name(recipe, recording.file)


def review_copies(archive: Archive, recording: Recording) -> Mapping[str, int]:
    """Removes those that are outdated, and gives those that are missing."""
    if (original := _original(archive, recording)) is None:
        return {}
    # Windows keeps a file that is being played. It is never served again, and an erasure tries once more.
    with suppress(Unavailable):
        remove_outdated(archive, original)
    wanted = recipes_to_prepare(without_erased_clips(archive, recording), original)
    missing = (each for each in wanted if not is_made(archive.media, each))
    return {variant_of(recording, recipe): expected_seconds(recording, recipe) for recipe in missing}


def make_variant(archive: Archive, identifier: Id, variant: str, progress: Progress) -> None:
    recording = find_recording(archive.log, identifier).recording
    original = _original(archive, recording)
    for recipe in recipes(recording, original) if original else ():
        if variant_of(recording, recipe) == variant:
            make(archive, recording, recipe, progress)


def make(archive: Archive, recording: Recording, recipe: Recipe, progress: Progress = lambda done: None) -> bool:
    """False if an erasure or a closing has overtaken the recipe."""
    if is_made(archive.media, recipe):
        return True
    source = archive.media.path(recipe.original)

    def watch(done: float = 0) -> None:
        """An erasure thus stops the work within a second."""
        if not source.is_file():
            raise Unavailable(_("The original is missing from the media folder."))
        progress(done)

    try:
        watch()
        with archive.media.work_folder() as work:
            with archive.media.writing():
                (made := work / "copy").mkdir(mode=0o700)
            seconds = LEAST_SECONDS + PATIENCE * expected_seconds(recording, recipe)
            to_the_end = recipe._replace(silenced=open_ended(recipe.silenced, recording.whole[1]))
            run_apart(_transcode, source, to_the_end, made, seconds=seconds, progress=watch)
            return publish(archive, recipe, made)
    except Refusal:
        if _original(archive, recording) is None:
            return False
        raise


def _transcode(source: Path, recipe: Recipe, folder: Path, progress: Progress) -> None:
    """Only the child loads the decoders."""
    from archive.transcoding import make_copy

    make_copy(source, recipe, folder, progress)


def _original(archive: Archive, recording: Recording) -> str | None:
    kept = vault.read(archive.database, [recording.file]).get(recording.file)
    return kept.value if kept else None
