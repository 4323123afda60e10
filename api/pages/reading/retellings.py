"""Retellings side by side, and the page on which more are found."""

from fastapi import Response

from api.http.routes.retellings import Against, Show, Sought
from api.pages.visits import Visiting, page_router
from domain.text.wording import data_language
from projections.register.retellings.comparison import MOST_SHOWN, Order, compare
from projections.register.retellings.suggestions import suggest

router = page_router()


@router.get("/retellings/{id}")
def side_by_side(visit: Visiting, id: str, show: Show = (), against: Against = None, order: Order = "date") -> Response:
    keys = list(dict.fromkeys(show))
    shown = compare(visit.custode.projector, visit.viewer, id, keys[:MOST_SHOWN], against, order, visit.language)
    return visit.page(
        "retellings/side_by_side.html",
        story=shown,
        most=MOST_SHOWN,
        too_many=len(keys) > MOST_SHOWN,
        twin=f"/api/v1{visit.here(lang=data_language(visit.language))}",
    )


@router.get("/retellings/{id}/suggestions")
def suggestions(visit: Visiting, id: str, find: Sought = "") -> Response:
    return visit.page(
        "retellings/suggestions.html",
        found=suggest(visit.custode.projector, visit.viewer, id, find, visit.language),
        q=find.strip(),
        twin=f"/api/v1{visit.here(lang=data_language(visit.language))}",
    )
