"""Who went out in which export. These are no events: an export must not change the seal that it states."""

from collections.abc import Collection
from typing import Literal, NamedTuple, get_args

from archive.archive import Archive
from archive.db.interface import in_lists
from domain.play.views import View
from domain.privacy.levels import Level, Viewer
from domain.privacy.vault_values import DETAIL_KINDS, Kind
from domain.values import Id

Share = Literal["name", "words", "voice", "moves", "details"]
"""What of a person an export held."""
SHARES: dict[Kind, Share] = {"name": "name", "note": "name", "words": "words", **dict.fromkeys(DETAIL_KINDS, "details")}
Extent = Literal["archive", "game", "recording", "search", "collection"]


class Departure(NamedTuple):
    id: Id
    made_at: str
    made_by: str
    format: str
    level: Level
    extent: Extent
    subject: Id | None


class ExportLine(View):
    id: Id
    made_at: str
    made_by: str
    """An account's id, or `operator`."""
    username: str | None
    format: str
    level: Level
    extent: Extent
    subject: Id | None
    """The game, recording or collection, if it was of one."""
    held: list[Share]


class Ledger:
    """The notes on one export. People are noted before what they told leaves, so a broken download counts too."""

    def __init__(self, archive: Archive, departure: Departure | None) -> None:
        """With no `departure`, nothing is noted: there would be nobody to tell."""
        self._archive = archive
        self._departure = departure
        self._noted: set[tuple[Id, Share]] = set()
        self._due: list[tuple[Id, Id, Share]] = []

    def add(self, people: Collection[Id], share: Share) -> None:
        for person in people:
            if self._departure and (person, share) not in self._noted:
                self._noted.add((person, share))
                self._due.append((self._departure.id, person, share))

    def store(self) -> None:
        if self._departure and self._due:
            with self._archive.database.writing() as session:
                session.run_many(
                    "INSERT INTO exports VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", [self._departure]
                )
                session.run_many("INSERT INTO exported VALUES (?, ?, ?)", self._due)
            self._due = []


def exports_of(archive: Archive, viewer: Viewer, ids: Collection[Id]) -> list[ExportLine]:
    """Those that held any of one person's ids, the oldest first."""
    viewer.require_to_see("archivist")
    columns, held = (*Departure._fields, "username"), dict[tuple[object, ...], set[Share]]()
    for marks, people in in_lists(ids):
        select = f"""SELECT {", ".join(f"e.{each}" for each in Departure._fields)}, a.username, p.share FROM exported p
            JOIN exports e ON e.id = p.export LEFT JOIN accounts a ON a.id = e.made_by WHERE p.person IN ({marks})"""
        for *export, share in archive.database.query(select, people):
            held.setdefault(tuple(export), set()).add(share)
    lines = (
        dict(zip(columns, export, strict=True)) | {"held": [each for each in get_args(Share) if each in shares]}
        for export, shares in held.items()
    )
    return sorted(map(ExportLine.model_validate, lines), key=lambda line: (line.made_at, line.id))
