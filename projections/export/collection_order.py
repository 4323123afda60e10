"""What a collection comes to in an export: its pieces in their order, each with the files that belong to it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archive.state.collections import find_collection, read_collections
from domain.media import quotations
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.privacy.vault_values import Kept
from domain.values import Id
from projections.engine.projector import Projector
from projections.engine.tables import Tables
from projections.export.scope import CuePart, Placed
from projections.indexes.attachments import attachments
from projections.register.collected import Piece, pieces_of


class Collected(NamedTuple):
    id: Id
    pieces: Sequence[Piece]


def collected(projector: Projector, asker: Viewer, gate: Gate, typed: str) -> Collected:
    """The asker must see the collection, and the export's level each piece."""
    collection = find_collection(projector.archive.log, projector.archive.gate(asker), typed).collection
    pieces = pieces_of(projector, gate, collection.members)
    return Collected(collection.id, [each for each in pieces if not each.withdrawn])


def heading(projector: Projector, viewer: Viewer, collection: Id) -> tuple[Kept | None, Kept | None]:
    """Its title and its introduction, if they are open to the export's level."""
    gate = projector.archive.gate(viewer)
    for found, _head in read_collections(projector.archive.log, gate, [collection]):
        return gate.read(found.title), gate.read(found.introduction) if found.introduction else None
    return None, None


def in_order(tables: Tables, pieces: Sequence[Piece], merged: dict[Id, Id]) -> Iterator[Placed]:
    """Its files follow an entry or a telling, whether or not the viewer may see them. A longer recording in which a
    telling is only a stretch does not."""
    files, placed = defaultdict[Id, list[Id]](list), {each.id for each in pieces if not each.excerpt}
    for each in attachments(tables, "a.stretch = 0"):
        if each.item:
            files[merged.get(each.item, each.item)].append(each.recording)
    for piece in pieces:
        cues = [
            CuePart(text=each.cue.text, key=each.cue.key, start=each.start, end=each.end, whole=each.words == each.text)
            for each in quotations.shown(piece.words)
        ]
        yield Placed(id=piece.id, excerpt=piece.excerpt, cues=cues)
        for file in files.get(piece.id, ()):
            if file not in placed:
                placed.add(file)
                yield Placed(id=file, belongs_to=piece.id)
