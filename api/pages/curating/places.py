"""Placing names on the map, and naming its tile server."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import RedirectResponse

from api.pages.maps import map_page
from api.pages.visits import Offset, Visiting, page_router
from archive.publishing.tiles import tiles
from domain import limits
from domain.privacy.positions import point_of
from projections.engine.paging import Page
from projections.register.place_names import all_names, one_of, page_of

router = page_router()
NEIGHBOURS = 200


@router.get("/curate/places")
def place_names(visit: Visiting, placed: bool = False, offset: Offset = 0) -> Response:
    visit.require("archivist")
    names, page = all_names(visit.custode.projector, visit.viewer), Page(100, offset)
    shown = page_of(names, page, placed=placed)
    return visit.page(
        "curating/places.html",
        names=shown,
        others=len(names) - shown.total,
        placed=placed,
        page=page,
        twin=f"/api/v1/places?placed={str(placed).lower()}",
    )


@router.get("/curate/places/name")
def place_a_name(visit: Visiting, name: Annotated[str, Query(max_length=limits.QUERY_CHARACTERS)] = "") -> Response:
    visit.require("archivist")
    if not name.strip():
        return RedirectResponse("/curate/places", 303)
    names = all_names(visit.custode.projector, visit.viewer)
    place = one_of(names, name)
    others = [each for each in names if each.coordinates and each != place][:NEIGHBOURS]
    points = [point_of(each.coordinates) for each in (place, *others) if each.coordinates]
    return map_page(visit, "curating/place.html", points, place=place, others=others)


@router.get("/curate/tiles")
def tile_server(visit: Visiting) -> Response:
    visit.require("admin")
    return visit.page("curating/tiles.html", tiles=tiles(visit.archive), twin="/api/v1/tiles")
