"""Who is calling: the holder of a token, of a session cookie, or else the public."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from hmac import compare_digest
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer

from api.http.language import language_of
from api.http.parameters import Open, base_url
from archive.accounts.credentials import LIFETIMES, Credentials, digest
from domain.errors import Forbidden, Unauthenticated
from domain.privacy.levels import PUBLIC, Role, Viewer
from domain.text.messages import _

COOKIE = "custode_session"
AS_PUBLIC = "custode_as_public"
READING = frozenset({"GET", "HEAD", "OPTIONS"})


def csrf_token(session: str) -> str:
    """Only a page that this server made for this session can know it."""
    return digest(f"csrf {session}")


def check_csrf(session: str, given: str) -> None:
    if not compare_digest(csrf_token(session).encode(), given.encode(errors="replace")):
        raise Forbidden(_("A request that writes with a session cookie must carry that session's X-CSRF-Token."))


def is_secure(request: Request) -> bool:
    return request.url.scheme == "https" or base_url(request) == f"https://{request.url.netloc}"


def start_session(request: Request, response: Response, session: str) -> Response:
    lifetime = LIFETIMES["session"]
    assert lifetime
    secure = is_secure(request)
    response.set_cookie(COOKIE, session, int(lifetime.total_seconds()), httponly=True, samesite="lax", secure=secure)
    return response


def end_session(request: Request, response: Response, custode: Open) -> Response:
    credentials = Credentials(custode.archive)
    if found := credentials.find(request.cookies.get(COOKIE, ""), "session"):
        credentials.revoke(found.id)
    for cookie in (COOKIE, AS_PUBLIC):
        response.delete_cookie(cookie, httponly=True)
    return response


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def bearer_token(request: Request) -> str | None:
    scheme, _space, token = request.headers.get("authorization", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def identify(request: Request, custode: Open, csrf: str = "") -> Viewer:
    """Whoever the request's token or session belongs to. `csrf` is from a plain form, which can send no header."""
    return _holder(request, Credentials(custode.archive), csrf)


def _holder(request: Request, credentials: Credentials, csrf: str = "") -> Viewer:
    if (token := bearer_token(request)) is not None:
        if viewer := credentials.viewer(token, "token", "seat"):
            return viewer
        if credentials.find(token, "narrator"):
            return PUBLIC
        raise Unauthenticated(_("This token is unknown, revoked or expired."))
    if (session := request.cookies.get(COOKIE)) and (viewer := credentials.viewer(session, "session")):
        if request.method not in READING:
            check_csrf(session, request.headers.get("x-csrf-token", csrf))
        return viewer
    return PUBLIC


def looks_as_public(request: Request) -> bool:
    """Whether a signed-in browser has chosen to see the archive as the public does."""
    return (
        request.cookies.get(AS_PUBLIC) == "yes" and request.method in READING and "authorization" not in request.headers
    )


def current_caller(
    request: Request, custode: Open, _: Annotated[object, Depends(HTTPBearer(auto_error=False))] = None
) -> Viewer:
    return caller_by(request, Credentials(custode.archive))


def caller_by(request: Request, credentials: Credentials) -> Viewer:
    if "content-language" in request.headers:
        # A page's script sends back the pseudonyms and placeholders of its own language.
        asks_first = request.headers.get("custode-ask") == "first"
        readable = request.headers.get("custode-pseudonyms") == "readable"
        caller = _holder(request, credentials)
        return replace(caller, language=language_of(request), asks_first=asks_first, readable_names=readable)
    return PUBLIC if looks_as_public(request) else _holder(request, credentials)


Caller = Annotated[Viewer, Depends(current_caller)]


def _needs(role: Role) -> Callable[[Request, Viewer], Awaitable[Viewer]]:
    """The commands and queries check too. This refuses before a body or a parameter is read."""

    async def check(request: Request, caller: Caller) -> Viewer:
        (caller.require_to_see if request.method in READING else caller.require)(role)
        return caller

    return check


SignedIn = Annotated[Viewer, Depends(_needs("researcher"))]
Member = Annotated[Viewer, Depends(_needs("member"))]
Archivist = Annotated[Viewer, Depends(_needs("archivist"))]
Admin = Annotated[Viewer, Depends(_needs("admin"))]
