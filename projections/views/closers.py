"""The narrators who have closed an entry or a recording, for the archivist who wonders why nobody sees it."""

from archive.archive import Archive
from archive.narrators.stories import strangers_who_closed
from archive.state.any_stream import fold
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.values import Id


class Closer(View):
    id: Id
    name: str
    is_stranger: bool
    """They have since turned out to have no part in it."""


def closers(archive: Archive, viewer: Viewer, stream: str) -> list[Closer]:
    """None for anybody but an archivist. Who closed only a stretch is listed with the stretches."""
    if not viewer.may("archivist"):
        return []
    own, gate = fold(archive.log, stream), archive.gate(viewer)
    people = (gate.person(each.people[0]) for each in own.thing.closures if each.stretch_ms is None)
    strangers = strangers_who_closed(gate, own)
    ids = dict.fromkeys(each.id for each in people if each)
    return [Closer(id=each, name=gate.call(each), is_stranger=each in strangers) for each in ids]
