"""The list of recordings that somebody was given to transcribe."""

from fastapi import Response

from api.pages.visits import Offset, Visiting, page_router
from projections.engine.paging import Page
from projections.views.assignments import list_assignments

router = page_router()


@router.get("/curate/assignments")
def assignments_page(visit: Visiting, offset: Offset = 0) -> Response:
    visit.require("member")
    page = Page(20, offset)
    found = list_assignments(visit.custode.projector, visit.viewer, page)
    return visit.page("curating/assignments.html", 200, assignments=found, page=page, twin="/api/v1/assignments")
