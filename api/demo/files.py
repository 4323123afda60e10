"""The demo's own pictures and sounds."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from archive.archive import Archive
from archive.copies.store import publish
from archive.recordings.commands import Recordings, Target
from archive.transcoding import make_copy
from domain import streams
from domain.media.description_fields import RecordingFields
from domain.media.recordings import RecordingAdded
from domain.privacy.levels import OPERATOR, PUBLIC
from domain.values import Id
from projections.views.media_files import file_for

FOLDER = Path(__file__).parent


def add_picture(archive: Archive, name: str, entry: Id, title: str) -> Id:
    said = RecordingFields(title=title, text="Un disegno fatto per la dimostrazione: la scena è inventata.")
    source = FOLDER / "pictures" / f"{name}.png"
    return Recordings(archive, OPERATOR).add(source, Target(entry=entry), level="public", description=said).id


def make_copies(archive: Archive) -> None:
    """So that the first page is whole. A job would start a process for each, which only a stranger's file needs."""

    def copy(recording: Id) -> None:
        recipe = file_for(archive, PUBLIC, recording, "copy").recipe
        assert recipe
        with archive.media.work_folder() as work:
            (made := work / "copy").mkdir(mode=0o700)
            make_copy(archive.media.path(recipe.original), recipe, made, lambda done: None)
            publish(archive, recipe, made)

    added = archive.log.of_kinds((RecordingAdded,), 0, archive.log.end())
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(copy, [streams.id_of(each.stream) for each in added]))
