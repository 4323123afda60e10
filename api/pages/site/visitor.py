"""Asks the live routes for their pages, as the public, with no socket in between."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NamedTuple
from urllib.parse import unquote

from anyio.from_thread import BlockingPortal, start_blocking_portal
from fastapi import APIRouter, FastAPI
from starlette.types import Message

from api.pages import reading
from api.pages.site import own_pages
from api.pages.visits import SHOWN_ON_SITE
from api.wiring import Custode
from domain.errors import Forbidden, Malformed, NotFound, TooLarge, Unauthenticated


class Answer(NamedTuple):
    content: bytes
    location: str | None
    """Where it leads instead."""
    shown: dict[str, Any]
    """A page's `template`, and the facts that it was given."""


@cache
def reading_routers() -> list[APIRouter]:
    """Found, and not listed, so that no new page can be forgotten."""
    modules = (import_module(f"{reading.__name__}.{each.name}") for each in iter_modules(reading.__path__))
    return [each.router for each in modules if hasattr(each, "router")]


class Visitor:
    def __init__(self, custode: Custode, language: str, portal: BlockingPortal) -> None:
        self._app, self._portal = FastAPI(openapi_url=None, redirect_slashes=False), portal
        self._app.state.custode = custode
        for router in (own_pages.router, *reading_routers()):
            self._app.include_router(router)
        self._headers = [(b"accept-language", language.encode())]

    def get(self, address: str) -> Answer | None:
        """None if the public gets nothing there. Any other fault is raised."""
        try:
            answer: Answer | None = self._portal.call(self._get, address)
        except (NotFound, Forbidden, Unauthenticated, Malformed, TooLarge):
            return None
        return answer

    async def _get(self, address: str) -> Answer | None:
        path, _mark, query = address.partition("?")
        shown: dict[str, Any] = {}
        sent: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request"}

        async def send(message: Message) -> None:
            sent.append(message)

        scope: dict[str, Any] = {"type": "http", "method": "GET", "path": unquote(path), "query_string": query.encode()}
        scope |= {"asgi": {"spec_version": "2.4"}, "headers": self._headers, SHOWN_ON_SITE: shown}
        await self._app(scope, receive, send)
        if sent[0]["status"] >= 400:
            return None
        headers = {name.decode(): value.decode() for name, value in sent[0]["headers"]}
        content = b"".join(each.get("body", b"") for each in sent)
        return Answer(content, headers.get("location"), shown)


@contextmanager
def visiting(custode: Custode, language: str) -> Iterator[Visitor]:
    with start_blocking_portal() as portal:
        yield Visitor(custode, language, portal)
