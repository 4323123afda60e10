"""The Register: its search, and one item."""

from fastapi import Response
from fastapi.responses import RedirectResponse

from api.http.filters import Searched
from api.http.parameters import base_url
from api.pages.reading.searches import Asked
from api.pages.visits import Offset, Visiting, page_router
from domain.text.wording import data_language
from projections.engine.paging import Page
from projections.register.item import Items
from projections.register.retellings.comparison import story
from projections.register.searching import search
from projections.views.recordings import has_open_wordings
from projections.views.replays import Board

router = page_router()


@router.get("/register")
def register(visit: Visiting, searched: Searched, offset: Offset = 0) -> Response:
    page, projector, (q, filters, withdrawn) = Page(20, offset), visit.custode.projector, searched
    found = search(projector, visit.viewer, q, filters, page, language=visit.language, withdrawn=withdrawn)
    return visit.page(
        "reading/register.html",
        q=q,
        filters=filters,
        withdrawn=withdrawn,
        found=found,
        page=page,
        twin=f"/api/v1{visit.here(limit=page.limit, counts='true', lang=data_language(visit.language))}",
        **Asked(searched).beside_results(visit),
    )


@router.get("/register/{id}")
def item(visit: Visiting, id: str, version: int | None = None) -> Response:
    items = Items(visit.custode.projector, visit.viewer, visit.language, base_url(visit.request))
    shown = items.whole(id, version)
    if shown.recording == shown.id:
        return RedirectResponse(f"/recordings/{shown.id}")
    return visit.page(
        "reading/item.html",
        item=shown,
        current=items.whole(id) if version and shown.kind == "entry" else shown,
        hides=shown.history and shown.recording and has_open_wordings(visit.archive, visit.viewer, shown.recording),
        evening=Board.open(visit.archive, shown.game, visit.viewer).heading() if shown.game else None,
        story=story(visit.custode.projector, visit.viewer, shown.id, visit.language),
        twin=f"/api/v1{visit.here(lang=data_language(visit.language))}",
    )
