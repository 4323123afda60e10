"""Good files of every kind that Custode reads, and ways to spoil them."""

import io
import zipfile
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from api.settings import Settings
from api.wiring import Custode
from exchange.backups.erasure_list import FILE_NAME
from exchange.backups.zip_backup import write_backup
from tests.association import Association, ocanto_record, registers
from tests.exchange.spreadsheets.test_workbooks import zipped
from tests.media import make_media


def members_of(saved):
    with zipfile.ZipFile(io.BytesIO(saved)) as package:
        return {name: package.read(name) for name in package.namelist()}


def with_members(saved, changed, method=zipfile.ZIP_DEFLATED):
    return zipped(members_of(saved) | changed, method)


@cache
def backup_and_erasures():
    with TemporaryDirectory() as folder, Custode(Settings(data=folder)) as custode:
        ours, file = Association(custode), Path(folder, "backups", "backup.zip")
        game = ours.add(ocanto_record(registers("Il forno"), registers("La fontana", "Bruno")))
        ours.move(game, registers("Il pozzo"), key="k")
        ours.attach(make_media("wav", seconds=0.01), game=game, speakers=[ours.person("Anna")])
        ours.bearer("member")
        ours.erasure(ours.person("Bruno")).carry_out()
        write_backup(ours.archive, file, lambda rows: None)
        return file.read_bytes(), file.with_name(FILE_NAME).read_bytes()


@cache
def bag():
    with TemporaryDirectory() as folder, Custode(Settings(data=folder)) as custode:
        ours = Association(custode)
        ours.add(ocanto_record(registers("Il forno")))
        return ours.export("bag")


def bag_with(name, content, method=zipfile.ZIP_DEFLATED):
    (top,) = {each.partition("/")[0] for each in members_of(bag())}
    return with_members(bag(), {f"{top}/{name}": content}, method)


def forged_backup(changed, *, packed_media=False):
    """With other members, and a checksum that fits."""
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, content in (members_of(backup_and_erasures()[0]) | changed).items():
            stored = name.startswith("media/") and not packed_media
            bundle.writestr(name, content, zipfile.ZIP_STORED if stored else None)
        bundle.comment = b"0" * 64
    return with_checksum(saved.getvalue())


def with_checksum(saved):
    return saved[:-64] + sha256(saved[:-64]).hexdigest().encode()
