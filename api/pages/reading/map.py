"""The map."""

from fastapi import Response

from api.http.filters import Searched
from api.pages.maps import map_page
from api.pages.reading.searches import Asked
from api.pages.visits import Visiting, page_router
from domain.privacy.positions import Point
from projections.register.map_view import map_view

router = page_router()


@router.get("/map")
def the_map(visit: Visiting, searched: Searched) -> Response:
    searched = searched._replace(withdrawn=False)
    shown, asked = map_view(visit.custode.projector, visit.viewer, searched), Asked(searched, "map")
    points = [Point(each.latitude, each.longitude) for each in shown.places]
    filters = asked.beside_results(visit)
    return map_page(visit, "reading/map.html", points, shown=shown, twin=f"/api/v1{visit.here()}", **filters)
