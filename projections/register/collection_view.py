"""One collection, to be read: its pieces with their words, their pictures and their sound."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from archive.state.collections import find_collection, read_collections
from archive.state.items import find_recording, read_entries
from domain.input_types import Shown
from domain.media.recordings import RecordingAttached
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import PUBLIC, Viewer
from domain.register.entries import Entry
from domain.text.wording import Nature
from domain.values import Id
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.register.collected import Piece, PieceKind, pieces_of
from projections.register.collection_list import CollectionLine, collection_line
from projections.register.excerpts import Excerpts, ExcerptView
from projections.register.hits import Found, hits, read_found
from projections.register.results import Hit
from projections.register.snippets import Marker
from projections.views.citations import Citation, Source, cite, readable
from projections.views.earlier_transcripts import Line
from projections.views.portraits import Byline
from projections.views.recordings import Attachment, RecordingLine, attachments, recording_line

MOST_SHOWN = 200
"""Pieces to a page."""
MOST_FILES = 6
"""Of one entry. Its own page has them all."""


class PieceView(View):
    key: str
    """By this it is moved or taken out."""
    position: int
    """From 1, among those that the viewer sees."""
    kind: PieceKind
    id: Id
    """For an excerpt, its recording's."""
    path: str
    """Of its own page."""
    title: str | None
    """For a telling, its prompt."""
    text: Shown | None
    """An excerpt's words are as today's transcript has them."""
    speakers: list[str]
    bylines: list[Byline]
    date: str | None
    place: str | None
    nature: Nature | None
    withdrawn: bool = False
    retracted: bool = False
    """Only archivists see such pieces."""
    files: Sequence[Attachment] = ()
    """A file itself, or those of an entry or a telling."""
    excerpt: ExcerptView | None = None
    lines: Sequence[Line] = ()


class CollectionView(CollectionLine):
    total: int
    items: list[PieceView]
    citation: Citation


def collection_view(
    projector: Projector, viewer: Viewer, typed: str, page: Page, language: str = "en", base_url: str | None = None
) -> CollectionView:
    gate = projector.archive.gate(viewer)
    collection = find_collection(projector.archive.log, gate, typed).collection
    pieces = pieces_of(projector, gate, collection.members)
    shown = page.cut(pieces)[:MOST_SHOWN]
    reader = _Reader(projector, gate, shown, language, base_url)
    views = (reader.view(each, position) for position, each in enumerate(shown, page.offset + 1))
    line, archive = collection_line(collection, gate), projector.archive
    citation = cite(
        archive,
        base_url,
        lambda _language: Source("collection", collection.id, (), readable(line.title)),
        lambda: bool(read_collections(archive.log, archive.gate(PUBLIC), [collection.id])),
    )
    return CollectionView(**dict(line), total=len(pieces), items=list(filter(None, views)), citation=citation)


def recordings_in(projector: Projector, viewer: Viewer, typed: str) -> list[RecordingLine]:
    """The first of the transcribed ones that it holds, whole or in part."""
    gate = projector.archive.gate(viewer)
    pieces = pieces_of(projector, gate, find_collection(projector.archive.log, gate, typed).collection.members)
    ids = list({each.id: None for each in pieces if each.kind in ("excerpt", "recording")})[:MOST_SHOWN]
    found = (find_recording(projector.archive.log, each).recording for each in ids)
    return [recording_line(each, gate) for each in found if each.cues]


class _Reader:
    def __init__(
        self, projector: Projector, gate: Gate, pieces: Sequence[Piece], language: str, base_url: str | None
    ) -> None:
        self._archive, self._gate = projector.archive, gate
        self._excerpts = cache(lambda recording: Excerpts(projector, gate.viewer, recording, base_url))
        with projector.reading() as tables:
            found = read_found(tables, [each.row for each in pieces if each.row is not None], gate)
        self._found = {each[0].key: each for each in zip(found, hits(found, gate, language, Marker(())), strict=True)}
        entries = read_entries(self._archive.log, [each.id for each in pieces if each.kind == "entry"])
        duplicates = read_entries(self._archive.log, [one for each in entries.values() for one in each.entry.absorbed])
        self._entries = {identifier: each.entry for identifier, each in (duplicates | entries).items()}

    def view(self, piece: Piece, position: int) -> PieceView | None:
        """None if it was closed just now."""
        own = {"key": piece.key, "position": position, "kind": piece.kind, "id": piece.id}
        if piece.excerpt:
            return PieceView.model_validate(own | _quoted(self._excerpts(piece.id).view(piece.excerpt)))
        if piece.row is None:
            files = attachments(self._archive, self._gate, [RecordingAttached(recording=piece.id)])
            said = {
                **dict.fromkeys(("title", "text", "date", "place", "nature")),
                "speakers": [],
                "bylines": [],
                "files": files,
            }
            return PieceView.model_validate(own | said | {"path": f"/recordings/{piece.id}"})
        return PieceView.model_validate(own | self._item(*self._found[piece.row])) if piece.row in self._found else None

    def _item(self, found: Found, hit: Hit) -> dict[str, object]:
        gate = self._gate
        stored = self._archive.plays.find(hit.game) if hit.game and hit.kind == "telling" else None
        evening = stored.play.evening if stored else None
        return {
            **{
                name: getattr(hit, name)
                for name in ("title", "speakers", "bylines", "nature", "withdrawn", "retracted")
            },
            "path": f"/{'recordings' if hit.recording else 'register'}/{hit.id}",
            "text": gate.optional(found.description.text),
            "date": evening.played_on.isoformat() if evening and evening.played_on else readable(hit.period),
            "place": readable(gate.optional(evening.place) if evening else hit.place),
            "files": list(islice(self._files(found), MOST_FILES)),
        }

    def _files(self, found: Found) -> Iterator[Attachment]:
        archive, gate = self._archive, self._gate
        if found.recording:
            yield from attachments(archive, gate, [RecordingAttached(recording=found.recording)])
        elif entry := self._entries.get(found.id):
            for each in (each for one in self._with_duplicates(entry) for each in one.attached):
                yield from attachments(archive, gate, [each])
        elif stored := archive.plays.find(found.game or ""):
            play = stored.play
            told = {
                step.move
                for step in play.steps
                if step.telling and step.telling.id(play.evening.id, step.move) == found.id
            }
            own = (each for each in play.curation if isinstance(each, RecordingAttached) and each.move in told)
            yield from attachments(archive, gate, own)

    def _with_duplicates(self, entry: Entry) -> Iterator[Entry]:
        yield entry
        duplicates = filter(None, map(self._entries.get, entry.absorbed))
        yield from (each for each in duplicates if each.merged_into == entry.id and self._gate.finds_entry(each.id))


def _quoted(excerpt: ExcerptView) -> dict[str, object]:
    lines = excerpt.lines if excerpt.today is None else excerpt.today
    return {
        **{name: getattr(excerpt, name) for name in ("path", "title", "date", "place", "nature")},
        "text": " ".join(readable(each.text) or "[…]" for each in lines),
        "speakers": excerpt.narrators,
        "bylines": excerpt.bylines,
        "excerpt": excerpt,
        "lines": lines,
    }
