"""What a browser is told with every answer, and the refusal of writes that another site's page sets off."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.authentication import READING
from api.http.problems import plain_problem
from domain.text.messages import _

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
        "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # No copy may outlive a withdrawal of consent.
    "Cache-Control": "no-store",
}
_RAW_HEADERS = Headers(HEADERS).raw


class Guard:
    def __init__(self, app: ASGIApp, base_url: str | None) -> None:
        self._app = app
        self._base_url = base_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                message["headers"] = [*message["headers"], *(each for each in _RAW_HEADERS if each[0] not in own)]
            await send(message)

        app = self._app
        writes = scope["type"] == "http" and scope["method"] not in READING
        if writes and _from_elsewhere(Headers(scope=scope), self._base_url):
            app = plain_problem(scope, 403, _("A page of another site cannot write here."), code="forbidden")
        await app(scope, receive, with_headers)


def _from_elsewhere(headers: Headers, base_url: str | None) -> bool:
    # A token is never sent along by the browser itself.
    if headers.get("authorization", "").lower().startswith("bearer "):
        return False
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    # A proxy may have put its own choice in `Host`.
    if headers.get("origin", base_url) == base_url:
        return False
    try:
        return urlsplit(headers["origin"]).netloc != headers.get("host")
    except ValueError:
        return True
