"""Takes a search with no filter straight to its route. Checking the absent ones took a fifth of its time."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from api.http.authentication import current_caller
from api.http.routes import finding, register
from api.wiring import Custode
from domain import limits
from domain.errors import Refusal
from domain.privacy.levels import Viewer
from domain.text.wording import Language
from projections.engine.paging import Page
from projections.register.occurrences import Sort
from projections.register.searching import Search


class _Hits(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    q: Annotated[str, Field(max_length=limits.QUERY_CHARACTERS)]
    limit: Annotated[int, Field(ge=0, le=limits.PAGE_ITEMS)] = Page.limit
    offset: Annotated[int, Field(ge=0, le=limits.COUNT)] = 0
    lang: Language = "en"

    def answer(self, custode: Custode, caller: Viewer) -> Response:
        return register.search_register(custode, caller, Page(self.limit, self.offset), {}, [], self.q, lang=self.lang)


class _Lines(_Hits):
    sort: Sort = "right"

    def answer(self, custode: Custode, caller: Viewer) -> Response:
        page = Page(self.limit, self.offset)
        return finding.concordance_lines(custode, caller, Search(self.q, {}), page, [], self.sort, self.lang)


def _route(router: APIRouter, endpoint: Callable[..., Any]) -> APIRoute:
    return next(each for each in router.routes if isinstance(each, APIRoute) and each.endpoint is endpoint)


_WAYS = {
    route.path: (route, parameters)
    for route, parameters in (
        (_route(register.router, register.search_register), _Hits),
        (_route(finding.router, finding.concordance_lines), _Lines),
    )
}


class PlainSearches:
    """Any other parameter, or a wrong one, goes the long way, which knows what to say of it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or scope["path"] not in _WAYS:
            return await self._app(scope, receive, send)
        (route, parameters), request = _WAYS[scope["path"]], Request(scope, receive)
        try:
            asked = parameters.model_validate(dict(request.query_params))
        except ValidationError:
            asked = None
        if asked is None:
            return await self._app(scope, receive, send)
        scope["route"] = route
        response = await run_in_threadpool(_answer, request, asked)
        return await response(scope, receive, send)


def _answer(request: Request, asked: _Hits) -> Response:
    custode: Custode = request.app.state.custode
    try:
        return asked.answer(custode, current_caller(request, custode))
    except Refusal as refusal:
        refused: Response = request.app.exception_handlers[Refusal](request, refusal)
        return refused
