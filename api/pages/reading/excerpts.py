"""An excerpt's page, and the way to it for a reader with no script."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import RedirectResponse

from api.http.parameters import base_url
from api.pages.visits import Visiting, page_router
from projections.register.excerpts import Excerpts
from projections.register.retellings.comparison import story
from projections.views.recordings import has_open_wordings

router = page_router()


@router.get("/recordings/{id}/excerpts")
def choose(
    visit: Visiting, id: str, cue: Annotated[list[int] | None, Query()] = None, version: int | None = None
) -> Response:
    chosen = Excerpts(visit.custode.projector, visit.viewer, id).of_cues(cue or (), version)
    return RedirectResponse(f"/recordings/{chosen.recording}/excerpts/{chosen.code}", 303)


@router.get("/recordings/{id}/excerpts/{code}")
def excerpt(visit: Visiting, id: str, code: str) -> Response:
    shown = Excerpts(visit.custode.projector, visit.viewer, id, base_url(visit.request)).read(code)
    hides = shown.standing == "changed" and has_open_wordings(visit.archive, visit.viewer, shown.recording)
    retold = story(visit.custode.projector, visit.viewer, shown.path, visit.language)
    return visit.page("reading/excerpt.html", story=retold, excerpt=shown, hides=hides, twin=f"/api/v1{shown.path}")
