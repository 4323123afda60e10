"""Writing the list into a folder of backups. It only grows: a restored archive may know less than the list does."""

import os
from contextlib import suppress
from pathlib import Path

from archive.archive import Archive, retried
from archive.closings import folders
from archive.closings.folders import Extent, Folder
from archive.db.interface import Clash
from domain.errors import FileFault, Refusal, Unavailable
from domain.values import Id
from exchange.backups.erasure_list import FILE_NAME, Lists, lists_in, own_list, read_list, written
from exchange.files.disk import replacing


def keep_list(archive: Archive, path: Path, *, named_uniquely: bool = False) -> Id:
    """Before each backup to this folder, which is remembered from now on. Gives its id.

    One that is `named_uniquely` is known even if its list was lost.
    """
    path = Path(os.path.realpath(path))
    ids = _ids_in(path)
    # A stick may come back under another letter. A copy is another folder, if the first is there to prove it.
    known = (
        each
        for each in folders.folders(archive)
        if each.id in ids or (named_uniquely and not ids and Path(each.path) == path)
    )
    identifier = next((each.id for each in known if Path(each.path) == path or not is_there(each)), archive.new_id())
    listed = _write(archive, identifier, path, must_be_there=False)
    # An archive on a full or read-only disk must still be backed up.
    with suppress(Unavailable):
        if listed:
            folders.remember(archive, identifier, path, listed)
    return identifier


def is_there(folder: Folder) -> bool:
    """Another stick at the same path is not it."""
    return folder.id in _ids_in(Path(folder.path))


def refresh(archive: Archive, folder: Folder) -> None:
    """It writes nothing unless the folder is there."""
    while listed := _write(archive, folder.id, Path(folder.path), must_be_there=True):
        folders.note_listed(archive, folder.id, listed)
        # Else another process may have listed more, and this one have put its own list in that place.
        if not folders.is_behind(archive, listed):
            return


def _ids_in(path: Path) -> frozenset[Id]:
    with suppress(Refusal, OSError):
        return read_list(path / FILE_NAME).folders
    return frozenset()


@retried
def _write(archive: Archive, identifier: Id, path: Path, *, must_be_there: bool) -> Extent | None:
    found_as, ids = _marks(path / FILE_NAME), _ids_in(path)
    if must_be_there and identifier not in ids:
        return None
    listed, own = folders.extent(archive), own_list(archive)
    both = (lists_in(path) or Lists()).plus(own)
    # A day that a wrong clock has once written must not stay for good.
    (now,) = own.histories
    histories = tuple(each.but(until=now.until) if each.origin == now.origin else each for each in both.histories)

    def check() -> None:
        """Nobody else has written it meanwhile, and the stick is the same."""
        if _marks(path / FILE_NAME) != found_as:
            raise Clash

    content = written(Lists(both.erasures, histories, ids | {identifier}))
    if _holds(path / FILE_NAME, content):
        return listed
    check()
    if not path.is_dir():
        raise FileFault(f"{path} cannot be written: it is not there.")
    # If the stick is pulled out now, a new folder would be on the wrong disk.
    with replacing(path / FILE_NAME, archive.media.work, check, make_folder=False) as file:
        file.write(content)
    return listed


def _holds(file: Path, content: bytes) -> bool:
    with suppress(OSError):
        return file.stat().st_size == len(content) and file.read_bytes() == content
    return False


def list_marks(folder: Folder) -> tuple[int, ...] | None:
    """They change when anybody writes its list."""
    return _marks(Path(folder.path) / FILE_NAME)


def _marks(file: Path) -> tuple[int, ...] | None:
    with suppress(OSError):
        return (found := file.stat()).st_dev, found.st_size, found.st_mtime_ns
    return None
