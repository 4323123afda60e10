"""What a collection's members are today, for one viewer. What they may not see leaves no trace: no count and no gap."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from archive.db.interface import in_lists
from domain.errors import NotFound
from domain.media.excerpts import Excerpt
from domain.media.quotations import Quoted
from domain.privacy.gate import Gate
from domain.register.collections import Member, key_of
from domain.values import Id
from projections.engine.projector import Projector
from projections.engine.tables import Tables
from projections.indexes.visible_items import MERGED, Selection
from projections.register.excerpts import Excerpts

PieceKind = Literal["entry", "telling", "excerpt", "recording", "photograph", "document"]


class Piece(NamedTuple):
    id: Id
    """For a duplicate, of the entry that stands for it. For an excerpt, of its recording."""
    kind: PieceKind
    row: int | None = None
    """Its key in the Register's index. A recording of which only the transcript may be read has none."""
    withdrawn: bool = False
    merged_into: Id | None = None
    excerpt: Excerpt | None = None
    words: Sequence[Quoted] = ()
    """An excerpt's, as today's transcript has them."""
    members: tuple[Member, ...] = ()
    """Those that it stands for: several, if they were merged."""

    @property
    def member(self) -> Member:
        return self.excerpt or self.id

    @property
    def key(self) -> str:
        return key_of(self.member)


def pieces_of(projector: Projector, gate: Gate, members: Sequence[Member]) -> list[Piece]:
    """In their order. Entries that were merged stand where the first of them does."""
    with projector.reading() as tables:
        found: dict[Member, Piece] = {**_items(tables, gate, [each for each in members if isinstance(each, str)])}
    found |= _excerpts(projector, gate, (each for each in members if isinstance(each, Excerpt)))
    pieces: dict[Member, Piece] = {}
    for member in members:
        if piece := found.get(member):
            piece = pieces.get(piece.member, piece)
            pieces[piece.member] = piece._replace(members=(*piece.members, member))
    return list(pieces.values())


def _items(tables: Tables, gate: Gate, ids: Collection[Id]) -> dict[Member, Piece]:
    found = dict(_rows(tables, gate, ids))
    survivors = dict(_rows(tables, gate, {each.merged_into for each in found.values() if each.merged_into}))
    standing = (
        (each, survivors.get(piece.merged_into) if piece.merged_into else piece) for each, piece in found.items()
    )
    pieces: dict[Member, Piece] = {each: piece for each, piece in standing if piece}
    for marks, others in in_lists([each for each in ids if each not in found]):
        read = Selection.visible(gate).where(f"i.recording IN ({marks})", *others)
        transcribed = tables.run(read.select("DISTINCT i.recording"), read.parameters)
        pieces |= {each: Piece(each, "recording") for (each,) in transcribed}
    return pieces


def _rows(tables: Tables, gate: Gate, ids: Collection[Id]) -> Iterator[tuple[Id, Piece]]:
    for marks, some in in_lists(ids):
        seen = Selection.visible(gate).where(f"i.kind != 'passage' AND i.id IN ({marks})", *some)
        select = f"""{seen.found()} SELECT i.id, i.kind, i.key, v.withdrawn, CASE WHEN {MERGED} THEN i.merged_into END
            FROM found JOIN #items i ON i.key = found.key JOIN #shown v ON v.key = found.key"""
        for identifier, kind, row, withdrawn, merged_into in tables.run(select, seen.parameters):
            yield identifier, Piece(identifier, kind, row, bool(withdrawn), merged_into)


def _excerpts(projector: Projector, gate: Gate, excerpts: Iterable[Excerpt]) -> dict[Member, Piece]:
    by_recording, found = defaultdict[Id, list[Excerpt]](list), dict[Member, Piece]()
    for excerpt in excerpts:
        by_recording[excerpt.recording].append(excerpt)
    for recording, own in by_recording.items():
        with suppress(NotFound):
            today = Excerpts(projector, gate.viewer, recording).words_today(own)
            found |= {each: Piece(recording, "excerpt", excerpt=each, words=words) for each, words in today.items()}
    return found
