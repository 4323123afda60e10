"""The table of which telling or excerpt retells which entry. It asks no gate, so its readers must, of both ends."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from archive.db.interface import Row
from archive.storage.envelope import Recorded, among
from domain import streams
from domain.media.excerpts import Excerpt
from domain.privacy.vault_values import Kept
from domain.register.heritage import TellingPromoted, Told
from domain.register.retellings import RETELLING_EVENTS, Link, RetellingLinked, RetellingUnlinked
from domain.values import Id, Words
from projections.engine.tables import Projection, Tables

Origin = Literal["archivist", "play", "source"]
"""An archivist linked it; or its teller named the entry; or the entry was made of it."""
LINKING = (Told, TellingPromoted, *RETELLING_EVENTS)
_SELECT = "SELECT key, about, game, telling, recording, code, origin, stands FROM #retellings WHERE"


class Linked(NamedTuple):
    link: Link
    origin: Origin
    stands: bool


class RetellingIndex(Projection):
    version = 1

    def create(self, tables: Tables) -> None:
        columns = """id TEXT PRIMARY KEY, key BIGINT NOT NULL, about TEXT NOT NULL, game TEXT, telling TEXT,
            recording TEXT, code TEXT, origin TEXT NOT NULL, stands INTEGER NOT NULL"""
        tables.create("retellings", columns, "about", "telling?", "recording?")

    def prepare(self, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> Callable[[Tables], None]:
        rows = []
        for recorded in among(batch, LINKING):
            if linked := linked_by(recorded):
                link, origin, stands = linked
                place = (link.excerpt.recording, link.excerpt.code) if link.excerpt else (None, None)
                rows.append((link.id, recorded.order, link.entry, link.game, link.telling, *place, origin, int(stands)))
        return lambda tables: tables.run_many(
            "INSERT INTO #retellings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (id) DO UPDATE SET stands = excluded.stands",
            rows,
        )


def linked_by(recorded: Recorded) -> Linked | None:
    if not recorded.is_of(LINKING):
        return None
    owner = streams.id_of(recorded.stream)
    match event := recorded.event:
        case RetellingLinked() | RetellingUnlinked():
            return Linked(event.link, "archivist", isinstance(event, RetellingLinked))
        case TellingPromoted():
            return Linked(Link(entry=event.entry, game=owner, telling=event.telling), "source", True)
        case Told() if (told := event.telling()).about:
            return Linked(Link(entry=told.about, game=owner, telling=told.id(owner, recorded.move or 0)), "play", True)
    return None


def links(tables: Tables, end: Literal["about", "telling", "recording"], ids: Collection[Id]) -> list[Linked]:
    """Those that stand, of these entries, tellings or recordings. The oldest come first."""
    return _read(tables.run_in(f"{_SELECT} stands = 1 AND {end} IN ({{}})", ids))


def decided_links(tables: Tables) -> list[Linked]:
    """Those that an archivist has made, and those that came about by themselves and were undone."""
    return _read(tables.run(f"{_SELECT} (origin = 'archivist') = (stands = 1)"))


def _read(rows: Iterable[Row]) -> list[Linked]:
    return [
        Linked(
            Link(entry=entry, game=game, telling=telling, excerpt=recording and Excerpt.read(recording, code)),
            origin,
            bool(stands),
        )
        for _key, entry, game, telling, recording, code, origin, stands in sorted(rows, key=lambda row: row[0])
    ]
