"""Routes that correct an evening: its date, title and place, and what was thrown or drawn in it."""

from fastapi import APIRouter, Response

from api.http.authentication import Member
from api.http.parameters import Body, Open, answer, parsed, takes
from api.http.problems import may_answer
from api.http.routes.games import GameNow
from api.wiring import Custode
from archive.games.corrections import correct_evening
from archive.register.draws import correct_draws
from domain.play.set_up import EveningChanges
from domain.privacy.levels import Viewer
from domain.text.wording import Wording
from exchange.draw_corrections import DrawChanges
from projections.views.replays import Board

router = APIRouter(prefix="/api/v1/games", tags=["games"], responses=may_answer(403, 404, 409))


class GameCorrected(GameNow):
    warnings: list[str]


def _corrected(custode: Custode, caller: Viewer, game: str, warnings: list[Wording]) -> Response:
    board = Board.open(custode.archive, game, caller)
    return answer(GameCorrected.of(board, warnings=list(map(caller.hears, warnings))))


@router.patch("/{id}", response_model=GameCorrected, openapi_extra=takes(EveningChanges))
def correct_game(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Correct the date, the title or the place: for an archivist, or whoever entered the game."""
    return _corrected(custode, caller, id, correct_evening(custode.archive, caller, id, parsed(EveningChanges, body)))


@router.patch("/{id}/draws", response_model=GameCorrected, openapi_extra=takes(DrawChanges))
def correct_game_draws(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Correct what was thrown or drawn for some moves. All later moves must stay legal."""
    amendments = parsed(DrawChanges, body).amendments()
    return _corrected(custode, caller, id, correct_draws(custode.archive, caller, id, amendments))
