"""What routes take from a request, and how they answer."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from api.wiring import Custode
from archive.accounts.credentials import Credentials
from archive.jobs.kinds import Kinds
from domain import limits
from domain.errors import TooLarge
from domain.text.messages import _
from domain.text.wording import Language
from exchange.files.strict_json import read_json
from exchange.validation_errors import M, validated
from projections.engine.paging import Page


async def _custode(request: Request) -> Custode:
    custode: Custode = request.app.state.custode
    return custode


async def read_body(request: Request) -> bytes:
    """Refused by its declared length before any of it is read, and otherwise as soon as it grows too long."""
    most = limits.STRANGERS_BYTES

    async def allow(size: int) -> None:
        nonlocal most
        if size > most == limits.STRANGERS_BYTES and await run_in_threadpool(_is_known, request):
            most = limits.RECORD_BYTES
        if size > most:
            raise TooLarge(
                _("A request has at most {most} MB.", most=most // 1_000_000)
                if most == limits.RECORD_BYTES
                else _("A request from somebody who is not signed in has at most {most} MB.", most=most // 1_000_000)
            )

    if (declared := request.headers.get("content-length", "")).isdecimal():
        await allow(int(declared[:20]))
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        await allow(len(body))
    return bytes(body)


def _is_known(request: Request) -> bool:
    """Only for the size of its body. What a caller may do is for `authentication.py` to say."""
    credentials = Credentials(request.app.state.custode.archive)
    offered = [request.headers.get("authorization", "").rpartition(" ")[2], *request.cookies.values()]
    return any(credentials.viewer(secret, "token", "seat", "session") for secret in offered[:20])


async def _page(
    limit: Annotated[int, Query(ge=0, le=limits.PAGE_ITEMS)] = Page.limit,
    offset: Annotated[int, Query(ge=0, le=limits.COUNT)] = 0,
) -> Page:
    return Page(limit, offset)


Open = Annotated[Custode, Depends(_custode)]
Body = Annotated[bytes, Depends(read_body)]
Pairs = list[str] | None
FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
"""Describes a body that is a file's bytes."""
BODIES: list[type[BaseModel]] = []
"""The models that routes have named with `takes`."""
Paged = Annotated[Page, Depends(_page)]
Lang = Annotated[Language, Query(description="The language of prompts and cards.")]


def _job_kinds(request: Request) -> Kinds:
    kinds: Kinds = request.app.state.job_kinds
    return kinds


JobKinds = Annotated[Kinds, Depends(_job_kinds)]


def base_url(request: Request) -> str:
    """The address by which others reach this server, with no trailing slash: for links that leave the page."""
    custode: Custode = request.app.state.custode
    return custode.settings.base_url or str(request.base_url).rstrip("/")


def parsed(model: type[M], body: bytes) -> M:
    return validated(model, read_json(body))


def answer(view: BaseModel, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(view.model_dump_json(), status, headers, "application/json")


def json_of(schema: str) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": f"#/components/schemas/{schema}"}}}


def takes(model: type[BaseModel] | Literal["Record", "Move"]) -> dict[str, Any]:
    """Describes a `Body` in OpenAPI. Routes read their own bodies, to refuse them as files are refused."""
    if not isinstance(model, str):
        BODIES.append(model)
    return {"requestBody": {"required": True, "content": json_of(model if isinstance(model, str) else model.__name__)}}
