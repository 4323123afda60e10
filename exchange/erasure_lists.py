"""The list of all erasures, ids only, that lies beside the backups and keeps an old one from undoing them."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from archive.restoring import Erasures
from domain.errors import Malformed
from domain.values import Id, Words
from exchange.decoding import decode
from exchange.files import read_file, write_file

FILE_NAME = "custode-erasures.json"
LARGEST = 1_000_000_000


class _List(BaseModel):
    format: Literal["custode-erasures/1"]
    people: list[Id]
    words: list[Words]


def read_erasures(path: Path) -> Erasures:
    try:
        found = _List.model_validate_json(decode(read_file(path, LARGEST)))
    except (ValidationError, Malformed):
        raise Malformed(
            f"{path} is not a list of erasures that this release can read. Put a good copy in its place."
        ) from None
    return Erasures(frozenset(found.people), frozenset(found.words))


def erasures_beside(backup: Path) -> Erasures | None:
    path = backup.parent / FILE_NAME
    return read_erasures(path) if path.exists() else None


def refresh_erasures(backup: Path, erasures: Erasures) -> None:
    """The list only grows: an archive restored from an old backup knows less than the newer backups beside it."""
    erasures = erasures.plus(erasures_beside(backup) or Erasures())
    written = _List(format="custode-erasures/1", people=sorted(erasures.people), words=sorted(erasures.words))
    write_file(backup.parent / FILE_NAME, [written.model_dump_json(indent=1).encode()])
