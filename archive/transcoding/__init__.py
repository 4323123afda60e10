"""Making copies and replacements of media files. A file goes in and files come out: nothing here knows a database.

Each function imports the heavy library that its sort of file needs, so the package itself is light.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from archive.transcoding.parts import PartFile, parts_of
from domain.media.copies import Recipe
from domain.media.stretches import Dropped, Stretch, joined
from domain.media.types import MediaType, sort_of

__all__ = ["PartFile", "cut_out", "dropped_by_a_cut", "make_copy", "make_logo", "parts_of"]


def make_copy(source: Path, recipe: Recipe, folder: Path, progress: Callable[[float], None]) -> None:
    """Writes each of `parts_of(recipe.media_type)` into `folder`, and tells `progress` the share done, up to 1.

    Refuses a damaged file as `Malformed`. After any failure, what lies in `folder` is not to be used.
    """
    paths = {part: folder / file.name for part, file in parts_of(recipe.media_type).items()}
    match sort_of(recipe.media_type):
        case "photograph":
            from archive.transcoding.photographs import copy_photograph

            copy_photograph(source, recipe.media_type, paths)
        case "document":
            from archive.transcoding.documents import copy_document

            copy_document(source, paths, progress)
        case "audio" | "video":
            from archive.transcoding.playable import copy_recording

            copy_recording(source, recipe, paths, progress)
    progress(1.0)


def make_logo(source: Path, media_type: MediaType, target: Path) -> None:
    """Writes a small PNG of a picture, which keeps its clear background."""
    from archive.transcoding.photographs import copy_logo

    copy_logo(source, media_type, target)


def cut_out(
    source: Path, media_type: MediaType, stretches: Iterable[Stretch], target: Path, progress: Callable[[float], None]
) -> MediaType:
    """Writes the recording to `target` with silence and a blank picture in the stretches, and says what it now is."""
    from archive.transcoding.replacements import write_replacement

    written = write_replacement(source, media_type, joined(stretches), target, progress)
    progress(1.0)
    return written


def dropped_by_a_cut(source: Path, media_type: MediaType) -> Dropped:
    from archive.transcoding.source import Source

    return Dropped(**Counter(Source(source, media_type).unread))
