"""A search's words in their context."""

from fastapi import Response

from api.http.filters import Searched
from api.pages import vocabulary
from api.pages.reading.searches import Asked
from api.pages.visits import Offset, Visiting, page_router
from domain.privacy.levels import DEFAULT_LEVEL, LEVELS
from domain.text.wording import data_language
from projections.engine.paging import Page
from projections.register.concordance import concordance
from projections.register.occurrences import Sort

router = page_router()


@router.get("/concordance")
def concordance_page(visit: Visiting, search: Searched, sort: Sort = "right", offset: Offset = 0) -> Response:
    page, viewer, asked = Page(50, offset), visit.viewer, Asked(search, "concordance", sort)
    return visit.page(
        "reading/concordance.html",
        asked=asked,
        chosen=asked.chips(visit),
        found=concordance(visit.custode.projector, viewer, search, page, sort, visit.language),
        page=page,
        levels=[(each, vocabulary.LEVELS[each]) for each in LEVELS if viewer.sees(each)],
        level=DEFAULT_LEVEL if viewer.sees(DEFAULT_LEVEL) else viewer.level,
        twin=f"/api/v1{visit.here(limit=page.limit, lang=data_language(visit.language))}",
    )
