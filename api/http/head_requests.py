"""HEAD, on every route that answers GET: the route runs as for a GET, and is stopped once it has given its headers."""

import anyio
from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_IS_HEAD = "custode.head"


def is_head(request: Request) -> bool:
    """For a route that would make something, or use something up, before it gives its headers."""
    return _IS_HEAD in request.scope


class Heads:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "HEAD":
            return await self._app(scope, receive, send)
        # A live route follows its game only for a caller that accepts events.
        headers = [
            (name, value.replace(b"text/event-stream", b"*/*") if name == b"accept" else value)
            for name, value in scope["headers"]
        ]
        as_get = {**scope, "method": "GET", "headers": headers, _IS_HEAD: True}
        with anyio.CancelScope() as answering:

            async def only_headers(message: Message) -> None:
                if message["type"] == "http.response.start":
                    await send(message)
                    await send({"type": "http.response.body"})
                    answering.cancel()

            try:
                await self._app(as_get, receive, only_headers)
            finally:
                # For the server's log.
                scope["route"] = as_get.get("route")
        return None
