"""The narrator's own page. It needs no script, and knows its reader by its own cookie alone, never by a session."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, RedirectResponse

from api.http.authentication import COOKIE, check_csrf, csrf_token, is_secure
from api.http.forms import form_fields
from api.http.parameters import Body, Open
from api.http.routes import narrators
from api.pages.visits import Offset, Visit, page_router
from archive.accounts.credentials import Credentials
from archive.narrators import commands
from archive.narrators.links import link_holder
from domain.errors import Conflict, Forbidden, Malformed, NotFound
from domain.media.copies import Part
from domain.privacy.levels import Viewer
from domain.privacy.requests import REQUEST_CHARACTERS, RequestForm, Wish
from domain.text.messages import _
from domain.text.wording import Wording
from exchange.validation_errors import validated
from projections.engine.paging import Page
from projections.views.narrator_requests import STATES, WISHES
from projections.views.own_files import CALLED, ROLES, between
from projections.views.own_stories import AUDIENCES

router = page_router()
HOME, LINK_COOKIE = "/my-stories", "custode_narrator"
STORIES_A_PAGE = 40
ON_THEIR_PHONE, ON_A_SIGNED_IN_BROWSER = 30 * 24 * 3600, 3600
"""For how many seconds a browser remembers the link."""

Act = Literal["closure", Wish]


class OwnVisit(Visit):
    def __init__(self, request: Request, custode: Open) -> None:
        super().__init__(request, custode)
        self.secret = request.cookies.get(LINK_COOKIE, "")
        holder = link_holder(self.archive, self.secret)
        self.narrator = holder and replace(holder, language=self.language)

    @property
    def is_signed_in(self) -> bool:
        return bool(Credentials(self.archive).viewer(self.request.cookies.get(COOKIE, ""), "session"))

    def show(self, template: str, status: int = 200, /, **facts: object) -> Response:
        wordings = {"audiences": AUDIENCES, "wishes": WISHES, "states": STATES, "called": CALLED, "roles": ROLES}
        return self.page(
            f"narrator/{template}.html", status, csrf=csrf_token(self.secret), between=between, **wordings, **facts
        )

    def as_narrator(self, answer: Callable[[Viewer], Response]) -> Response:
        if self.narrator is None:
            return self.show("closed_door", 404, left=False)
        try:
            return answer(self.narrator)
        except (NotFound, Forbidden) as refusal:
            return self.gone(refusal)

    def gone(self, refusal: NotFound | Forbidden) -> Response:
        return self.show("gone", 404 if isinstance(refusal, NotFound) else 403)


def _own_visit(request: Request, custode: Open) -> OwnVisit:
    return OwnVisit(request, custode)


OwnVisiting = Annotated[OwnVisit, Depends(_own_visit)]


def _forgetting(response: Response) -> Response:
    response.delete_cookie(LINK_COOKIE, HOME, httponly=True)
    return response


@router.get("/narrator/{token}", status_code=303)
def open_link(visit: OwnVisiting, token: str) -> Response:
    """No page is ever shown at this address, so the secret stays out of the address bar and of referrers."""
    response = RedirectResponse(HOME, 303, {"Referrer-Policy": "no-referrer"})
    if link_holder(visit.archive, token) is None:
        return _forgetting(response)
    seconds = ON_A_SIGNED_IN_BROWSER if visit.is_signed_in else ON_THEIR_PHONE
    secure = is_secure(visit.request)
    response.set_cookie(LINK_COOKIE, token, seconds, path=HOME, httponly=True, samesite="lax", secure=secure)
    return response


@router.get(HOME)
def own_page(visit: OwnVisiting, offset: Offset = 0, done: Annotated[str, Query(max_length=40)] = "") -> Response:
    page, projector = Page(STORIES_A_PAGE, offset), visit.custode.projector
    return visit.as_narrator(
        lambda viewer: visit.show("stories", own=narrators.own_page(projector, viewer, page), page=page, done=done)
    )


@router.get(HOME + "/files/{id}", response_class=FileResponse)
async def own_recording_file(visit: OwnVisiting, id: str, part: Part | None = None, clip: str = "") -> Response:
    if visit.narrator is None:
        return await run_in_threadpool(visit.show, "closed_door", 404, left=False)
    try:
        return await narrators.own_media(visit.request, visit.archive, visit.narrator, id, part, clip)
    except (NotFound, Forbidden) as refusal:
        return await run_in_threadpool(visit.gone, refusal)


@router.post(HOME + "/leave")
def leave(visit: OwnVisiting) -> Response:
    return _forgetting(visit.show("closed_door", left=True))


@router.get(HOME + "/{act}")
def act_page(visit: OwnVisiting, act: Act, story: str = "", offset: Offset = 0) -> Response:
    """Asks for the one confirmation. With no `story`, it is about everything."""
    return visit.as_narrator(lambda viewer: _act_form(visit, viewer, act, story, offset, {}))


@router.post(HOME + "/{act}")
def act_form(visit: OwnVisiting, act: Act, body: Body, story: str = "", offset: Offset = 0) -> Response:
    form = form_fields(body)

    def carry_out(viewer: Viewer) -> Response:
        check_csrf(visit.secret, form.get("csrf", ""))
        if act == "closure" and story:
            narrators.close_own(visit.archive, viewer, story)
            closed = narrators.own_story(visit.archive, viewer, story).id
            return RedirectResponse(f"{HOME}?offset={offset}&done={closed}#story-{closed}", 303)
        if act == "closure":
            commands.close_everything(visit.archive, viewer)
            return RedirectResponse(f"{HOME}?done=everything", 303)
        try:
            narrators.send_request(visit.archive, viewer, _request(act, story, form))
        except (Malformed, Conflict) as refusal:
            status = 422 if isinstance(refusal, Malformed) else 409
            return _act_form(visit, viewer, act, story, offset, form, status, refusal.wording)
        return RedirectResponse(f"{HOME}?offset={offset}&done=request#requests", 303)

    return visit.as_narrator(carry_out)


def _request(wish: Wish, story: str, form: dict[str, str]) -> RequestForm:
    if wish == "correction" and not form.get("text", "").strip():
        raise Malformed(_("Please write what is wrong."))
    given: dict[str, object] = {name: form.get(name) for name in ("text", "words", "voice")}
    given["described"] = {"yes": True, "no": False}.get(form.get("described", ""))
    return validated(RequestForm, given | {"wish": wish, "story": story or None, "named": form.get("named") == "yes"})


def _act_form(
    visit: OwnVisit,
    viewer: Viewer,
    act: Act,
    story: str,
    offset: int,
    typed: dict[str, str],
    status: int = 200,
    error: Wording | None = None,
) -> Response:
    return visit.show(
        "act",
        status,
        act=act,
        story=narrators.own_story(visit.archive, viewer, story) if story or act == "reopening" else None,
        terms=commands.narrator_of(visit.archive, viewer).person.terms,
        offset=offset,
        typed=typed,
        error=error,
        longest=REQUEST_CHARACTERS,
    )
