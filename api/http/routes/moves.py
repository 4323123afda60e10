"""The route that makes a move. It is the busiest, so it takes no dependency and changes threads once."""

import re
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import SerializeAsAny
from starlette.types import ASGIApp, Receive, Scope, Send

from api.http.authentication import caller_by
from api.http.parameters import answer, read_body, takes
from api.http.problems import may_answer
from api.http.retries import LONGEST_KEY, ONCE
from api.http.table_work import TableWork
from api.wiring import Custode
from archive.accounts.credentials import CredentialsAtTable
from domain.errors import Malformed, Refusal
from domain.play import narrator
from domain.play.game import game_of
from domain.play.views import StateView, View
from domain.text.messages import _
from domain.values import Id
from exchange.game_records import read_move
from projections.views.replays import Board

router = APIRouter(prefix="/api/v1/games", tags=["games"])

_MOVE_HEADERS = {
    "security": [{"HTTPBearer": []}],
    "parameters": [
        {"name": name, "in": "header", "required": False, "description": said, "schema": {"type": "string"} | bounds}
        for name, said, bounds in (
            ("if-match", '"N": make the move only if the game stands at move N.', {}),
            ("idempotency-key", ONCE, {"minLength": 1, "maxLength": LONGEST_KEY}),
        )
    ],
}


class MoveMade(View):
    state: SerializeAsAny[StateView]
    told: list[str]
    """What happened, in sentences."""
    entry: Id | None
    """The entry that the move registered."""
    warnings: list[str]


def etag(move: int) -> dict[str, str]:
    return {"ETag": f'"{move}"'}


@router.post(
    "/{id}/moves",
    status_code=201,
    response_model=MoveMade,
    responses=may_answer(403, 404, 409, 412, 413),
    openapi_extra=takes("Move") | _MOVE_HEADERS,
)
async def make_move(request: Request, id: str) -> Response:
    """Make one move. The archive draws whatever chance it leaves out, unless the evening is from paper.

    It is for members, and for a seat's token.
    """
    work: TableWork = request.app.state.table_work
    return await work.do(partial(_make_move, request, id, await read_body(request)))


def _make_move(request: Request, game: str, body: bytes) -> Response:
    custode: Custode = request.app.state.custode
    credentials = CredentialsAtTable(custode.archive, game)
    caller, key = caller_by(request, credentials), request.headers.get("idempotency-key")
    if key is not None and not 1 <= len(key) <= LONGEST_KEY:
        raise Malformed(_("`Idempotency-Key` must have from 1 to {most} characters.", most=LONGEST_KEY))
    receipt = custode.games.make_move(
        game,
        lambda play: read_move(game_of(play), body, play.move + 1),
        caller,
        only_at=_moves_in(request.headers.get("if-match")),
        key=key,
        just_read=credentials.news,
    )
    lens = receipt.lens or Board(custode.archive, receipt.play, caller.at_table(game)).lens
    step = receipt.play.steps[receipt.move]
    entry = step.registration.entry if step.registration else None
    warnings = list(map(caller.hears, receipt.warnings))
    made = MoveMade(state=narrator.show(step, lens), told=narrator.tell(step, lens), entry=entry, warnings=warnings)
    return answer(made, 201, etag(receipt.move))


def _moves_in(if_match: str | None) -> list[int] | None:
    if if_match is None or if_match.strip() == "*":
        return None
    tags = (re.fullmatch(r'(?:W/)?"?([0-9]{1,9})"?', tag.strip()) for tag in if_match.split(","))
    return [int(tag[1]) for tag in tags if tag]


class Shortcut:
    """Takes a move straight to its route, past the routers and the layers that let every move through anyway."""

    def __init__(self, app: ASGIApp) -> None:
        (route,) = router.routes
        assert isinstance(route, APIRoute)
        self._app, self._route = app, route

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or not (found := self._route.path_regex.match(scope["path"])):
            return await self._app(scope, receive, send)
        scope["route"], request = self._route, Request(scope, receive)
        try:
            response = await make_move(request, found["id"])
        except Refusal as refusal:
            refuse = partial(request.app.exception_handlers[Refusal], request, refusal)
            response = await request.app.state.table_work.do(refuse)
        return await response(scope, receive, send)
