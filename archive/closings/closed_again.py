"""What restores have closed again, for archivists to look over: its reopening or its correction was not restored."""

from archive.archive import Archive
from archive.state.any_stream import fold
from archive.storage.noted_acts import noted
from domain import streams
from domain.play.views import View
from domain.privacy.closing_acts import Asked, TableMoved
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.values import Id, Words

MOST = 200
_KINDS = ("game", "entry", "recording", "collection", "person")


class ClosedAgain(View):
    kind: str
    id: Id
    name: str | None
    at: str
    """When it was last closed, before the restore."""


def closed_again(archive: Archive, viewer: Viewer) -> list[ClosedAgain]:
    """The latest first. One whose name or title has been erased is left out."""
    viewer.require_to_see("archivist")
    acts = (each for each in noted(archive.database) if not isinstance(each, Asked | TableMoved))
    latest = {each.of: each.at for each in sorted(acts, key=lambda each: each.at)}
    gate, found = archive.gate(viewer), list[ClosedAgain]()
    for stream in sorted(latest, key=latest.__getitem__, reverse=True):
        if len(found) < MOST and (kind := streams.kind_of(stream)) in _KINDS and archive.log.last(stream):
            words = _name(archive, gate, stream)
            name = kept.value if words and (kept := gate.read(words)) else None
            if name or not words or kind == "game":
                found.append(ClosedAgain(kind=kind, id=streams.id_of(stream), name=name, at=latest[stream]))
    return found


def _name(archive: Archive, gate: Gate, stream: str) -> Words | None:
    if (kind := streams.kind_of(stream)) == "person":
        return person.name if (person := gate.person(streams.id_of(stream))) else None
    thing = fold(archive.log, stream).thing
    title: Words | None = (
        thing.evening if kind == "game" else thing if kind == "collection" else thing.description
    ).title
    return title or (thing.file_name if kind == "recording" else None)
