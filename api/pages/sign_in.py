"""The pages by which people come in and go out: sign-in, one-time links, and the public's view."""

import re
from urllib.parse import parse_qsl

from fastapi import Response
from fastapi.responses import RedirectResponse

from api.http.authentication import AS_PUBLIC, COOKIE, address_of, check_csrf, end_session, start_session
from api.http.parameters import Body
from api.pages.first_run import is_running, restored_page, to_the_restore
from api.pages.visits import Visit, Visiting, page_router
from archive.accounts.credentials import Credentials
from archive.accounts.first_run import is_new
from archive.accounts.passwords import Door, Overtaken, WeakPassword
from archive.accounts.roles import find_account
from archive.publishing.identity import identity, set_identity
from domain.errors import Conflict, Malformed, NotFound, TooOften, Unauthenticated
from domain.input_types import Name, Notation
from domain.publishing.identity import IdentityForm
from domain.text.wording import Wording
from exchange.backups.first_restore import state_of
from exchange.validation_errors import validated

router = page_router()
LARGEST_FORM = 20_000


class _Names(Notation):
    username: Name | None = None
    association: Name | None = None


def _form(body: bytes) -> dict[str, str]:
    return dict(parse_qsl(body[:LARGEST_FORM].decode(errors="replace"), keep_blank_values=True))


def _on_to(typed: str = "") -> Response:
    """Only ever to a page of this server."""
    return RedirectResponse(typed if re.fullmatch(r"/(?![/\\])[!-~]*", typed) else "/", 303)


@router.get("/sign-in")
def sign_in_page(visit: Visiting, next: str = "") -> Response:
    return visit.page("sign_in/sign_in.html", username="", next=next, error=None)


@router.post("/sign-in")
def sign_in_form(visit: Visiting, body: Body) -> Response:
    form = _form(body)
    typed = {"username": form.get("username", ""), "next": form.get("next", "")}
    try:
        issued = Door(visit.archive).sign_in(typed["username"], form.get("password", ""), address_of(visit.request))
    except (Unauthenticated, TooOften) as refusal:
        status = 429 if isinstance(refusal, TooOften) else 401
        return visit.page("sign_in/sign_in.html", status, error=refusal.wording, **typed)
    return start_session(visit.request, _on_to(typed["next"]), issued.token)


@router.post("/sign-out")
def sign_out_form(visit: Visiting, body: Body) -> Response:
    if session := visit.request.cookies.get(COOKIE):
        check_csrf(session, _form(body).get("csrf", ""))
    return end_session(visit.request, _on_to(), visit.custode)


@router.post("/view")
def view_form(body: Body) -> Response:
    """Switch between one's own view of the archive and the public's."""
    form = _form(body)
    response = _on_to(form.get("next", ""))
    if form.get("as") == "public":
        response.set_cookie(AS_PUBLIC, "yes", httponly=True, samesite="lax")
    else:
        response.delete_cookie(AS_PUBLIC, httponly=True)
    return response


@router.get("/link/{token}")
def link_page(visit: Visiting, token: str) -> Response:
    """The form of a set-up, invitation or reset link. Opening it does not use the link up."""
    return _link_form(visit, token, 200, {}, {})


@router.post("/link/{token}")
def link_form(visit: Visiting, token: str, body: Body) -> Response:
    form, door = _form(body), Door(visit.archive)
    try:
        link = door.link(token)
        asked = {"username": form.get("username", "") if link.role else None}
        names = validated(_Names, asked | {"association": form.get("association") or None})
        issued = door.use_link(token, names.username, form.get("password", ""), restored="restored" in form)
    except NotFound:
        return visit.page("sign_in/spent.html", 404)
    except Overtaken as refusal:
        return _link_form(visit, token, 409, {}, {"restore": refusal.wording})
    except WeakPassword as refusal:
        return _link_form(visit, token, 422, form, {"password": refusal.wording})
    except Conflict as refusal:
        return _link_form(visit, token, 409, form, {"username": refusal.wording})
    except Malformed as refusal:
        return _link_form(visit, token, 422, form, {str(each.path[0]): each.wording for each in refusal.fields})
    if (
        link.purpose == "setup"
        and names.association
        and (admin := Credentials(visit.archive).viewer(issued.token, "session"))
    ):
        named = dict(identity(visit.archive)) | {"name": names.association}
        set_identity(visit.archive, admin, IdentityForm.model_validate(named))
    return start_session(visit.request, _on_to(), issued.token)


def _link_form(visit: Visit, token: str, status: int, typed: dict[str, str], errors: dict[str, Wording]) -> Response:
    try:
        link = Door(visit.archive).link(token)
    except NotFound:
        return visit.page("sign_in/spent.html", 404)
    if link.account:
        typed = {"username": find_account(visit.archive, link.account).username}
    may_restore = link.purpose == "setup" and is_new(visit.archive)
    state = state_of(visit.archive) if may_restore or link.purpose == "recovery" else None
    if state and is_running(state) and status == 200:
        return to_the_restore(token, state)
    if link.purpose == "recovery":
        return restored_page(visit, status, state, typed=typed, errors=errors)
    facts = {"link": link, "token": token, "may_restore": may_restore, "restore": state}
    return visit.page("sign_in/link.html", status, typed=typed, errors=errors, **facts)
