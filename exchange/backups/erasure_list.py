"""The list of all erasures, ids only, that lies beside the backups and keeps an old one from undoing them."""

from functools import reduce
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, FailFast, StringConstraints, ValidationError

from archive.archive import Archive, retried
from archive.db.raw_rows import snapshot
from archive.integrity.erasures import ErasedStretch, Erasures
from archive.integrity.verify import Audit
from archive.storage.work_files import WorkFiles
from domain import limits
from domain.errors import Malformed, TooLarge
from domain.media.stretches import CutConfirmed, StretchErased
from domain.values import UUID_PATTERN, VAULT, Id, Words
from exchange.backups.guard import BackupGuard
from exchange.files.decoding import read_text
from exchange.files.disk import read_file, write_file

FILE_NAME = "custode-erasures.json"
LARGEST = 1_000_000_000
_TIMES, _FILE = "[0-9]{1,15}-[0-9]{1,15}", f"{VAULT}[0-9a-f]{{64}}"
_STRETCH = f"^{UUID_PATTERN} (erased {_TIMES}|cut {_TIMES}( for {_TIMES})?)$"
_REPLACED = f"^{_FILE} {_FILE}$"


class _List(BaseModel):
    format: Literal["custode-erasures/1"]
    people: Annotated[list[Id], FailFast()]
    words: Annotated[list[Words], FailFast()]
    stretches: Annotated[list[Annotated[str, StringConstraints(pattern=_STRETCH)]], FailFast()] = []
    """`RECORDING erased FROM-TO`, or `RECORDING cut FROM-TO` and perhaps `for FROM-TO`, in milliseconds."""
    replaced: Annotated[list[Annotated[str, StringConstraints(pattern=_REPLACED)]], FailFast()] = []
    """`OLD NEW`."""


def read_erasures(path: Path) -> Erasures:
    try:
        found = _List.model_validate_json(_text(path))
    except (ValidationError, Malformed) as error:
        cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error).rstrip(".")
        raise Malformed(
            f"{path} is not a list of erasures that this release can read ({cause}). Put a good copy in its place."
        ) from None
    stretches = frozenset(map(_read_stretch, found.stretches))
    replaced = frozenset((old, new) for old, new in map(str.split, found.replaced))
    return Erasures(frozenset(found.people), frozenset(found.words), stretches, replaced)


def _read_stretch(line: str) -> ErasedStretch:
    recording, what, *rest = line.split()
    own, *settled = ((int(start), int(end)) for start, end in (each.split("-") for each in rest[::2]))
    if what == "erased":
        return recording, StretchErased(stretch_ms=own)
    return recording, CutConfirmed(stretch_ms=own, settles=next(iter(settled), None))


def _stretch_line(recording: Id, event: StretchErased | CutConfirmed) -> str:
    if isinstance(event, StretchErased):
        return "{} erased {}-{}".format(recording, *event.stretch_ms)
    settled = " for {}-{}".format(*event.settles) if event.settles else ""
    return "{} cut {}-{}".format(recording, *event.stretch_ms) + settled


def _text(path: Path) -> str:
    size = path.stat().st_size if path.is_file() else limits.RECORD_BYTES
    if size > LARGEST:
        raise TooLarge(f"It has more than {LARGEST:,} bytes.")
    text = read_text(read_file(path, size)).text.rstrip("\x1a")
    # Its only brackets are its own and those of its four lists, and each id in them has 36 characters or more.
    if text.count("[") + text.count("{") > 5 or text.count(",") > 10 + len(text) // 36:
        raise Malformed("It holds something other than ids.")
    return text


def erasures_beside(backup: Path) -> Erasures | None:
    """A browser saves a newer list as `custode-erasures (1).json`, beside the old one, so all of them count."""
    lists = [read_erasures(path) for path in sorted(backup.parent.glob(FILE_NAME.replace(".", "*.")))]
    return reduce(Erasures.plus, lists) if lists else None


def refresh_erasures(backup: Path, erasures: Erasures, work: WorkFiles | None = None) -> None:
    """The list only grows: an archive restored from an old backup knows less than the newer backups beside it."""
    write_file(backup.parent / FILE_NAME, [_written(erasures.plus(erasures_beside(backup) or Erasures()))], work)


@retried
def erasure_list(archive: Archive) -> bytes:
    """The list as this archive knows it now."""
    audit = Audit()
    guard = BackupGuard(archive, audit)
    with snapshot(archive.database) as stored:
        for event in stored.events():
            audit.event(event)
    guard.check()
    return _written(audit.erasures)


def _written(erasures: Erasures) -> bytes:
    written = _List(
        format="custode-erasures/1",
        people=sorted(erasures.people),
        words=sorted(erasures.words),
        stretches=sorted(_stretch_line(*each) for each in erasures.stretches),
        replaced=sorted(map(" ".join, erasures.replaced)),
    )
    return written.model_dump_json(indent=1, exclude_defaults=True).encode()
