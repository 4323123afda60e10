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
    """Correct the date, the title or the place: for an archivist, or whoever entered the game.

    `null` removes one. A world's games keep the order in which they were entered. A day in the future or before 1900
    is stored with a warning. What is replaced is for archivists, who can erase it.
    """
    return _corrected(custode, caller, id, correct_evening(custode.archive, caller, id, parsed(EveningChanges, body)))


@router.patch("/{id}/draws", response_model=GameCorrected, openapi_extra=takes(DrawChanges))
def correct_game_draws(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Correct what was thrown or drawn for some moves. All later moves must stay legal.

    `{"moves": {"5": {"dice": [2, 4]}}}` corrects move 5. If any later move, even an undone one, would be illegal, or
    the game would end at another move, nothing is stored: correct those in the same go, or `retract`. While a game
    holds a secret, only the operator can. It is for an archivist, or whoever entered the game.
    """
    amendments = parsed(DrawChanges, body).amendments()
    return _corrected(custode, caller, id, correct_draws(custode.archive, caller, id, amendments))
