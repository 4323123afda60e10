"""Routes that read the World Memory."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.http.authentication import Caller
from api.http.parameters import Open, Paged, answer
from api.http.problems import may_answer
from projections.views.world_results import Life, Tides, World, WorldList
from projections.views.worlds import Worlds

router = APIRouter(prefix="/api/v1", tags=["worlds"])


@router.get("/worlds", response_model=WorldList)
def worlds(custode: Open, caller: Caller, page: Paged) -> Response:
    """The worlds, the last played in first."""
    return answer(Worlds(custode.projector, caller).all(page))


@router.get("/worlds/{name:path}", response_model=World, responses=may_answer(404))
def world(
    custode: Open, caller: Caller, name: str, game: str = "", at: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    """What a world remembers and has forgotten: now, as `game` left it, or after that game's move `at`.

    A viewer sees a world through the games that they may see, and as the last of those left it. An element whose
    name they may not read appears as *Element 7*, and can be played under that name. If someone introduces a name
    that is hidden from them, the world has two such elements, and the second is shown as *Name (2)* to those who see
    both.
    """
    return answer(Worlds(custode.projector, caller).world(name, game or None, at))


@router.get("/lives", response_model=Life, responses=may_answer(404))
def life(custode: Open, caller: Caller, world: str, element: str) -> Response:
    """The whole life of one element of a world.

    Each change has its game and move. It is `entered`, `recalled`, `decayed`, `forgotten` or `introduced_again`; or
    `inherited`, when a record's `world_before` started the world in this archive. Retracted moves are no part of a
    life.
    """
    return answer(Worlds(custode.projector, caller).life(world, element))


@router.get("/tides", response_model=Tides, responses=may_answer(404))
def tides(custode: Open, caller: Caller, world: str, game: str = "") -> Response:
    """Each element's links at every scoring of a world's last five games, or of the five that end with `game`."""
    worlds = Worlds(custode.projector, caller)
    return answer(worlds.tides(worlds.world(world, game or None)))
