"""The collections to read, and the pages on which they are gathered and arranged."""

from typing import Annotated

from fastapi import Depends, Query, Response

from api.http.filters import Filters
from api.http.parameters import base_url
from api.pages.visits import Offset, Visiting, page_router
from archive.register.collections import Collections, first_level
from domain import limits
from domain.register.collections import MOST_PIECES, levels_for
from domain.text.wording import data_language
from projections.engine.paging import Page
from projections.register.collection_list import MOST_LISTED, list_collections
from projections.register.collection_view import collection_view
from projections.register.picking import Picks, Search, Typed
from projections.register.searching import search

router = page_router()


def _source(
    visit: Visiting,
    filters: Filters,
    item: Annotated[list[Typed] | None, Query(max_length=limits.LIST_ITEMS)] = None,
    whole: Annotated[bool, Query(description="All that the search finds, and not what is ticked.")] = False,
    q: Annotated[str, Query(max_length=limits.QUERY_CHARACTERS)] = "",
    withdrawn: bool = False,
) -> dict[str, object]:
    """What a page works on. With no `picks`, its script takes what this tab has ticked."""
    if not whole:
        return {"picks": Picks(items=item) if item else None, "count": len(item or ()), "most": MOST_PIECES}
    total = search(visit.custode.projector, visit.viewer, q, filters, Page(0), withdrawn=withdrawn).total
    picks = Picks(search=Search(q=q, filters={**filters}, withdrawn=withdrawn))
    return {"picks": picks, "count": total, "most": MOST_PIECES}


Source = Annotated[dict[str, object], Depends(_source)]


@router.get("/collections")
def collections_page(visit: Visiting, withdrawn: bool = False, offset: Offset = 0) -> Response:
    page = Page(24, offset)
    found = list_collections(visit.custode.projector, visit.viewer, page, withdrawn=withdrawn)
    twin = f"/api/v1{visit.here(limit=page.limit)}"
    return visit.page("collections/list.html", found=found, page=page, withdrawn=withdrawn, twin=twin)


@router.get("/collect")
def collect_page(visit: Visiting, source: Source, empty: bool = False, offset: Offset = 0) -> Response:
    """With `empty`, only the form for a new collection."""
    visit.require("researcher")
    page, viewer = Page(MOST_LISTED, offset), visit.viewer
    found = list_collections(visit.custode.projector, viewer, page, changeable=True)
    levels = {"levels": levels_for(viewer), "level": first_level(viewer)}
    return visit.page("collections/collect.html", 200, found=found, page=page, is_empty=empty, **levels, **source)


@router.get("/curate/bulk")
def bulk_page(visit: Visiting, source: Source) -> Response:
    visit.require("archivist")
    return visit.page("collections/bulk.html", 200, **source)


@router.get("/collections/{id}")
def collection_page(visit: Visiting, id: str, offset: Offset = 0) -> Response:
    page, projector = Page(40, offset), visit.custode.projector
    shown = collection_view(projector, visit.viewer, id, page, visit.language, base_url(visit.request))
    twin = f"/api/v1{visit.here(limit=page.limit, lang=data_language(visit.language))}"
    return visit.page("collections/collection.html", collection=shown, page=page, twin=twin)


@router.get("/collections/{id}/arrange")
def arrange_page(visit: Visiting, id: str, offset: Offset = 0) -> Response:
    visit.require("researcher")
    page, viewer = Page(50, offset), visit.viewer
    maker = Collections(visit.archive, viewer).find(id).collection.maker
    shown = collection_view(visit.custode.projector, viewer, id, page, visit.language)
    facts = {"levels": levels_for(viewer), "is_anothers": maker not in (None, viewer.account)}
    return visit.page("collections/arrange.html", 200, collection=shown, page=page, **facts)
