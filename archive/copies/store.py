"""Where copies lie: a folder for each original, and in it one for each recipe, which is there whole or not at all.

They are in `copies/` in the media folder. A copy is made in a work folder and moved there under the lock that an
erasure takes too.

Copies go with their original, and so does any that no level can be given any more. Backups leave them out, and they
are safe to delete: a request or `custode jobs run` makes a missing one again, and so does a worker that starts with
no `copies/` at all. An upgraded or restored archive gets its copies from the first worker that runs.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from archive.archive import Archive
from archive.copies.recipes import recipes
from archive.state.items import find_recording
from archive.storage import vault
from archive.storage.durability import sync_file
from archive.storage.media_files import MediaStore, remove_folder
from archive.transcoding.parts import parts_of
from domain import streams
from domain.errors import FileFault
from domain.media.copies import Part, Recipe
from domain.media.recordings import Recording

EDITION = 1
"""Raise it to have all copies made again."""
_WHOLE = "whole-"


def recipe_name(recipe: Recipe, salt: str = "") -> str:
    """It tells nothing of the original."""
    made_by = f"{salt} {EDITION} {recipe.media_type} {recipe.silenced} {recipe.clip}"
    return ("part-" if recipe.silenced or recipe.clip else _WHOLE) + sha256(made_by.encode()).hexdigest()[:16]


def _folder(media: MediaStore, recipe: Recipe) -> Path:
    return media.copies_of(recipe.original) / recipe_name(recipe)


def copy_path(media: MediaStore, recipe: Recipe, part: Part) -> Path:
    return _folder(media, recipe) / parts_of(recipe.media_type)[part].name


def is_made(media: MediaStore, recipe: Recipe) -> bool:
    return all(copy_path(media, recipe, part).is_file() for part in parts_of(recipe.media_type))


def publish(archive: Archive, recipe: Recipe, made: Path) -> bool:
    """False if an erasure or a closing has overtaken the recipe. An erasure that comes later waits for the lock."""
    media, target = archive.media, _folder(archive.media, recipe)
    with media.writing():
        for part in parts_of(recipe.media_type).values():
            sync_file(made / part.name)
    with archive.database.deriving() as session, media.writing():
        session.lock("media")
        if target.name not in _current(archive, recipe.original):
            return False
        if not is_made(media, recipe):
            remove_folder(target)
            target.parent.mkdir(parents=True, exist_ok=True)
            made.rename(target)
    return True


def remove_outdated(archive: Archive, original: str) -> None:
    """The copies of this original that nobody can be given any more."""
    folder = archive.media.copies_of(original)
    if (found := _names(folder)) and found - _current(archive, original):
        with archive.database.deriving() as session, archive.media.writing():
            session.lock("media")
            for name in _names(folder) - _current(archive, original):
                remove_folder(folder / name)


def remove_all_outdated(archive: Archive) -> None:
    """After an erasure, which may have taken a stretch, or one of two recordings that share a file."""
    if not archive.media.copies.is_dir():
        return
    for (file,) in archive.database.query("SELECT DISTINCT value FROM vault WHERE kind = 'file'"):
        original = file.decode(errors="replace") if isinstance(file, bytes) else str(file)
        # A value that is no hash is for `verify` to report, and has no copies.
        with suppress(FileFault), archive.media.writing():
            # A whole copy holds just what its original does, and goes with that.
            if any(not name.startswith(_WHOLE) for name in _names(archive.media.copies_of(original))):
                remove_outdated(archive, original)


def without_erased_clips(archive: Archive, recording: Recording) -> Recording:
    clips = recording.stretches.clips
    voices = vault.read(archive.database, [clip.voice for clip in clips])
    return recording.but(stretches=recording.stretches.but(clips=tuple(c for c in clips if c.voice in voices)))


def _current(archive: Archive, original: str) -> set[str]:
    owners = archive.database.query("SELECT owner FROM vault WHERE kind = 'file' AND value = ?", [original.encode()])
    users = (streams.id_of(owner) for (owner,) in owners if streams.kind_of(owner) == "recording")
    recordings = (without_erased_clips(archive, find_recording(archive.log, each).recording) for each in users)
    return {recipe_name(recipe) for recording in recordings for recipe in recipes(recording, original)}


def _names(folder: Path) -> set[str]:
    with suppress(FileNotFoundError, NotADirectoryError):
        return {each.name for each in folder.iterdir()}
    return set()
