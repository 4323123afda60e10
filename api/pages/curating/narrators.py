"""The card that opens a narrator's own page, and the list of what narrators have asked."""

from dataclasses import replace
from urllib.parse import urlsplit

import segno
from fastapi import Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from api.http.authentication import identify
from api.http.forms import form_fields
from api.http.parameters import Body, base_url
from api.http.routes.narrators import waiting_erasure
from api.pages.curating.erasure import preview_page
from api.pages.visits import Offset, Visiting, page_router
from archive.narrators.links import issue_link
from archive.narrators.requests import Requests
from projections.engine.paging import Page
from projections.views.narrator_requests import STATES, WISHES, list_requests, request_view
from projections.views.own_stories import OwnStories
from projections.views.personal_data import person_view

router = page_router()


@router.post("/people/{id}/card")
def print_card(visit: Visiting, id: str, body: Body) -> Response:
    """It makes a new link, whose secret only this answer holds."""
    csrf = form_fields(body).get("csrf", "")
    visit.viewer = viewer = replace(identify(visit.request, visit.custode, csrf), language=visit.language)
    link = f"{base_url(visit.request)}/narrator/{issue_link(visit.archive, viewer, id).token}"
    return visit.page(
        "curating/narrator_card.html",
        person=person_view(visit.archive, viewer, id),
        link=link,
        code=Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="white")),
        is_local=urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"),
    )


@router.get("/people/{id}/card", status_code=303)
def card_again(visit: Visiting, id: str) -> Response:
    """A card cannot be shown twice."""
    visit.require("archivist")
    return RedirectResponse(f"/people/{person_view(visit.archive, visit.viewer, id).id}#own-page", 303)


@router.get("/curate/requests")
def requests_page(visit: Visiting, settled: bool = False, offset: Offset = 0) -> Response:
    visit.require("archivist")
    page = Page(40, offset)
    return visit.page(
        "curating/requests.html",
        requests=list_requests(visit.archive, visit.viewer, page, settled=settled),
        settled=settled,
        page=page,
        wishes=WISHES,
        states=STATES,
        twin=f"/api/v1/requests?settled={str(settled).lower()}",
    )


@router.get("/curate/requests/{id}")
def request_page(visit: Visiting, id: str) -> Response:
    visit.require("archivist")
    requests = Requests(visit.archive)
    stored = requests.find(id)
    person, place = requests.asker(stored).person, stored.made.story
    return visit.page(
        "curating/request.html",
        request=request_view(visit.archive, visit.viewer, id),
        story=place and OwnStories(visit.archive, visit.viewer, person).at(place),
        terms=person.terms,
        wishes=WISHES,
        states=STATES,
    )


@router.get("/curate/requests/{id}/erasure")
def requested_erasure_page(visit: Visiting, id: str, offset: Offset = 0) -> Response:
    visit.require("archivist")
    request = waiting_erasure(visit.archive, visit.viewer, id)
    person = None if request.story else person_view(visit.archive, visit.viewer, request.person)
    target, twin = request.story or request.person, f"/api/v1/requests/{request.id}/erasure"
    return preview_page(visit, target, offset, of_person=not request.story, person=person, back=None, twin=twin)
