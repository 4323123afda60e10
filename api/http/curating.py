"""Routes by which an archivist changes levels, restores and erases."""

from fastapi import APIRouter, Response

from api.http.callers import Archivist
from api.http.given import Body, Open, answer, parsed, takes
from api.http.problems import may_answer
from archive import curating
from domain.access import Level
from domain.notation import Flag, Keyword, Notation
from projections.erasure import Erasure, Outcome, Preview

router = APIRouter(prefix="/api/v1", tags=["curating"], responses=may_answer(403, 404, 409))


class EntryLevel(Notation):
    level: Keyword[Level]


class GameLevel(EntryLevel):
    entries: Flag = False
    """Whether the entries that were registered in the game get this level too."""


BODIES = (EntryLevel, GameLevel)


@router.put("/games/{id}/level", status_code=204, openapi_extra=takes("GameLevel"))
def set_game_level(custode: Open, caller: Archivist, id: str, body: Body) -> None:
    given = parsed(GameLevel, body)
    curating.set_game_level(custode.archive, id, given.level, caller, entries=given.entries)


@router.put("/register/{id}/level", status_code=204, openapi_extra=takes("EntryLevel"))
def set_entry_level(custode: Open, caller: Archivist, id: str, body: Body) -> None:
    curating.set_entry_level(custode.archive, id, parsed(EntryLevel, body).level, caller)


@router.post("/games/{id}/moves/{move}/reinstate", status_code=204)
def reinstate(custode: Open, caller: Archivist, id: str, move: int) -> None:
    """Put what a retracted move told or registered back in the Register."""
    curating.reinstate(custode.archive, id, move, caller)


@router.get("/people/{id}/erasure", response_model=Preview)
def preview_person_erasure(custode: Open, caller: Archivist, id: str) -> Response:
    """What erasing this person would take, and what it would leave."""
    return answer(Erasure(custode.projector, caller, id, person=True).preview())


@router.post("/people/{id}/erasure", response_model=Outcome)
def erase_person(custode: Open, caller: Archivist, id: str) -> Response:
    """Erase this person's names and words. It cannot be undone."""
    return answer(Erasure(custode.projector, caller, id, person=True).carry_out())


@router.get("/register/{id}/erasure", response_model=Preview)
def preview_item_erasure(custode: Open, caller: Archivist, id: str) -> Response:
    """What erasing this entry or telling would take. `id` may also be the `reference` of any other text."""
    return answer(Erasure(custode.projector, caller, id, person=False).preview())


@router.post("/register/{id}/erasure", response_model=Outcome)
def erase_item(custode: Open, caller: Archivist, id: str) -> Response:
    """Erase this entry, telling or text. It cannot be undone."""
    return answer(Erasure(custode.projector, caller, id, person=False).carry_out())
