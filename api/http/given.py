"""What routes take from a request, and how they answer."""

from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel

from api.wiring import Custode
from domain import limits
from domain.wording import Language
from exchange.complaints import M, validated
from exchange.json_text import check_size, read_json
from projections.paging import Page


async def _custode(request: Request) -> Custode:
    custode: Custode = request.app.state.custode
    return custode


async def _body(request: Request) -> bytes:
    """Refused by its declared length before any of it is read, and otherwise as soon as it grows too long."""
    if (declared := request.headers.get("content-length", "")).isdigit():
        check_size(int(declared[:20]))
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        check_size(len(body))
    return bytes(body)


async def _page(
    limit: Annotated[int, Query(ge=0, le=limits.PAGE_ITEMS)] = Page.limit,
    offset: Annotated[int, Query(ge=0, le=limits.COUNT)] = 0,
) -> Page:
    return Page(limit, offset)


Open = Annotated[Custode, Depends(_custode)]
Body = Annotated[bytes, Depends(_body)]
Pairs = list[str] | None
FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
"""Describes a body that is a file's bytes."""
Paged = Annotated[Page, Depends(_page)]
Lang = Annotated[Language, Query(description="The language of prompts and cards.")]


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


def takes(schema: str) -> dict[str, Any]:
    """Describes a `Body` in OpenAPI. Routes read their own bodies, to refuse them as files are refused."""
    return {"requestBody": {"required": True, "content": json_of(schema)}}
