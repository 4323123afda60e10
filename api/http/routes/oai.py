"""The route by which harvesters take the public entries."""

from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response

from api.http.parameters import Body, Open, base_url
from api.http.problems import may_answer
from exchange.oai.protocol import respond

router = APIRouter(tags=["exports"])

_XML: dict[int | str, dict[str, Any]] = {200: {"content": {"text/xml": {}}}}


@router.get("/oai", response_class=Response, responses=_XML)
def harvest(custode: Open, request: Request) -> Response:
    """OAI-PMH 2.0, with the protocol's own arguments and errors. Whoever asks gets the public entries only."""
    answer = respond(custode.projector, base_url(request), request.query_params.multi_items())
    return Response(answer, media_type="text/xml")


@router.post("/oai", response_class=Response, responses=_XML | may_answer(403, 413))
def harvest_by_form(custode: Open, request: Request, body: Body) -> Response:
    """The same, with the arguments as a form. It changes nothing."""
    arguments = parse_qsl(body[:10_000].decode(errors="replace"), keep_blank_values=True)
    return Response(respond(custode.projector, base_url(request), arguments), media_type="text/xml")
