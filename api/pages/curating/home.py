"""Where the home page is arranged."""

from typing import Annotated

from fastapi import Query, Response

from api.pages.visits import Visiting, page_router
from archive.publishing.home import read_home
from domain import limits
from domain.privacy.levels import PUBLIC
from domain.publishing.home import MOST_COLLECTIONS, MOST_PHOTOGRAPHS
from projections.engine.paging import Page
from projections.register.collection_list import MOST_LISTED, collection_cards, list_collections
from projections.register.home import Featured, featured
from projections.register.searching import search

router = page_router()
OFFERED = Page(48)


@router.get("/curate/home")
def arranging(visit: Visiting, q: Annotated[str, Query(max_length=limits.QUERY_CHARACTERS)] = "") -> Response:
    """It offers what is chosen already, and the latest of what the public may see."""
    visit.require("archivist")
    projector, viewer, stored = visit.custode.projector, visit.viewer, read_home(visit.archive)
    chosen = stored.chosen

    def offered(kind: str, kept: list[str]) -> list[Featured]:
        found = [each.id for each in search(projector, PUBLIC, q, {"kind": kind}, OFFERED).items]
        return featured(projector, viewer, [*kept, *found], visit.language)

    photographs = offered("photograph", list(chosen.photographs))
    voices = offered("recording", [chosen.voice] if chosen.voice else [])
    collections = collection_cards(projector, visit.archive.gate(viewer), chosen.collections)
    collections += list_collections(projector, viewer, Page(MOST_LISTED), changeable=True).items
    files = [each.file.id for each in (*photographs, *voices)]
    return visit.page(
        "curating/home.html",
        q=q,
        chosen=chosen,
        has_logo=bool(stored.logos),
        collections=list({each.id: each for each in collections}.values()),
        photographs=photographs,
        voices=voices,
        public={each.file.id for each in featured(projector, PUBLIC, files)},
        most={"collections": MOST_COLLECTIONS, "photographs": MOST_PHOTOGRAPHS},
    )
