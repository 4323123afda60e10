"""Routes for narrators, who come with their own link's secret; and for the archivists who answer them."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import FileResponse

from api.http.authentication import Archivist, bearer_token
from api.http.language import language_of
from api.http.parameters import Body, Open, Paged, answer, base_url, parsed, takes
from api.http.problems import may_answer
from api.http.routes.accounts import CredentialList, Link
from api.http.routes.curation import Discarded
from api.http.routes.media import BYTES, serve_file
from api.wiring import Custode
from archive.archive import Archive
from archive.narrators import commands, links
from archive.narrators.answers import Answers, Confirming, Declining
from archive.narrators.stories import Story, close_story, lift_strangers_closures
from domain.errors import Conflict, NotFound, Stale, Unauthenticated
from domain.media.copies import Part
from domain.play.views import View
from domain.privacy.consent import Terms
from domain.privacy.levels import Viewer
from domain.privacy.requests import RequestForm
from domain.text.messages import _
from domain.values import Id
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.erasure import Erasure, Outcome, Preview
from projections.published.status import on_site
from projections.views.narrator_requests import RequestList, RequestView, list_requests, own_requests, request_view
from projections.views.own_files import Credit, own_credits, own_file
from projections.views.own_gate import own_gate
from projections.views.own_stories import OwnStories, OwnStory
from projections.views.personal_data import OnSite
from projections.views.portraits import PortraitView, portrait_view

router = APIRouter(prefix="/api/v1", tags=["narrators"], responses=may_answer(403, 404, 409))


class OwnPage(View):
    name: str | None
    portrait: PortraitView
    terms: Terms
    total: int
    items: list[OwnStory]
    requests: list[RequestView]
    credits: list[Credit]
    site: OnSite | None


def own_page(projector: Projector, viewer: Viewer, page: Page) -> OwnPage:
    archive = projector.archive
    person = commands.narrator_of(archive, viewer).person
    stories, gate = OwnStories(archive, viewer, person).all(), own_gate(archive, viewer, person)
    return OwnPage(
        name=gate.value(person.name),
        portrait=portrait_view(gate, person),
        terms=person.terms,
        total=len(stories),
        items=page.cut(stories),
        requests=own_requests(archive, viewer, person),
        credits=list(own_credits(archive, viewer, person).values()),
        site=on_site(projector, person.ids),
    )


def own_story(archive: Archive, viewer: Viewer, typed: str) -> OwnStory:
    return OwnStories(archive, viewer, commands.narrator_of(archive, viewer).person).find(typed)


def close_own(archive: Archive, viewer: Viewer, typed: str) -> None:
    close_story(archive, viewer, viewer.narrator or "", Story(**dict(own_story(archive, viewer, typed).place)))


def send_request(archive: Archive, viewer: Viewer, form: RequestForm) -> Id:
    story = own_story(archive, viewer, form.story) if form.story else None
    if story and form.wish == "reopening" and not story.closed_at:
        raise Conflict(_("You have not closed this one, so there is nothing to open again."))
    return commands.ask(archive, viewer, form, story.place if story else None)


async def own_media(
    request: Request, archive: Archive, viewer: Viewer, typed: str, part: Part | None, clip: str
) -> Response:
    return await serve_file(
        request,
        archive,
        lambda: own_file(archive, viewer, commands.narrator_of(archive, viewer).person, typed, part, clip),
    )


def _narrator(request: Request, custode: Open) -> Viewer:
    if viewer := links.link_holder(custode.archive, bearer_token(request) or ""):
        return replace(viewer, language=language_of(request))
    raise Unauthenticated(_("This needs a narrator's own link."))


Narrator = Annotated[Viewer, Depends(_narrator)]


@router.get("/narrator", response_model=OwnPage)
def own_stories(custode: Open, narrator: Narrator, page: Paged) -> Response:
    """All that the link's person told, in order of time, and what they have asked.

    A narrator sends their link's token as a bearer token, here and on the routes below this one. Elsewhere it counts
    as the public.
    """
    return answer(own_page(custode.projector, narrator, page))


@router.get("/narrator/stories/{id}/media", response_class=FileResponse, responses=BYTES)
async def own_recording(
    request: Request, custode: Open, narrator: Narrator, id: str, part: Part | None = None, clip: str = ""
) -> Response:
    """A file, or a `clip` of one, that holds nobody else, whole or by `Range`. With a `part`, always the copy."""
    return await own_media(request, custode.archive, narrator, id, part, clip)


@router.put("/narrator/stories/{id}/closure", status_code=204)
def close_one_story(custode: Open, narrator: Narrator, id: str) -> None:
    """Keep it for the archivists, with all that was made of it."""
    close_own(custode.archive, narrator, id)


@router.put("/narrator/closure", status_code=204)
def close_everything(custode: Open, narrator: Narrator) -> None:
    """Record a consent for archivists alone."""
    commands.close_everything(custode.archive, narrator)


@router.post("/narrator/requests", status_code=201, response_model=RequestView, openapi_extra=takes(RequestForm))
def make_request(custode: Open, narrator: Narrator, body: Body) -> Response:
    """Ask the archivists for a correction, a wider consent, a reopening or an erasure.

    With no `story`, it is about everything. A request has at most 2,000 characters, and one person at most 50 with
    no answer.
    """
    request = send_request(custode.archive, narrator, parsed(RequestForm, body))
    return answer(request_view(custode.archive, narrator, request), 201)


@router.post("/people/{id}/links", status_code=201, response_model=Link)
def issue_link(request: Request, custode: Open, caller: Archivist, id: str) -> Response:
    """A link to this person's own page. It lasts until it is revoked."""
    issued = links.issue_link(custode.archive, caller, id)
    return answer(Link(**dict(issued), link=f"{base_url(request)}/narrator/{issued.token}"), 201)


