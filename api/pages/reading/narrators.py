"""The page of a narrator who is named in public."""

from fastapi import Response
from fastapi.responses import RedirectResponse

from api.pages.visits import Visiting, page_router
from domain.text.wording import data_language
from projections.register.narrator_page import PARTS, narrator_page

router = page_router()


@router.get("/narrators/{id}")
def narrator(visit: Visiting, id: str) -> Response:
    shown = narrator_page(visit.custode.projector, visit.viewer, id, visit.language)
    if shown.id != id:
        return RedirectResponse(f"/narrators/{shown.id}")
    twin = f"/api/v1/narrators/{shown.id}?lang={data_language(visit.language)}"
    return visit.page("reading/narrator.html", narrator=shown, parts=PARTS, twin=twin)
