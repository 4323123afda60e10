"""The association's logo. Only a copy of its pixels is kept, so no tag or script of the file can ever be served."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from archive.archive import Archive, persistently
from archive.db.interface import Session
from archive.erasure.commands import placing
from archive.publishing.home import read_home
from archive.recordings.uploads import Upload
from archive.storage.child_process import run_apart
from archive.transcoding import make_logo
from domain import streams
from domain.errors import Malformed, Unavailable
from domain.media.types import sort_of
from domain.privacy.levels import Viewer
from domain.publishing.home import LogoSet
from domain.text.messages import _
from domain.values import Words


def set_logo(archive: Archive, viewer: Viewer, source: Path) -> list[Words]:
    """Gives the earlier logos, which are now to be erased."""
    viewer.require("archivist")

    def attempt(digest: str, place: Callable[[Session], None]) -> list[Words]:
        deposit, home = archive.deposit(viewer), read_home(archive)
        commit = archive.commit(viewer, deposit)
        commit.alongside.append(place)
        commit.add(home.head, [LogoSet(file=deposit.keep(digest, "file", streams.HOME, None))])
        archive.log.store(commit)
        return [each.words for each in home.logos]

    with archive.media.stage(source) as staged, archive.media.work_folder() as folder:
        if sort_of(staged.probed.media_type) != "photograph":
            raise Malformed(_("A logo is a picture, such as a PNG or a JPEG, and this file is not."))
        run_apart(make_logo, staged.copy.path, staged.probed.media_type, made := folder / "logo", seconds=120)
        with made.open("rb") as file, archive.media.copy_in(file) as copy, placing(archive, copy) as place:
            return persistently(lambda: attempt(copy.digest, place))


def set_uploaded_logo(archive: Archive, viewer: Viewer, typed: str) -> list[Words]:
    upload = Upload(archive, viewer, typed)
    earlier = set_logo(archive, viewer, upload.whole())
    with suppress(Unavailable):
        upload.delete()
    return earlier
