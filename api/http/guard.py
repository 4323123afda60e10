"""Keeps other web sites away from a server that trusts whoever reaches it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from api.http.problems import problem


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class LocalOnly:
    """A page elsewhere can make a browser call this server, or point its own name at it. Both are refused."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http" and not _is_local(Headers(scope=scope)):
            app = problem(403, "Custode answers only programs on this machine that call it by a loopback name.")
        await app(scope, receive, send)


def _is_local(headers: Headers) -> bool:
    host = headers.get("host", "")
    try:
        named_locally = is_loopback(urlsplit(f"//{host}").hostname or "")
    except ValueError:
        return False
    return named_locally and headers.get("origin", f"http://{host}") == f"http://{host}"
