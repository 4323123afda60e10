"""The one place that puts Custode together."""

import os
from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo

from api.settings import Settings
from archive.archive import Archive
from archive.clock import Clock, local_time
from archive.clock_checks import check_clock
from archive.db.interface import Database
from archive.db.sqlite import SQLite
from archive.games.commands import Games
from archive.repairs import repair
from archive.startup import clear_leftovers
from archive.storage.media_files import MediaStore
from archive.time_zone import use_zone
from domain.errors import Forbidden, Unavailable
from domain.play.clerk import Chance
from exchange.backups.list_keeper import ListKeeper
from projections.engine.projector import Projector
from projections.erasure import finish_erasures
from projections.indexes.registry import PROJECTIONS

DATABASE_FILE = "custode.sqlite3"


class Custode:
    """An open archive, with its commands and its projections."""

    def __init__(
        self, settings: Settings, *, chance: Chance | None = None, clock: Clock = local_time, for_rescue: bool = False
    ) -> None:
        """`for_rescue` is for checking and backing up, which show nothing and must work on a log beyond repair."""
        self.settings = settings
        use_zone(ZoneInfo(settings.time_zone) if settings.time_zone else None)
        self.archive = Archive(_database(settings), MediaStore(_media_folder(settings)), chance=chance, clock=clock)
        self.games = Games(self.archive)
        self.projector = Projector(self.archive, PROJECTIONS)
        self.lists = ListKeeper(self.archive)
        check_clock(self.archive)
        clear_leftovers(self.archive)
        if not for_rescue:
            _finish_upgrade(self.archive)
        self.erasures_finished = finish_erasures(self.projector)

    @property
    def own_folders(self) -> list[Path]:
        return [self.settings.data.expanduser(), self.archive.media.folder]

    def refuse_to_overwrite(self, path: Path) -> None:
        """No export may take the place of the archive's own files."""
        database = (self.settings.data.expanduser() / DATABASE_FILE).resolve()
        target, media = Path(os.path.realpath(path)), self.archive.media.folder.resolve()
        if target.is_relative_to(media) or (target.parent == database.parent and target.name.startswith(database.name)):
            raise Forbidden(f"{path} belongs to the archive itself. Choose another name.")

    def close(self) -> None:
        """A slow backup folder is waited for, briefly, and a little longer if this has closed something."""
        self.lists.after_act(patience=10)
        self.lists.catch_up(patience=2)
        self.archive.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _finish_upgrade(archive: Archive) -> None:
    try:
        repair(archive)
    except Unavailable as refusal:
        advice = "The upgrade is not finished. Until it is, only `verify`, `seal` and `backup` work."
        raise type(refusal)(refusal.wording, advice=advice) from refusal


def _media_folder(settings: Settings) -> Path:
    return (settings.media or settings.data / "media").expanduser()


def _database(settings: Settings) -> Database:
    if settings.database_url:
        url = settings.database_url.get_secret_value().strip()
        if not url.startswith(("postgresql://", "postgres://")):
            raise Unavailable("CUSTODE_DATABASE_URL must start with postgresql://. Leave it unset to use SQLite.")
        # Imported late: psycopg is slow to load, and most archives never need it.
        try:
            from archive.db.postgres import Postgres
        except ImportError as error:
            raise Unavailable(
                "PostgreSQL's client library, libpq, cannot be loaded. Install it and put its folder on the PATH, "
                f"or leave CUSTODE_DATABASE_URL unset to use SQLite. The cause: {error}"
            ) from None
        return Postgres(url)
    folder = settings.data.expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Unavailable(f"The data folder {folder} cannot be made: {error.strerror}. Check CUSTODE_DATA.") from None
    return SQLite(folder / DATABASE_FILE)
