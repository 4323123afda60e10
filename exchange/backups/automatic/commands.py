"""What an admin decides about automatic backups: the key, and the folders."""

import os
from collections.abc import Sequence
from pathlib import Path

from archive.archive import Archive
from archive.integrity import autobackup
from archive.integrity.autobackup import Destination, Key
from archive.storage.durability import sync_folder
from domain.errors import Conflict, FileFault, Forbidden, NotFound
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.text.messages import _
from exchange.backups.automatic.keys import RecoveryKey, WrongKey, age_library, key_number, new_key
from exchange.backups.automatic.layout import HOME_PREFIX, SNAPSHOTS, homes_in, snapshots_in
from exchange.backups.automatic.places import expanded, find, is_showable, locate


class NewKey(View):
    recovery_key: str
    """An age identity. It is shown only this once."""
    number: str


class Autobackups:
    def __init__(self, archive: Archive, viewer: Viewer) -> None:
        viewer.require("admin")
        self._archive = archive

    def offer_key(self) -> NewKey:
        """Nothing changes until somebody proves that they kept it."""
        autobackup.offer_key(self._archive, (made := new_key()).recipient)
        return _shown(made)

    def use_new_key(self, *, first: bool = False) -> NewKey | None:
        """At once. None if it was to be the `first`, and there is one."""
        made = new_key()
        unproven = Key(made.recipient, self._archive.timestamp(), proven=False)
        return _shown(made) if autobackup.use_key(self._archive, unproven, first=first) else None

    def prove(self, typed: RecoveryKey) -> None:
        """Of the key in use, or of the one that was offered, which then takes its place."""
        for known in (autobackup.key(self._archive, "offered"), autobackup.key(self._archive)):
            if known and known.recipient == typed.recipient:
                autobackup.use_key(self._archive, known._replace(proven=True))
                if not known.proven:
                    autobackup.ask_for_backups(self._archive)
                return
        raise WrongKey(_("This is key {number}, which is not the one in use.", number=key_number(typed.recipient)))

    def add_folder(self, folder: Path, own: Sequence[Path], *, synchronised: bool = False) -> Destination:
        """`own` are the archive's own folders. Choosing a folder again changes nothing in it."""
        age_library()
        folder = Path(os.path.realpath(folder))
        if any(folder.is_relative_to(os.path.realpath(each)) for each in own):
            raise Forbidden(_("{folder} belongs to the archive itself. Choose another folder.", folder=str(folder)))
        if not is_showable(str(folder)):
            raise FileFault(_("That folder’s name has a character that cannot be shown. Choose another folder."))
        home = next(filter(self._is_ours, homes_in(folder)), None)
        if home is None:
            if folder in homes_in(folder):
                why = _("{folder} holds backups for another key. Choose the folder above it.", folder=str(folder))
                raise Conflict(why)
            home = _made_home(folder / f"{HOME_PREFIX}{os.urandom(4).hex()}")
        return self._save(home, synchronised=synchronised)

    def carry_on(self, home: Path, key: RecoveryKey) -> None:
        """After a restore from this folder, which has shown that the key was kept."""
        if (known := autobackup.key(self._archive)) is None or known.recipient == key.recipient:
            made_at = known.made_at if known else self._archive.timestamp()
            autobackup.use_key(self._archive, Key(key.recipient, made_at, proven=True))
        self._save(Path(os.path.realpath(home)), synchronised=False)

    def stop(self, typed: str | None = None) -> list[Destination]:
        """One folder, by its id or its path; or all. What they hold stays."""
        path = None if typed is None or not is_showable(typed) else Path(os.path.realpath(expanded(typed)))
        stopped = [
            each
            for each in autobackup.destinations(self._archive)
            if each.active and (typed in (None, each.id) or path in (Path(each.path), Path(each.path).parent))
        ]
        if typed is not None and not stopped:
            raise NotFound(_("No automatic backup goes to that folder."))
        for each in stopped:
            autobackup.save_destination(self._archive, each._replace(active=False))
        return stopped

    def _is_ours(self, home: Path) -> bool:
        key = autobackup.key(self._archive)
        return self._known(home) is not None or any(
            key and each.record and each.record.key == key_number(key.recipient) for each in snapshots_in(home)
        )

    def _known(self, home: Path) -> Destination | None:
        """One that is also still in its old place is a copy, and counts as another."""
        for each in autobackup.destinations(self._archive):
            if Path(each.path).name == home.name and locate(self._archive, each) in (None, home):
                return each
        return None

    def _save(self, home: Path, *, synchronised: bool) -> Destination:
        known = self._known(home) or Destination(self._archive.new_id(), "", active=True, synchronised=False)
        saved = known._replace(path=str(home), active=True, synchronised=synchronised or known.synchronised)
        autobackup.save_destination(self._archive, saved)
        return saved


def active_folders(archive: Archive) -> list[Destination]:
    """Of sticks that take turns in one place, only the one that is there now."""
    if not (active := [each for each in autobackup.destinations(archive) if each.active]):
        raise Conflict(_("Automatic backups are off."), advice="Turn them on with `custode autobackup on FOLDER`.")
    taken = {Path(each.path).parent for each in active if find(each)}
    return [each for each in active if Path(each.path).parent not in taken or find(each)]


def ask_for_backups(archive: Archive, viewer: Viewer) -> None:
    """The job makes them."""
    viewer.require("archivist")
    active_folders(archive)
    autobackup.ask_for_backups(archive)


def _shown(key: RecoveryKey) -> NewKey:
    return NewKey(recovery_key=key.secret, number=key_number(key.recipient))


def _made_home(home: Path) -> Path:
    try:
        (home / SNAPSHOTS).mkdir(parents=True)
        for folder in (home, home.parent):
            sync_folder(folder)
    except OSError as error:
        why = _("{folder} cannot be written: {cause}.", folder=str(home.parent), cause=error.strerror)
        raise FileFault(why) from None
    return home
