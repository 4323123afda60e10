"""Routes that record games and read them back."""

import re
from typing import Annotated, Literal, Self

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import SerializeAsAny
from starlette.concurrency import run_in_threadpool

from api.http.authentication import Caller, Member, current_caller
from api.http.parameters import Body, Open, Paged, answer, base_url, json_of, read_body, takes
from api.http.problems import may_answer
from api.http.retries import LONGEST_KEY, ONCE
from api.http.routes.exports import download
from api.http.routes.imports import Encoding
from api.http.table_device import table_device
from api.wiring import Custode
from domain import limits
from domain.errors import Malformed
from domain.input_types import Day
from domain.play import narrator
from domain.play.game import game_of
from domain.play.views import StateView, View
from domain.privacy.levels import DEFAULT_LEVEL, Level
from domain.text.messages import _
from domain.values import Id, Status
from exchange.exports.pipeline import Export
from exchange.files.decoding import guess_warnings
from exchange.game_records import read_move, read_record_file
from exchange.import_reports import warnings_for
from projections.export.scope import Scope
from projections.views.citations import Citation
from projections.views.game_list import GameList, Heading, Wanted, list_games
from projections.views.replays import Board, Replay
from projections.views.same_evenings import copied_before

router = APIRouter(prefix="/api/v1/games", tags=["games"])

Key = Annotated[str | None, Header(min_length=1, max_length=LONGEST_KEY, description=ONCE)]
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


class GameNow(View):
    id: Id
    state: SerializeAsAny[StateView]
    heading: Heading
    from_paper: bool

    @classmethod
    def of(cls, board: Board, at: int | None = None, **more: object) -> Self:
        play = board.play
        return cls(
            id=play.evening.id, state=board.state(at), heading=board.heading(), from_paper=play.from_paper, **more
        )


class GameCited(GameNow):
    citation: Citation


class GameAdded(GameNow):
    duplicate: bool
    """Whether the archive already had this game, and so added nothing."""
    warnings: list[str]


class MoveMade(View):
    state: SerializeAsAny[StateView]
    told: list[str]
    """What happened, in sentences."""
    entry: Id | None
    """The entry that the move registered."""
    warnings: list[str]


def _etag(move: int) -> dict[str, str]:
    return {"ETag": f'"{move}"'}


async def _wanted(
    game: str = "",
    status: Literal[Status, ""] = "",
    since: Annotated[Day, Query(description="Played on this day or later.")] = None,
    until: Day = None,
    place: Annotated[str, Query(max_length=limits.NAME_CHARACTERS, description="Any part of it.")] = "",
    order: Literal["entered", "played"] = "entered",
) -> Wanted:
    return Wanted(game, status or None, since, until, place, by_date=order == "played")


Filtered = Annotated[Wanted, Depends(_wanted)]


@router.get("", response_model=GameList)
def games(custode: Open, caller: Caller, page: Paged, wanted: Filtered) -> Response:
    """The games, the last entered or the last played first."""
    return answer(list_games(custode.projector, caller, page, wanted))


@router.post(
    "", status_code=201, response_model=GameAdded, responses=may_answer(403, 409, 413), openapi_extra=takes("Record")
)
def add_game(
    request: Request,
    custode: Open,
    caller: Member,
    body: Body,
    access: Level = DEFAULT_LEVEL,
    idempotency_key: Key = None,
    encoding: Encoding = None,
) -> Response:
    """Store a game record, with or without moves."""
    record, guessed = read_record_file(body, encoding)
    is_copy = record.set_up.from_paper and not (record.moves or record.set_up.id or record.fault)
    doubts = caller.heed(copied_before(custode.projector, caller, record.set_up)) if is_copy else []
    receipt = custode.games.add_game(record, caller, level=access, new_table=True, key=idempotency_key)
    board, game = Board(custode.archive, receipt.play, caller), receipt.play.evening.id
    if not receipt.duplicate:
        table_device(request, custode.archive, game, caller).open()
    added = GameAdded.of(
        board,
        receipt.move,
        duplicate=receipt.duplicate,
        warnings=[
            *map(caller.hears, [*guess_warnings(guessed), *doubts]),
            *warnings_for(receipt, record, access, custode.projector, caller),
        ],
    )
    return answer(added, 201, {"Location": f"{router.prefix}/{game}"} | _etag(receipt.move))


@router.post(
    "/{id}/moves",
    status_code=201,
    response_model=MoveMade,
    responses=may_answer(403, 404, 409, 412, 413),
    openapi_extra=takes("Move") | _MOVE_HEADERS,
)
async def make_move(request: Request, id: str) -> Response:
    """Make one move. The archive draws whatever chance it leaves out, unless the evening is from paper."""
    # The busiest route takes no dependency and changes threads once: each of those costs a fifth of a move.
    return await run_in_threadpool(_make_move, request, id, await read_body(request))


def _make_move(request: Request, game: str, body: bytes) -> Response:
    custode: Custode = request.app.state.custode
    caller, key = current_caller(request, custode), request.headers.get("idempotency-key")
    if key is not None and not 1 <= len(key) <= LONGEST_KEY:
        raise Malformed(_("`Idempotency-Key` must have from 1 to {most} characters.", most=LONGEST_KEY))
    receipt = custode.games.make_move(
        game,
        lambda play: read_move(game_of(play), body, play.move + 1),
        caller,
        only_at=_moves_in(request.headers.get("if-match")),
        key=key,
    )
    lens = receipt.lens or Board(custode.archive, receipt.play, caller.at_table(game)).lens
    step = receipt.play.steps[receipt.move]
    entry = step.registration.entry if step.registration else None
    warnings = list(map(caller.hears, receipt.warnings))
    made = MoveMade(state=narrator.show(step, lens), told=narrator.tell(step, lens), entry=entry, warnings=warnings)
    return answer(made, 201, _etag(receipt.move))


@router.put("/{id}/device", status_code=204, responses=may_answer(403, 404, 409))
def take_over(request: Request, custode: Open, caller: Member, id: str) -> None:
    """Make this browser's session the table's own device, in place of any other. A token has no need to."""
    table_device(request, custode.archive, id, caller).take_over()


def _moves_in(if_match: str | None) -> list[int] | None:
    if if_match is None or if_match.strip() == "*":
        return None
    tags = (re.fullmatch(r'(?:W/)?"?([0-9]{1,9})"?', tag.strip()) for tag in if_match.split(","))
    return [int(tag[1]) for tag in tags if tag]


@router.get("/{id}", response_model=GameCited, responses=may_answer(404))
def game(
    custode: Open, caller: Caller, request: Request, id: str, at: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    """The state now, or after move `at`."""
    board = Board.open(custode.archive, id, caller.at_table(id))
    now = GameCited.of(board, at, citation=board.citation(base_url(request)))
    return answer(now, 200, _etag(now.state.move))


@router.get("/{id}/replay", response_model=Replay, responses=may_answer(404))
def replay(custode: Open, caller: Caller, id: str, at: Annotated[int | None, Query(ge=0)] = None) -> Response:
    """The state after every move, from the set-up on; or step `at` alone."""
    return StreamingResponse(Board.open(custode.archive, id, caller).replay(at), media_type="application/json")


@router.get("/{id}/record", responses=may_answer(403, 404) | {200: {"content": json_of("Record")}})
def record(custode: Open, caller: Caller, id: str) -> Response:
    """The game as a record that imports into any archive."""
    return download(Export(custode.projector, caller, "record", Scope(id)), {})
