"""Which folders may be chosen in the browser, and where a chosen one is now."""

import os
import string
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from archive.archive import Archive
from archive.integrity import autobackup
from archive.integrity.autobackup import Destination
from domain.errors import Complaint, Forbidden, Malformed
from domain.play.views import View
from domain.text.messages import _
from exchange.backups.automatic.layout import HOME_PREFIX, homes_in, is_folder, is_home, listing

MOST_LISTED = 300


class Place(View):
    path: str
    name: str
    has_backups: bool


class Places(View):
    here: Place | None
    """The folder whose own folders these are. With none, they are the allowed folders themselves."""
    above: str | None
    folders: list[Place]


def expanded(typed: str | Path) -> Path:
    """A `~` that is nobody's stays as it is."""
    with suppress(RuntimeError):
        return Path(typed).expanduser()
    return Path(typed)


def is_showable(path: str) -> bool:
    return not any(unicodedata.category(each) in ("Cc", "Cs") for each in path)


def drives() -> list[Path]:
    """The sticks and other disks that are plugged in, where the system puts them."""
    if sys.platform == "win32":
        import ctypes

        kernel, system = ctypes.windll.kernel32, os.environ.get("SYSTEMDRIVE", "C:").upper()
        roots = [f"{each}:\\" for at, each in enumerate(string.ascii_uppercase) if kernel.GetLogicalDrives() >> at & 1]
        # Removable and fixed: a USB disk says that it is the second.
        return [Path(each) for each in roots if each[:2] != system and kernel.GetDriveTypeW(each) in (2, 3)]
    user = expanded("~").name
    parents = ["/Volumes"] if sys.platform == "darwin" else [f"/run/media/{user}", f"/media/{user}", "/media", "/mnt"]
    return [each for parent in parents for each in listing(Path(parent)) if os.path.ismount(each)]


class Allowed:
    """The folders that the operator allows, with all that lies in them but for the archive's `own` and hidden ones."""

    def __init__(self, roots: Sequence[Path], own: Sequence[Path]) -> None:
        self.roots = list(dict.fromkeys(_real(each) for each in roots if is_folder(each)))
        self.own = [_real(each) for each in own]

    def path(self, typed: str) -> Path:
        """It need not exist yet. Links are followed first, so none leads out."""
        if not is_showable(typed) or not Path(typed).is_absolute():
            why = _("Give the folder’s whole path, or choose it from the list.")
            raise Malformed(why, fields=[Complaint(("folder",), why)])
        if not self._allows(path := _real(Path(typed))):
            raise Forbidden(_("Backups are not allowed in that folder. Choose one from the list."))
        return path

    def browse(self, typed: str | None = None) -> Places:
        if not typed:
            return Places(here=None, above=None, folders=[_place(each) for each in self.roots if self._allows(each)])
        here = self.path(typed)
        inside = (each for each in listing(here) if is_folder(each) and self._allows(_real(each)))
        shown = sorted((each for each in inside if not each.name.startswith(HOME_PREFIX)), key=lambda e: e.name.lower())
        above = str(here.parent) if here.parent != here and self._allows(here.parent) else None
        return Places(here=_place(here), above=above, folders=list(map(_place, shown[:MOST_LISTED])))

    def _allows(self, path: Path) -> bool:
        if not is_showable(str(path)) or any(map(path.is_relative_to, self.own)):
            return False
        inside = (path.relative_to(root).parts for root in self.roots if path.is_relative_to(root))
        return any(not any(part.startswith((".", "$")) for part in parts) for parts in inside)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _place(path: Path) -> Place:
    has_backups = any(each.name.startswith(HOME_PREFIX) for each in (path, *listing(path))) and bool(homes_in(path))
    return Place(path=str(path), name=path.name or str(path), has_backups=has_backups)


def find(destination: Destination) -> Path | None:
    """A stick may come back under another letter or name. Custode's folder on it has a name that no other has."""
    if is_home(home := Path(destination.path)):
        return home
    parts = home.parts[1:]
    moved = (drive.joinpath(*parts[start:]) for drive in drives() for start in range(len(parts)))
    return next(filter(is_home, moved), None)


def locate(archive: Archive, destination: Destination) -> Path | None:
    """As `find`, and a new place is noted."""
    if (home := find(destination)) and str(home) != destination.path:
        autobackup.move_destination(archive, destination.id, str(home))
    return home


def share_a_disk(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return _disk(one) == _disk(other)
    return False


def _disk(path: Path) -> object:
    """Only Linux says which partitions are of one disk."""
    device = path.stat().st_dev
    if sys.platform == "linux":
        block = Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}")
        if (block / "partition").exists():
            return block.resolve().parent
    return device
