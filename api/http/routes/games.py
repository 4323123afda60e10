"""Routes that record games and read them back."""

from typing import Annotated, Literal, Self

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import SerializeAsAny

from api.http.authentication import Caller, Member
from api.http.head_requests import is_head
from api.http.parameters import Body, Open, Paged, answer, base_url, json_of, takes
from api.http.problems import may_answer
from api.http.retries import LONGEST_KEY, ONCE
from api.http.routes.exports import download
from api.http.routes.imports import Encoding
from api.http.routes.moves import etag
from api.http.table_device import table_device
from domain import limits
from domain.input_types import Day
from domain.play.views import StateView, View
from domain.privacy.levels import DEFAULT_LEVEL, Level
from domain.values import Id, Status
from exchange.exports.pipeline import Export
from exchange.files.decoding import guess_warnings
from exchange.game_records import read_record_file
from exchange.import_reports import warnings_for
from projections.export.scope import Scope
from projections.views.citations import Citation
from projections.views.game_list import GameList, Heading, Wanted, list_games
from projections.views.replays import Board, Replay
from projections.views.same_evenings import copied_before

router = APIRouter(prefix="/api/v1/games", tags=["games"])

Key = Annotated[str | None, Header(min_length=1, max_length=LONGEST_KEY, description=ONCE)]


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
    """The games, the last entered or the last played first.

    `since`, `until`, `game` and `status` filter them, and so does any part of `place`. One with no date counts as
    played on the day it was entered, unless it is from paper: that comes last.
    """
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
    """Store a game record, with or without moves.

    With no `id` and no moves it always opens a new game. Only an archivist may give `access`. A guessed encoding is
    named in `warnings`, and `encoding` overrides it.
    """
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
    return answer(added, 201, {"Location": f"{router.prefix}/{game}"} | etag(receipt.move))


@router.put("/{id}/device", status_code=204, responses=may_answer(403, 404, 409))
def take_over(request: Request, custode: Open, caller: Member, id: str) -> None:
    """Make this browser's session the table's own device, in place of any other. A token has no need to.

    A game that has had a device may be taken over by an archivist, by whoever opened it, or by an account that has
    had its table. One that was imported, or opened by a program, may be taken by any member, the first time.
    """
    table_device(request, custode.archive, id, caller).take_over()


@router.get("/{id}", response_model=GameCited, responses=may_answer(404))
def game(
    custode: Open, caller: Caller, request: Request, id: str, at: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    """The state now, or after move `at`."""
    board = Board.open(custode.archive, id, caller.at_table(id))
    now = GameCited.of(board, at, citation=board.citation(base_url(request)))
    return answer(now, 200, etag(now.state.move))


@router.get("/{id}/replay", response_model=Replay, responses=may_answer(404, 413))
def replay(custode: Open, caller: Caller, id: str, at: Annotated[int | None, Query(ge=0)] = None) -> Response:
    """The state after every move, from the set-up on; or step `at` alone.

    Each state is whole, so a game far beyond real play can make a very large answer. Past 10 MB it takes a token.
    """
    board = Board.open(custode.archive, id, caller)
    if at is None and caller.account is None:
        return Response(board.visitors_replay(), media_type="application/json")
    return StreamingResponse(board.replay(at), media_type="application/json")


@router.get("/{id}/record", responses=may_answer(403, 404) | {200: {"content": json_of("Record")}})
def record(request: Request, custode: Open, caller: Caller, id: str) -> Response:
    """The game as a record that imports into any archive.

    403 while the game holds a secret.
    """
    return download(Export(custode.projector, caller, "record", Scope(id), described=is_head(request)), {})
