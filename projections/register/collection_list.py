"""The collections that a viewer may see, each with a picture."""

from collections.abc import Collection as Among
from collections.abc import Sequence

from archive.db.interface import Parameter, in_lists
from archive.state.collections import read_collections
from archive.state.items import find_recording
from domain.input_types import Shown
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, Viewer
from domain.register.collections import Collection
from domain.values import Id
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.indexes.visible_items import Selection
from projections.register.collected import pieces_of
from projections.views.citations import readable
from projections.views.personal_data import Appearance
from projections.views.recordings import Playable, playable

MOST_LISTED = 100


class CollectionLine(View):
    id: Id
    title: Shown
    introduction: Shown | None
    level: Level
    withdrawn: bool
    may_change: bool
    """Whether the viewer may add to it, reorder it and reword it."""
    may_close: bool
    """Whether they may take pieces out of it, and withdraw it."""


class CollectionCard(CollectionLine):
    cover: Playable | None
    """Its first photograph that the viewer may see."""


class CollectionList(View):
    total: int
    items: list[CollectionCard]


def collection_line(collection: Collection, gate: Gate) -> CollectionLine:
    return CollectionLine(
        id=collection.id,
        title=gate.text(collection.title),
        introduction=readable(gate.optional(collection.introduction)),
        level=collection.level,
        withdrawn=collection.withdrawal is not None,
        may_change=collection.may_change(gate.viewer),
        may_close=collection.may_close(gate.viewer),
    )


def list_collections(
    projector: Projector, viewer: Viewer, page: Page, *, withdrawn: bool = False, changeable: bool = False
) -> CollectionList:
    """The newest first. With `changeable`, only those that the viewer may add to, and without their pictures."""
    archive, gate = projector.archive, projector.archive.gate(viewer)
    seen, parameters = "1 = 1", list[Parameter]()
    if not viewer.may("archivist"):
        own = "maker = ? AND dismissed = 0"
        seen = f"{own} AND level >= ?" if changeable else f"({own} OR level <= ? AND withdrawn = 0)"
        parameters = [viewer.account or "", viewer.rank]
    select = f"SELECT id FROM #collections WHERE {seen} AND withdrawn = {withdrawn:d}"
    with projector.reading() as tables:
        total, rows = Page(min(page.limit, MOST_LISTED), page.offset).of(tables, select, parameters, "key DESC")
    found = [each.collection for each in read_collections(archive.log, gate, [each for (each,) in rows])]
    return CollectionList(total=total, items=_cards(gate, found, {} if changeable else _covers(projector, gate, found)))


def collection_cards(projector: Projector, gate: Gate, ids: Sequence[Id]) -> list[CollectionCard]:
    """Those that the viewer may see and that are not withdrawn, in this order."""
    found = [each for each, _head in read_collections(projector.archive.log, gate, ids) if each.withdrawal is None]
    return _cards(gate, found, _covers(projector, gate, found))


def _cards(gate: Gate, collections: Sequence[Collection], covers: dict[Id, Playable]) -> list[CollectionCard]:
    return [CollectionCard(**dict(collection_line(each, gate)), cover=covers.get(each.id)) for each in collections]


def _covers(projector: Projector, gate: Gate, collections: Sequence[Collection]) -> dict[Id, Playable]:
    ids = list({each: None for collection in collections for each in collection.members if isinstance(each, str)})
    pieces = [each for each in pieces_of(projector, gate, ids) if not each.withdrawn]
    standing, pictures = {member: each.id for each in pieces for member in each.members}, dict[Id | None, Id]()
    seen = Selection.visible(gate).listed().where("i.kind = 'photograph' AND i.as_voice = 1")
    with projector.reading() as tables:
        for column in ("i.parent", "i.id"):
            for marks, some in in_lists([each.id for each in pieces]):
                own = seen.where(f"{column} IN ({marks})", *some)
                pictures.update(tables.run(f"{own.select(f'{column}, i.id')} ORDER BY i.key DESC", own.parameters))
    covers, archive = {}, projector.archive
    for collection in collections:
        if first := next(filter(None, (pictures.get(standing.get(each)) for each in collection.members)), None):
            covers[collection.id] = playable(archive, gate, find_recording(archive.log, first).recording)
    return covers


def appearances(projector: Projector, viewer: Viewer, people: Among[Id]) -> list[Appearance]:
    """Of one person, under all their ids."""
    viewer.require_to_see("archivist")
    archive = projector.archive
    with projector.reading() as tables:
        ids = [each for (each,) in tables.run("SELECT id FROM #collections ORDER BY key")]
        spoken = "SELECT i.id FROM #speakers s JOIN #items i ON i.key = s.item WHERE s.person IN ({})"
        theirs = {each for (each,) in tables.run_in(spoken, people)} if ids else set()
    gate, found = archive.gate(viewer), []
    for collection, _head in read_collections(archive.log, gate, ids):
        pieces = pieces_of(projector, gate, collection.members)
        gate.fetch(line.cue.text for each in pieces for line in each.words)
        own = [
            piece
            for piece in pieces
            if (not piece.excerpt and piece.id in theirs)
            or any((kept := gate.read(line.cue.text)) and set(kept.speakers) & set(people) for line in piece.words)
        ]
        if own:
            level = "archivists" if collection.withdrawal else collection.level
            found.append(Appearance(id=collection.id, level=level, pieces=len(own)))
    return found
