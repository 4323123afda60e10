"""The home page, for one viewer. A choice that they may not see leaves no trace: the latest things take its place."""

from collections.abc import Sequence
from pathlib import Path

from archive.archive import Archive
from archive.publishing.home import read_home
from archive.publishing.identity import identity
from archive.state.items import find_recording
from domain.errors import NotFound, Unavailable
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.publishing.home import MOST_PHOTOGRAPHS
from domain.text.messages import _
from domain.values import Id
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.engine.tables import Tables
from projections.indexes.visible_items import Selection
from projections.register.cards import Card, Cards
from projections.register.collection_list import CollectionCard, collection_cards, list_collections
from projections.register.filters import marks
from projections.register.ranking import total_of
from projections.views.recordings import Playable, playable

LATEST_ENTRIES = 8
LATEST_COLLECTIONS = 3


class Featured(View):
    file: Card
    entry: Card | None
    """The entry that it belongs to."""
    title: str | None
    """Its own, or else its entry's."""


class Voice(Featured):
    sound: Playable


class Home(View):
    name: str | None
    introduction: str | None
    has_logo: bool
    collections: list[CollectionCard]
    photographs: list[Featured]
    voice: Voice | None
    entries: list[Card]
    """The latest."""
    total: int
    """Of entries."""


def home(projector: Projector, viewer: Viewer, language: str = "en") -> Home:
    archive, gate = projector.archive, projector.archive.gate(viewer)
    (chosen, logos, _head), named = read_home(archive), identity(archive)
    entries = _listed(gate).where("v.kind = 'entry'")
    with projector.reading() as tables:
        photographs = _chosen(tables, gate, "photograph", chosen.photographs, MOST_PHOTOGRAPHS)
        voices = _chosen(tables, gate, "recording", [chosen.voice] if chosen.voice else [], 1)
        newest = f"{entries.select('v.key')} ORDER BY v.key DESC LIMIT {LATEST_ENTRIES}"
        latest = [key for (key,) in tables.run(newest, entries.parameters)]
        total = total_of(tables, Selection.visible(gate).listed().titled().where("v.kind = 'entry'"))
        files = _Files(tables, gate, [*photographs, *voices], latest)
    cards = files.cards.read(archive, language)
    heard = files.featured(cards, voices)
    return Home(
        name=named.name,
        introduction=named.description,
        has_logo=bool(logos),
        collections=collection_cards(projector, gate, chosen.collections)
        or list_collections(projector, viewer, Page(LATEST_COLLECTIONS)).items,
        photographs=[each for each in files.featured(cards, photographs) if each.file.picture],
        voice=next(
            (Voice(**dict(each), sound=sound) for each in heard if (sound := _sound(archive, gate, each))), None
        ),
        entries=[cards[key] for key in latest if key in cards],
        total=total,
    )


def featured(projector: Projector, viewer: Viewer, ids: Sequence[Id], language: str = "en") -> list[Featured]:
    """Those of these files that the viewer may have, in this order."""
    gate = projector.archive.gate(viewer)
    with projector.reading() as tables:
        files = _Files(tables, gate, ids := _open(tables, gate, ids))
    return files.featured(files.cards.read(projector.archive, language), ids)


def logo_file(archive: Archive) -> Path:
    """A PNG."""
    if not (logos := read_home(archive).logos):
        raise NotFound(_("The archive has no logo."))
    if not (path := archive.media.path(logos[-1].value)).is_file():
        raise Unavailable(_("The logo’s file is missing from the media folder. Run `custode verify`."))
    return path


def _listed(gate: Gate) -> Selection:
    return Selection.visible(gate).listed().where("v.retracted < 1")


def _open(tables: Tables, gate: Gate, ids: Sequence[Id]) -> list[Id]:
    seen = _listed(gate).where(f"i.as_voice = 1 AND i.id IN ({marks(ids) or 'NULL'})", *ids)
    found = {each for (each,) in tables.run(seen.select("i.id"), seen.parameters)}
    return [each for each in dict.fromkeys(ids) if each in found]


def _chosen(tables: Tables, gate: Gate, kind: str, chosen: Sequence[Id], most: int) -> list[Id]:
    """Or else the latest that have a title or an entry, and of each entry only one."""
    if found := _open(tables, gate, chosen):
        return found
    titled = "EXISTS (SELECT 1 FROM #items t WHERE t.id = i.id AND t.untitled = 0)"
    seen = _listed(gate).where(f"i.kind = ? AND i.as_voice = 1 AND (i.parent IS NOT NULL OR {titled})", kind)
    among = f"{seen.select('i.id, i.parent')} ORDER BY i.key DESC LIMIT {most * 20}"
    firsts: dict[Id, Id] = {}
    for file, entry in tables.run(among, seen.parameters):
        firsts[entry or file] = file
    return list(firsts.values())[:most]


class _Files:
    """Files with their entries, and any further items that are to be read with them."""

    def __init__(self, tables: Tables, gate: Gate, ids: Sequence[Id], further: Sequence[int] = ()) -> None:
        own = _listed(gate).fullest(gate).where(f"i.id IN ({marks(ids) or 'NULL'})", *ids)
        rows = tables.run(own.select("i.id, v.key, i.parent, i.untitled"), own.parameters)
        self._rows = {file: rest for file, *rest in rows}
        parents = list(filter(None, (row[2] for row in rows)))
        entries = _listed(gate).where(f"i.id IN ({marks(parents) or 'NULL'})", *parents)
        self._entries: dict[Id, int] = dict(tables.run(entries.select("i.id, v.key"), entries.parameters))
        self.cards = Cards(tables, gate, {*(row[1] for row in rows), *self._entries.values(), *further})

    def featured(self, cards: dict[int, Card], ids: Sequence[Id]) -> list[Featured]:
        found = []
        for key, parent, untitled in (self._rows[each] for each in ids if each in self._rows):
            if file := cards.get(key):
                entry = cards.get(self._entries.get(parent, 0))
                title = (entry.title if entry else None) if untitled else file.title
                found.append(Featured(file=file, entry=entry, title=title))
        return found


def _sound(archive: Archive, gate: Gate, heard: Featured) -> Playable | None:
    sound = playable(archive, gate, find_recording(archive.log, heard.file.id).recording)
    return sound if sound.audible else None
