"""The Register: its search, and one item."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import RedirectResponse

from api.http.filters import Searched
from api.http.parameters import base_url
from api.pages.reading.searches import Asked
from api.pages.visits import Offset, Visiting, page_router
from domain.input_types import known_id
from domain.text.wording import data_language
from projections.engine.paging import Page
from projections.register.browsing import browse
from projections.register.item import Items
from projections.register.retellings.comparison import story
from projections.views.recordings import has_open_wordings
from projections.views.replays import Board

router = page_router()
Within = Annotated[str | None, Query(description="Only the passages of this recording, all of them.")]


@router.get("/register")
def register(visit: Visiting, searched: Searched, offset: Offset = 0, within: Within = None) -> Response:
    page, projector, (q, filters, withdrawn) = Page(24, offset), visit.custode.projector, searched
    found = browse(projector, visit.viewer, searched, page, visit.language, within and (known_id(within) or "-"))
    # A site would need a page for each combination of filters.
    asked, has_filters = Asked(searched), not (visit.on_site and (filters or offset))
    return visit.page(
        "reading/register.html",
        q=q,
        filters=filters,
        withdrawn=withdrawn,
        found=found,
        page=page,
        within=within,
        twin=f"/api/v1{visit.here(offset=None, within=None, counts='true', lang=data_language(visit.language))}",
        has_filters=has_filters,
        **(asked.beside_results(visit) if has_filters else {"asked": asked, "chosen": asked.chips(visit)}),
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
