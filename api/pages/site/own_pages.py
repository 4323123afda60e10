"""The pages that only a static site has."""

from fastapi import Response

from api.pages.site.addresses import SEARCH
from api.pages.visits import Visiting, page_router
from projections.indexes.tokenizer import SMALL_WORDS

router = page_router()
GONE, MOVED, MISSING = "/site/gone", "/site/moved", "/site/missing"


@router.get(SEARCH)
def search(visit: Visiting) -> Response:
    return visit.page("site/search.html", small_words=sorted(SMALL_WORDS))


@router.get(GONE)
def gone(visit: Visiting) -> Response:
    return visit.page("site/gone.html")


@router.get(MOVED)
def moved(visit: Visiting, to: str) -> Response:
    return visit.page("site/moved.html", to=to)


@router.get(MISSING)
def missing(visit: Visiting) -> Response:
    return visit.page("site/missing.html")
