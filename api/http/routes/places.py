"""Routes for the map, for placing names, and for the tile server."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.http.authentication import Admin, Archivist, Caller
from api.http.filters import Ignored, Searched
from api.http.parameters import Body, Open, Paged, answer, parsed, takes
from api.http.problems import may_answer
from archive.publishing.tiles import Tiles, set_tiles, tiles
from archive.register.places import mark_entry, place_name
from domain import limits
from domain.publishing.tiles import TilesForm
from domain.register.places import PlaceForm
from exchange.gazetteer import Candidates, look_up
from projections.register.map_view import MapView, map_view
from projections.register.place_names import PlaceNames, all_names, page_of

router = APIRouter(prefix="/api/v1", tags=["map"], responses=may_answer(403, 404))


@router.get("/map", response_model=MapView)
def read_map(custode: Open, caller: Caller, searched: Searched, ignored: Ignored) -> Response:
    """The places of what a search finds.

    It has at most 3,000 places, and lists 30 things in each. A found passage stands for its recording, and a telling
    for its evening. An entry of an evening that has no place of its own is at the evening's.
    """
    return answer(map_view(custode.projector, caller, searched).model_copy(update={"ignored": ignored}))


@router.get("/places", response_model=PlaceNames)
def place_names(
    custode: Open,
    caller: Caller,
    page: Paged,
    placed: Annotated[bool | None, Query(description="Only those that are on the map, or only the others.")] = None,
) -> Response:
    """For archivists: the place names, the commonest first."""
    return answer(page_of(all_names(custode.projector, caller), page, placed=placed))


@router.patch("/places", status_code=204, openapi_extra=takes(PlaceForm), responses=may_answer(409))
def change_place(custode: Open, caller: Archivist, body: Body) -> None:
    """Place a name, or mark it as rough, for everything that has it now or later.

    What is left out stays, and `null` coordinates unplace it.
    """
    place_name(custode.archive, caller, parsed(PlaceForm, body))


@router.get("/gazetteer", response_model=Candidates)
def gazetteer(caller: Caller, q: Annotated[str, Query(max_length=limits.NAME_CHARACTERS)] = "") -> Response:
    """For archivists: the towns and villages whose name starts so."""
    caller.require_to_see("archivist")
    return answer(look_up(q))


@router.put("/register/{id}/roughness", status_code=204)
def make_entry_rough(custode: Open, caller: Archivist, id: str) -> None:
    """Its coordinates are rounded from now on, and the exact ones stay inside the association."""
    mark_entry(custode.archive, caller, id, rough=True)


@router.delete("/register/{id}/roughness", status_code=204, responses=may_answer(409))
def make_entry_exact(custode: Open, caller: Archivist, id: str) -> None:
    """Give the entry its exact coordinates back."""
    mark_entry(custode.archive, caller, id, rough=False)


@router.get("/tiles", response_model=Tiles)
def read_tiles(custode: Open) -> Response:
    """The server of the map's street tiles, if one is named."""
    return answer(tiles(custode.archive))


@router.put("/tiles", response_model=Tiles, openapi_extra=takes(TilesForm))
def name_tile_server(custode: Open, caller: Admin, body: Body) -> Response:
    """Every reader of the map then fetches street tiles from it."""
    return answer(set_tiles(custode.archive, caller, parsed(TilesForm, body)))


@router.delete("/tiles", status_code=204)
def remove_tile_server(custode: Open, caller: Admin) -> None:
    """The map then loads no tiles."""
    set_tiles(custode.archive, caller, None)
