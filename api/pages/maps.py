"""What every page with a map needs: the villages around its points, and any street tiles."""

from collections.abc import Iterable

from fastapi import Response

from api.http.browser_security import HEADERS
from api.pages.visits import Visit
from archive.publishing.tiles import Tiles, tiles
from domain.privacy.positions import Point
from domain.publishing.tiles import origin_of
from exchange.gazetteer import villages_around

_POLICY = "Content-Security-Policy"


def map_page(visit: Visit, template: str, points: Iterable[Point], /, **facts: object) -> Response:
    """Only these pages may load pictures from the tile server, and from no other host."""
    server = Tiles() if visit.on_site else tiles(visit.archive)
    villages = ";".join(
        f"{each.name}|{each.latitude:.3f}|{each.longitude:.3f}|{len(str(each.people))}"
        for each in villages_around(points)
    )
    response = visit.page(template, tiles=server, villages=villages, **facts)
    if origin := origin_of(server.address or ""):
        response.headers[_POLICY] = HEADERS[_POLICY].replace("img-src 'self'", f"img-src 'self' {origin}")
    return response
