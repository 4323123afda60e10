"""A folder of automatic backups, as its association sees it."""

import io
import os
import zipfile
from datetime import UTC, datetime, timedelta

import pyrage

from archive.integrity import autobackup
from domain.privacy.levels import OPERATOR
from exchange.backups.automatic.commands import Autobackups
from exchange.backups.automatic.keys import read_key
from exchange.backups.automatic.layout import snapshots_in
from exchange.backups.automatic.reading import Shelf
from exchange.backups.automatic.restoring import restore_snapshot
from exchange.backups.automatic.status import autobackup_status
from exchange.backups.automatic.writing import back_up
from tests.media import make_media

WORD, NAME = "parolapiantata", "Rosalinda"


def tell(ours, word=WORD, name=NAME, pitch=440):
    """An entry and a recording of one narrator's. Gives the recording's bytes."""
    sound = make_media("wav", 0.2, pitch)
    ours.attach(sound, f"WEBVTT\n\n00:00.000 --> 00:00.100\n<v {name}>{word}", entry=ours.enter("Il forno"))
    return sound


def erase(ours, name=NAME):
    ours.erasure(ours.person(name)).carry_out()


class Calendar:
    def __init__(self):
        self.now = datetime(2031, 1, 20, 21, tzinfo=UTC)

    def __call__(self):
        return self.now

    def running(self):
        return self.now - datetime(2031, 1, 1, tzinfo=UTC)

    def turn(self, **time):
        self.now += timedelta(**time)


class Stick:
    def __init__(self, ours, folder, key=None):
        self.ours, self.folder, self.commands = ours, folder, Autobackups(ours.archive, OPERATOR)
        self.id = self.commands.add_folder(folder, ours.custode.own_folders, synchronised=True).id
        self.key = key or read_key(self.commands.use_new_key().recovery_key)
        self.commands.prove(self.key)
        self.home = type(folder)(self.destination.path)

    @property
    def destination(self):
        return next(each for each in autobackup.destinations(self.ours.archive) if each.id == self.id)

    def back_up(self, progress=lambda share: None, **options):
        return back_up(self.ours.archive, self.destination, progress, **options)

    def snapshots(self):
        return snapshots_in(self.home)

    def numbers(self):
        return [each.number for each in self.snapshots()]

    def media(self):
        return sorted(self.home.glob("media/*/*"))

    def warnings(self):
        status = autobackup_status(self.ours.archive, OPERATOR, self.ours.custode.own_folders)
        return [each.kind for each in status.warnings]

    def readable(self):
        return readable(self.folder, self.key)

    def restore(self, into, snapshot=None, **options):
        """Into no archive, it is a drill."""
        shelf = Shelf(self.folder, self.key)
        return restore_snapshot(into and into.archive, shelf, shelf.chosen(snapshot), **options)


def readable(folder, key):
    """All that the key's holder can get out of any file there."""
    found = b""
    for file in filter(lambda each: each.is_file() and ".age" in each.name, folder.rglob("*")):
        plain = pyrage.decrypt(file.read_bytes(), [pyrage.x25519.Identity.from_str(key.secret)])
        if plain.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(plain)) as bundle:
                plain = b"".join(map(bundle.read, bundle.namelist()))
        found += plain
    return found


def spoil(file):
    """One bit, with the size and the time left as they were."""
    before, content = file.stat(), bytearray(file.read_bytes())
    content[-20] ^= 1
    file.write_bytes(content)
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
