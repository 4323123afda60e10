"""Routes that record games and read them back."""

import re
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import SerializeAsAny

from api.http.callers import Caller, Member, Player
from api.http.exports import download
from api.http.given import Body, Open, Paged, answer, base_url, json_of, takes
from api.http.problems import may_answer
from domain import limits
from domain.access import DEFAULT_LEVEL, Level
from domain.notation import Day
from domain.play import narrator
from domain.play.views import StateView, View
from domain.values import Id, Status
from exchange.exports import Export
from exchange.imports import warnings_for
from exchange.records import read_move, read_record
from projections.citations import Citation
from projections.game_list import GameList, Heading, Wanted, list_games
from projections.replays import Board, Replay
from projections.scopes import Scope

router = APIRouter(prefix="/api/v1/games", tags=["games"])

Key = Annotated[
    str | None,
    Header(min_length=1, max_length=255, description="Sent again with the same body, it stores nothing more."),
]


class GameNow(View):
    id: Id
    state: SerializeAsAny[StateView]
    heading: Heading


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
    custode: Open, caller: Member, body: Body, access: Level = DEFAULT_LEVEL, idempotency_key: Key = None
) -> Response:
    """Store a game record, with or without moves."""
    record = read_record(body)
    receipt = custode.games.add_game(record, caller, level=access, new_table=True, key=idempotency_key)
    board, game = Board(custode.archive, receipt.play, caller), receipt.play.evening.id
    added = GameAdded(
        id=game,
        state=board.state(receipt.move),
        heading=board.heading(),
        duplicate=receipt.duplicate,
        warnings=warnings_for(receipt, record, access, custode.projector, caller),
    )
    return answer(added, 201, {"Location": f"{router.prefix}/{game}"} | _etag(receipt.move))


@router.post(
    "/{id}/moves",
    status_code=201,
    response_model=MoveMade,
    responses=may_answer(403, 404, 409, 412, 413),
    openapi_extra=takes("Move"),
)
def make_move(
    custode: Open,
    caller: Player,
    id: str,
    body: Body,
    if_match: Annotated[str | None, Header(description='"N": make the move only if the game stands at move N.')] = None,
    idempotency_key: Key = None,
) -> Response:
    """Make one move. The archive draws whatever chance it leaves out."""
    play = custode.archive.plays.visible(id, caller).play
    move = read_move(play.game, body, play.move + 1)
    receipt = custode.games.make_move(play.evening.id, move, caller, only_at=_moves_in(if_match), key=idempotency_key)
    board = Board(custode.archive, receipt.play, caller)
    step = board.step(receipt.move)
    entry = step.registration.entry if step.registration else None
    made = MoveMade(state=board.state(step.move), told=narrator.tell(step, board.lens), entry=entry)
    return answer(made, 201, _etag(receipt.move))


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
    state = board.state(at)
    citation = board.citation(base_url(request))
    now = GameCited(id=board.play.evening.id, state=state, heading=board.heading(), citation=citation)
    return answer(now, 200, _etag(state.move))


@router.get("/{id}/replay", response_model=Replay, responses=may_answer(404))
def replay(custode: Open, caller: Caller, id: str, at: Annotated[int | None, Query(ge=0)] = None) -> Response:
    """The state after every move, from the set-up on; or step `at` alone."""
    return StreamingResponse(Board.open(custode.archive, id, caller).replay(at), media_type="application/json")


@router.get(
    "/{id}/record",
    responses=may_answer(403, 404) | {200: {"content": json_of("Record")}},
)
def record(custode: Open, caller: Caller, id: str) -> Response:
    """The game as a record that imports into any archive."""
    return download(Export(custode.projector, caller, "record", Scope(id)), {})
