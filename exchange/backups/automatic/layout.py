"""What lies where in a folder of automatic backups. It is all that can be known without the key.

- `README.txt`: how to get everything out with `age` alone, in Italian and English.
- `snapshots/NUMBER_TIME/snapshot.zip.age`: a `custode-backup/1` without media.
- `snapshots/NUMBER_TIME/record.json`: its seal, size and hash, its key's number, and the media that it needs.
- `media/…/NAME.01of01.SIZE.HASH.age`: an original, or a part of one. `SIZE` and `HASH` are those of the age file.
- `custode-erasures.json`: the list of what was closed or erased, as ids.

`NAME` is an HMAC of the original's hash under the public key, which is not in the folder.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, StringConstraints, ValidationError

from domain.publishing.seals import Seal
from exchange.backups.automatic.age_files import Ciphertext, Step, read_back
from exchange.backups.automatic.keys import keyed_name

HOME_PREFIX = "custode-backup-"
SNAPSHOTS, MEDIA, UNFINISHED = "snapshots", "media", "unfinished"
SNAPSHOT_FILE, RECORD_FILE = "snapshot.zip.age", "record.json"
PART_BYTES = 2_000_000_000
"""FAT32 takes no file of 4 GiB, so a longer original is stored in parts."""
_LONGEST_RECORD = 64_000_000
_SNAPSHOT = re.compile(r"([0-9]{6,9})_([0-9]{4}-[0-9]{2}-[0-9]{2})_([0-9]{2})([0-9]{2})Z_[0-9a-f]{4}")
_PART = re.compile(r"[0-9a-f]{32}\.([0-9]{2})of([0-9]{2})\.([0-9]+)\.([0-9a-f]{32})\.age")


class Record(BaseModel):
    """The plain file beside a snapshot."""

    format: Literal["custode-snapshot/1"]
    seal: Annotated[str, StringConstraints(pattern="^custode1:[0-9]{1,15}:[0-9a-f]{64}$")]
    key: Annotated[str, StringConstraints(pattern="^[0-9a-f]{8}$")]
    size: int
    sha256: str
    faults: int
    media: dict[str, int]
    """The name of each media file that it needs, and when that was last changed."""


class Snapshot(NamedTuple):
    folder: Path
    number: int
    """Snapshots are in the order of their numbers, whatever the clock said."""
    made_at: str
    record: Record | None
    """None if that is missing or damaged."""

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def file(self) -> Path:
        return self.folder / SNAPSHOT_FILE

    @property
    def seal(self) -> Seal | None:
        return Seal.read(self.record.seal) if self.record else None

    def is_intact(self, step: Step) -> bool:
        with suppress(OSError):
            return bool(self.record and read_back(self.file, step) == (self.record.size, self.record.sha256))
        return False


class Part(NamedTuple):
    """One age file of an original. Its name says what it must hold, so no index can fall behind."""

    path: Path
    number: int
    of: int
    size: int
    hash: str

    def has_its_size(self) -> bool:
        with suppress(OSError):
            return self.path.stat().st_size == self.size
        return False

    def is_intact(self, step: Step) -> bool:
        with suppress(OSError):
            return read_back(self.path, step).sha256[:32] == self.hash
        return False


def is_folder(path: Path) -> bool:
    with suppress(OSError):
        return path.is_dir()
    return False


def is_home(path: Path) -> bool:
    return is_folder(path / SNAPSHOTS)


def homes_in(folder: Path) -> list[Path]:
    """Each archive has a folder of its own inside the chosen one. Either may be named. No link leads out."""
    inside = (each for each in listing(folder) if is_folder(each) and not each.is_symlink())
    return [each for each in (folder, *inside) if is_home(each) and _is_named_or_filled(each)]


def _is_named_or_filled(home: Path) -> bool:
    return home.name.startswith(HOME_PREFIX) or any(_SNAPSHOT.match(each.name) for each in listing(home / SNAPSHOTS))


def listing(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []


def snapshots_in(home: Path) -> list[Snapshot]:
    """The newest first. A synchroniser's conflict copy, whose name has an ending, is one of them."""
    found = [
        Snapshot(each, int(named[1]), f"{named[2]}T{named[3]}:{named[4]}:00.000Z", _record(each))
        for each in listing(home / SNAPSHOTS)
        if (named := _SNAPSHOT.match(each.name)) and not each.is_symlink() and listing(each)
    ]
    return sorted(found, key=lambda each: (each.number, each.made_at, -len(each.name)), reverse=True)


def snapshot_name(number: int, made_at: str) -> str:
    return f"{number:06}{_time_in_name(made_at)}{os.urandom(2).hex()}"


def _time_in_name(made_at: str) -> str:
    return f"_{made_at[:10]}_{made_at[11:13]}{made_at[14:16]}Z_"


def has_snapshot(home: Path, made_at: str, size: int) -> bool:
    """It opens no file."""
    for each in (each for each in listing(home / SNAPSHOTS) if _time_in_name(made_at) in each.name):
        with suppress(OSError):
            if (each / SNAPSHOT_FILE).stat().st_size == size:
                return True
    return False


def _record(folder: Path) -> Record | None:
    with suppress(OSError, ValidationError), (folder / RECORD_FILE).open("rb") as file:
        return Record.model_validate_json(file.read(min(os.fstat(file.fileno()).st_size, _LONGEST_RECORD)))
    return None


def media_name(recipient: str, digest: str, *, damaged: bool = False) -> str:
    """An original that is damaged in the archive has another name, so that it never passes for a good copy."""
    return keyed_name(recipient, f"{digest} damaged" if damaged else digest)


def part_path(home: Path, name: str, number: int, of: int, written: Ciphertext) -> Path:
    return home / MEDIA / name[:2] / f"{name}.{number:02}of{of:02}.{written.size}.{written.sha256[:32]}.age"


def media_in(home: Path) -> dict[str, list[Path]]:
    """All files under each name, with a synchroniser's unfinished and conflict copies."""
    found = defaultdict[str, list[Path]](list)
    for folder in listing(home / MEDIA):
        for file in () if folder.is_symlink() else listing(folder):
            if named := re.search(r"([0-9a-f]{32})\.[0-9]{2}of", file.name):
                found[named[1]].append(file)
    return dict(found)


def parts_among(files: list[Path]) -> Iterator[Part]:
    for file in files:
        if named := _PART.fullmatch(file.name):
            yield Part(file, int(named[1]), int(named[2]), int(named[3]), named[4])


def whole(parts: list[Part]) -> list[Part]:
    """One of each part, in order; or none, if one is lacking."""
    by_place = {(each.of, each.number): each for each in parts}
    for of in sorted({each.of for each in parts}):
        if all((of, number) in by_place for number in range(1, of + 1)):
            return [by_place[of, number] for number in range(1, of + 1)]
    return []
