"""A spreadsheet once it is read, and the events of its import."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import ClassVar, Literal, NamedTuple

from domain import streams
from domain.events import Event
from domain.old_tuples import released_up_to
from domain.privacy.levels import Level
from domain.register.heritage import EntryFields
from domain.text.wording import Wording
from domain.values import Id, Words


@released_up_to("level")
class SheetRow(NamedTuple):
    number: int
    """As a spreadsheet program numbers it."""
    fields: EntryFields
    keepers: tuple[str, ...] = ()
    level: Level | None = None
    as_first_read: EntryFields | None = None
    """If columns fill `LATER_FIELDS`: with those as the extra fields that the first release made of them."""


@released_up_to("warnings")
class Sheet(NamedTuple):
    rows: Sequence[SheetRow]
    mapping: Mapping[str, str]
    """Each field that a column fills, and that column's header."""
    extra: Sequence[str]
    """The headers of the other columns, which are kept as extra fields."""
    warnings: Sequence[Wording] = ()
    guessed_encoding: str | None = None
    digest: str | None = None
    """Of the rows as the file has them, if something has since been left out of them."""
    released_digest: str | None = None
    """The hash that the first release gave this file, if it read it otherwise."""


ImportState = Literal["begun", "published", "withdrawn", "discarded"]


class ImportEvent(Event):
    """Stands in an import's own stream, whose last event says what has become of all its entries."""

    state: ClassVar[ImportState]


class ImportBegun(ImportEvent):
    stored_as = "import.begun"
    state = "begun"
    entries: int
    file_name: Words | None
    headers: tuple[Words, ...]


class ImportPublished(ImportEvent):
    stored_as = "import.published"
    state = "published"


class ImportWithdrawn(ImportEvent):
    stored_as = "import.withdrawn"
    state = "withdrawn"


class ImportDiscarded(ImportEvent):
    """It was never published, and what it had written is erased."""

    stored_as = "import.discarded"
    state = "discarded"


class SheetImported(Event):
    """Stands in the stream of all imports with one content, so that only one of them is published at a time."""

    stored_as = "import.sheet_imported"
    batch: Id


IMPORT_EVENTS = (ImportBegun, ImportPublished, ImportWithdrawn, ImportDiscarded, SheetImported)


def content_digest(sheet: Sheet) -> str:
    """The same for the same table and mapping, in whatever format or encoding it was saved."""
    if sheet.digest:
        return sheet.digest
    digest = sha256()
    for row in sheet.rows:
        fields = row.as_first_read or row.fields
        digest.update(f"{fields.model_dump_json(exclude_defaults=True)}{row.keepers}\n".encode())
    return digest.hexdigest()


def content_stream(digest: str) -> str:
    """Apart from the first release's, which go by the digest itself: what it could not read counts only in these."""
    return streams.sheet(sha256(digest.encode()).hexdigest())
