"""Routes that sign in and out, and change a password."""

from fastapi import APIRouter, Request, Response

from api.http.authentication import COOKIE, Caller, SignedIn, address_of, csrf_token, end_session, start_session
from api.http.parameters import Body, Open, answer, parsed, takes
from api.http.problems import may_answer
from api.wiring import Custode
from archive.accounts.credentials import Credentials, Issued
from archive.accounts.passwords import Door
from archive.accounts.roles import Account, find_account
from domain.input_types import Name, Notation
from domain.play.views import View
from domain.privacy.levels import Level, Viewer
from domain.values import Id

router = APIRouter(prefix="/api/v1", tags=["sessions"])


class SignIn(Notation):
    username: Name
    password: str


class LinkUse(Notation):
    token: str
    username: Name | None = None
    """For a new account; not for a reset."""
    password: str


class PasswordChange(Notation):
    current: str
    password: str


class Session(View):
    level: Level
    account: Account | None
    game: Id | None
    """For a seat link, its game."""
    csrf_token: str | None
    """For a session cookie: send it as X-CSRF-Token with every request that writes."""


def _session(custode: Custode, viewer: Viewer, cookie: str | None) -> Session:
    return Session(
        level=viewer.level,
        account=find_account(custode.archive, viewer.account) if viewer.account else None,
        game=viewer.seat[0] if viewer.seat else None,
        csrf_token=csrf_token(cookie) if cookie and viewer.account else None,
    )


def _signed_in(request: Request, custode: Custode, issued: Issued) -> Response:
    viewer = Credentials(custode.archive).viewer(issued.token, "session") or Viewer("public")
    return start_session(request, answer(_session(custode, viewer, issued.token), 201), issued.token)


@router.get("/session", response_model=Session)
def session(request: Request, custode: Open, caller: Caller) -> Response:
    """Who the caller is."""
    return answer(_session(custode, caller, request.cookies.get(COOKIE)))


@router.post(
    "/session", status_code=201, response_model=Session, responses=may_answer(429), openapi_extra=takes(SignIn)
)
def sign_in(request: Request, custode: Open, body: Body) -> Response:
    """Sets the session cookie.

    Send the answer's `csrf_token` as `X-CSRF-Token` with every write.
    """
    given = parsed(SignIn, body)
    return _signed_in(
        request, custode, Door(custode.archive).sign_in(given.username, given.password, address_of(request))
    )


@router.delete("/session", status_code=204)
def sign_out(request: Request, custode: Open, caller: Caller) -> Response:
    """Sign out."""
    return end_session(request, Response(status_code=204), custode)


@router.post(
    "/links", status_code=201, response_model=Session, responses=may_answer(404, 409), openapi_extra=takes(LinkUse)
)
def use_link(request: Request, custode: Open, body: Body) -> Response:
    """Use the token of a one-time link to create an account or reset a password, and sign in."""
    given = parsed(LinkUse, body)
    return _signed_in(request, custode, Door(custode.archive).use_link(given.token, given.username, given.password))


@router.post(
    "/password",
    status_code=201,
    response_model=Session,
    responses=may_answer(403, 429),
    openapi_extra=takes(PasswordChange),
)
def change_password(request: Request, custode: Open, caller: SignedIn, body: Body) -> Response:
    """Revokes the account's sessions and tokens, and the links that it gave out, and signs in anew."""
    given = parsed(PasswordChange, body)
    issued = Door(custode.archive).change_password(caller, given.current, given.password, address_of(request))
    return _signed_in(request, custode, issued)