@router.get("/people/{id}/links", response_model=CredentialList)
def list_links(custode: Open, caller: Archivist, id: str, page: Paged) -> Response:
    """This person's links that still hold. `DELETE /tokens/{id}` revokes one."""
    found = links.links_of(custode.archive, caller, id)
    return answer(CredentialList(total=len(found), items=page.cut(found)))


@router.delete("/register/{id}/closures", status_code=204)
def lift_closures(custode: Open, caller: Archivist, id: str) -> None:
    """Open an entry or a recording again that was closed by somebody who has turned out to have no part in it.

    What its own narrators closed stays closed.
    """
    lift_strangers_closures(custode.archive, caller, id)


@router.get("/requests", response_model=RequestList)
def requests(custode: Open, caller: Archivist, page: Paged, settled: bool = False) -> Response:
    """Narrators' requests that wait, the oldest first; or the `settled` ones."""
    return answer(list_requests(custode.archive, caller, page, settled=settled))


@router.post("/requests/{id}/confirmation", response_model=RequestView, openapi_extra=takes(Confirming))
def confirm_request(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Carry out a correction, a consent or a reopening.

    A correction takes `part`, `text` and `was`, with a part's `key` from the dossier's `stories`, or else
    `elsewhere`. It hides the earlier wording. A wider consent leaves the embargo, the terms of reuse and the closed
    stories as they are, and lapses if the consent changes first, so that it can never undo a later withdrawal.
    """
    Answers(custode.archive, caller, id).confirm(parsed(Confirming, body or b"{}"))
    return answer(request_view(custode.archive, caller, id))


@router.post("/requests/{id}/refusal", response_model=RequestView, openapi_extra=takes(Declining))
def decline_request(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Decline a request. The narrator reads the `reply` on their page."""
    Answers(custode.archive, caller, id).decline(parsed(Declining, body or b"{}").reply)
    return answer(request_view(custode.archive, caller, id))


def waiting_erasure(archive: Archive, viewer: Viewer, typed: str) -> RequestView:
    request = request_view(archive, viewer, typed)
    if request.wish != "erasure":
        raise NotFound(_("This request is not for an erasure."))
    if request.state != "waiting":
        raise Conflict(_("This request already has its answer. Nothing was changed."))
    return request


def _erasure(custode: Custode, viewer: Viewer, typed: str) -> Erasure:
    request = waiting_erasure(custode.archive, viewer, typed)
    return Erasure(custode.projector, viewer, request.story or request.person, person=not request.story)


@router.get("/requests/{id}/erasure", response_model=Preview)
def preview_requested_erasure(custode: Open, caller: Archivist, id: str) -> Response:
    """What the erasure that it asks for would take."""
    return answer(_erasure(custode, caller, id).preview())


@router.post("/requests/{id}/erasure", response_model=Outcome, responses=may_answer(412))
def confirm_requested_erasure(
    custode: Open,
    caller: Archivist,
    id: str,
    shown: Annotated[str, Query(description="The preview's `fingerprint`.")],
    discard: Discarded = (),
) -> Response:
    """Erase what the narrator asked to have erased. It cannot be undone."""
    erasure = _erasure(custode, caller, id)
    if erasure.preview().fingerprint != shown:
        raise Stale(_("Something has changed since you saw what would go. Nothing was erased: look at it again."))
    Answers(custode.archive, caller, id).confirm_erasure()
    return answer(erasure.carry_out(shown, discard))
