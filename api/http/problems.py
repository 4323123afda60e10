"""Every error as an RFC 9457 problem document."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from domain import errors
from exchange.complaints import complaint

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
    errors.Unavailable.code: "The archive cannot serve at present. The server's log says why.",
    errors.DiskFull.code: "The archive's disk is full. It takes nothing new until somebody makes room there.",
    errors.ReadOnly.code: "The archive's disk or database is read-only at present, so it takes nothing new.",
}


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


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None, **more: Any) -> Response:
    # A message may repeat half of a character that was sent.
    detail = detail.encode(errors="replace").decode()
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, **more)
    return Response(body.model_dump_json(exclude_none=True), status, headers, MEDIA_TYPE)


def unavailable(detail: str, code: str = errors.Unavailable.code) -> Response:
    return problem(503, detail, {"Retry-After": str(RETRY_SECONDS)}, code=code)


def may_answer(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """For a route's description in OpenAPI."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {status: {"description": HTTPStatus(status).phrase, "content": content} for status in statuses}


def answer_with_problems(app: FastAPI) -> None:
    @app.exception_handler(errors.Refusal)
    def refused(request: Request, refusal: errors.Refusal) -> Response:
        status = next(STATUS[kind] for kind in type(refusal).__mro__ if kind in STATUS)
        if isinstance(refusal, errors.Unavailable):
            # The cause may name hosts and files, which are the operator's business.
            request.state.fault = str(refusal)
            return unavailable(OUTAGES[refusal.code], refusal.code)
        if isinstance(refusal, errors.IllegalMove):
            more = {"rule": refusal.rule, "expects": list(refusal.expects)}
            return problem(status, str(refusal), None, code=refusal.code, move=refusal.move, **more)
        headers = {"WWW-Authenticate": "Bearer"} if isinstance(refusal, errors.Unauthenticated) else {}
        headers |= {"Retry-After": str(refusal.seconds)} if isinstance(refusal, errors.TooOften) else {}
        return problem(status, str(refusal), headers, code=refusal.code, move=refusal.move)

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        detail = " ".join(complaint({**each, "loc": each["loc"][1:]}) for each in error.errors())
        return problem(422, detail, code=errors.Malformed.code)

    @app.exception_handler(HTTPException)
    def unrouted(request: Request, error: HTTPException) -> Response:
        return problem(error.status_code, f"{error.detail}. The routes are described at /openapi.json.", error.headers)
