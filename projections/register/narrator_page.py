"""A narrator who is named in public: who they are, and what they told."""

from domain.errors import NotFound
from domain.input_types import known_id
from domain.play.views import View
from domain.privacy.detail_forms import Details
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.values import Id
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.indexes.register_files import FILE_KINDS
from projections.register.browsing import browse
from projections.register.results import Hits
from projections.register.searching import Search, search
from projections.views.portraits import has_page

MOST_SHOWN = 12
PARTS = {"entries": ("entry",), "recordings": FILE_KINDS, "tellings": ("telling",), "passages": ("passage",)}


class NarratorPage(View):
    """Each list gives its total and its first few. The Register's filter `keeper` gives the rest."""

    id: Id
    name: str
    details: Details
    tellings: Hits
    entries: Hits
    recordings: Hits
    """Photographs and documents too."""
    passages: Hits


def narrator_page(projector: Projector, viewer: Viewer, typed: str, language: str = "en") -> NarratorPage:
    """Somebody who is not named in public has none, whoever asks."""
    gate = projector.archive.gate(viewer)
    person = gate.person(identifier) if (identifier := known_id(typed)) else None
    if person is None or not has_page(gate, person):
        raise NotFound(_("No narrator has this page."))
    found = {
        part: search(projector, viewer, "", {"keeper": person.id, "kind": kinds}, Page(MOST_SHOWN), language=language)
        for part, kinds in PARTS.items()
        if part != "entries"
    }
    kept = browse(projector, viewer, Search("", {"keeper": person.id, "kind": "entry"}), Page(MOST_SHOWN), language)
    return NarratorPage(
        id=person.id,
        name=gate.call(person.id),
        details=Details.of(gate.details(person.id)),
        entries=Hits(total=kept.total, items=[*kept.shelves.get("entries", ())]),
        **{part: Hits(total=each.total, items=each.items) for part, each in found.items()},
    )
