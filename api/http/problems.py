"""Every error as an RFC 9457 problem document."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.types import Scope

from api.http.language import language_of
from archive.games.world_order import WorldInUse
from domain import errors
from domain.media.saves import CuesClash, Reason
from domain.text.messages import Plainly, _
from domain.text.wording import Wording
from domain.values import Id
from exchange.validation_errors import malformed

MEDIA_TYPE = "application/problem+json"
RETRY_SECONDS = 2

STATUS: dict[type[errors.Refusal], int] = {
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.IllegalMove: 409,
    errors.Conflict: 409,
    errors.Stale: 412,
    errors.TooLarge: 413,
    errors.Malformed: 422,
    errors.TooOften: 429,
    errors.Unavailable: 503,
    errors.FileFault: 409,
}
OUTAGES = {
    errors.Unavailable.code: _("The archive cannot serve at present. The server's log says why."),
    errors.DiskFull.code: _("The archive's disk is full. It takes nothing new until somebody makes room there."),
    errors.ReadOnly.code: _("The archive's disk or database is read-only at present, so it takes nothing new."),
}


class FieldProblem(BaseModel):
    path: list[str | int]
    """Names, and places in lists from 0."""
    message: str


class CueProblem(BaseModel):
    key: int | None
    ref: str | None
    reason: Reason
    message: str


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    code: str | None = None
    """The kind of refusal, for programs."""
    move: int | None = None
    """The number of the move at fault; 0 is the set-up."""
    rule: str | None = None
    expects: list[str] | None = None
    game: Id | None = None
    """The game that is still being played in the world."""
    earlier: dict[str, Id] | None = None
    """For a key that came again with another body: the ids in the first answer."""
    message: str | None = None
    """For people, in Italian or English as the request asks."""
    fields: list[FieldProblem] | None = None
    clashes: list[CueProblem] | None = None
    """The cues that stand in the way of a transcript's save."""


def _whole(text: str) -> str:
    """A message may repeat half of a character that was sent."""
    return text.encode(errors="replace").decode()


def _for_people(wording: Wording, language: str) -> str:
    return _whole(wording.spoken(Plainly(language))).replace("`", "")


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None, **more: Any) -> Response:
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=_whole(detail), **more)
    return Response(body.model_dump_json(exclude_none=True), status, headers, MEDIA_TYPE)


def plain_problem(
    scope: Scope, status: int, said: Wording, headers: Mapping[str, str] | None = None, **more: Any
) -> Response:
    """For middleware, which stands outside the handlers of refusals."""
    return problem(status, said.en, headers, message=said.spoken(Plainly(language_of(Request(scope)))), **more)


def unavailable(scope: Scope, said: Wording) -> Response:
    return plain_problem(scope, 503, said, {"Retry-After": str(RETRY_SECONDS)}, code=errors.Unavailable.code)


def may_answer(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """For a route's description in OpenAPI."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {status: {"description": HTTPStatus(status).phrase, "content": content} for status in statuses}


def answer_with_problems(app: FastAPI, page: Callable[[Request, int, str], Response]) -> None:
    """A browser that asks for a page gets `page` instead, with the same status and headers."""

    def answer(
        request: Request, status: int, refusal: errors.Refusal, headers: Mapping[str, str], **more: Any
    ) -> Response:
        language = language_of(request)
        message = _for_people(refusal.wording, language)
        if "text/html" in request.headers.get("accept", ""):
            response = page(request, status, message)
            response.headers.update(headers)
            return response
        fields = [
            FieldProblem(
                path=[_whole(part) if isinstance(part, str) else part for part in each.path],
                message=_for_people(each.wording, language),
            )
            for each in refusal.fields
        ]
        if isinstance(refusal, WorldInUse):
            more["game"] = refusal.game
        if isinstance(refusal, errors.KeyUsed):
            more["earlier"] = refusal.earlier
        if isinstance(refusal, CuesClash):
            more["clashes"] = [
                CueProblem(key=each.key, ref=each.ref, reason=each.reason, message=_for_people(each.wording, language))
                for each in refusal.clashes
            ]
        return problem(status, str(refusal), headers, move=refusal.move, message=message, fields=fields or None, **more)

    @app.exception_handler(errors.Refusal)
    def refused(request: Request, refusal: errors.Refusal) -> Response:
        status = next(STATUS[kind] for kind in type(refusal).__mro__ if kind in STATUS)
        if isinstance(refusal, errors.Unavailable):
            # The cause may name hosts and files, which are the operator's business.
            request.state.fault = str(refusal)
            refusal = type(refusal)(OUTAGES[refusal.code])
        more = (
            {"rule": refusal.rule, "expects": list(refusal.expects)} if isinstance(refusal, errors.IllegalMove) else {}
        )
        headers = {"WWW-Authenticate": "Bearer"} if isinstance(refusal, errors.Unauthenticated) else {}
        headers |= {"Retry-After": str(refusal.seconds)} if isinstance(refusal, errors.TooOften) else {}
        headers |= {"Retry-After": str(RETRY_SECONDS)} if isinstance(refusal, errors.Unavailable) else {}
        return answer(request, status, refusal, headers, code=refusal.code, **more)

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> Response:
        # A parameter that may be repeated is still called by its name alone.
        named = [{**each, "loc": each["loc"][1 : 2 if each["loc"][0] == "query" else None]} for each in error.errors()]
        return refused(request, malformed(named))

    @app.exception_handler(HTTPException)
    def unrouted(request: Request, error: HTTPException) -> Response:
        said = _("{detail}. The routes are described at /docs and /openapi.json.", detail=error.detail)
        return answer(request, error.status_code, errors.NotFound(said), error.headers or {})
