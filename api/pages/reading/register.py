"""The Register: its search, and one item."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import RedirectResponse

from api.http.filters import Filters
from api.http.parameters import base_url
from api.pages.visits import Offset, Visiting, page_router
from domain import limits
from domain.text.wording import data_language
from projections.engine.paging import Page
from projections.register.facets import TITLES
from projections.register.item import Items
from projections.register.searching import search
from projections.views.recordings import has_open_wordings
from projections.views.replays import Board

router = page_router()


@router.get("/register")
def register(
    visit: Visiting,
    filters: Filters,
    q: Annotated[str, Query(max_length=limits.QUERY_CHARACTERS)] = "",
    withdrawn: bool = False,
    offset: Offset = 0,
) -> Response:
    page, projector = Page(20, offset), visit.custode.projector
    found = search(
        projector,
        visit.viewer,
        q,
        filters,
        page,
        language=visit.language,
        counts=True,
        withdrawn=withdrawn,
    )
    return visit.page(
        "reading/register.html",
        q=q,
        filters=filters,
        withdrawn=withdrawn,
        found=found,
        counted=True,
        facets=TITLES,
        page=page,
        twin=f"/api/v1{visit.here(limit=page.limit, counts='true', lang=data_language(visit.language))}",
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
        about=items.whole(shown.about) if shown.about else None,
        twin=f"/api/v1{visit.here(lang=data_language(visit.language))}",
    )
