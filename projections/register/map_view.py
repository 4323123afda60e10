"""The map. A place's name, its point and its count are given only with a thing that the viewer may see."""

from datetime import date

from pydantic import Field

from archive.state.places import read_places
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.privacy.positions import Point, point_of
from domain.register.places import place_key
from domain.text.names import tidy, unaccented
from domain.values import Id
from projections.engine.projector import Projector
from projections.register.located import Located, ThingKind, located
from projections.register.results import Widened
from projections.register.searching import Search

MOST_PLACES = 3000
MOST_THINGS = 30


class Thing(View):
    kind: ThingKind
    id: Id
    title: str
    invented: bool
    played_on: date | None
    """Of an evening."""


class Spot(View):
    name: str | None
    latitude: float
    longitude: float
    rough: bool
    """If so, the point is rounded for those outside the association."""
    own: bool
    """Whether the point comes from entries' own coordinates, and not from their place's name."""
    total: int
    things: list[Thing]
    """The newest, at most 30."""


class MapView(View):
    total: int
    """How many things are on the map."""
    places: list[Spot]
    """By name. Beyond 3,000, those with the most things."""
    left_out: int
    """How many places are beyond that limit."""
    unplaced: int
    """How many of the things found have a place name that is not on the map."""
    widened: list[Widened]
    ignored: list[str] = Field(default_factory=list)
    """The request's parameters that mean nothing here."""


def map_view(projector: Projector, viewer: Viewer, search: Search | None = None) -> MapView:
    gate = projector.archive.gate(viewer)
    things, widened = located(projector, gate, search or Search("", {}))
    places, unplaced = read_places(projector.archive.log, gate), 0
    groups: dict[tuple[Point, str, bool, bool], list[Located]] = {}
    for thing in things:
        key, coordinates, rough = place_key(thing.name.value) if thing.name else "", thing.coordinates, thing.rough
        if not coordinates and thing.name and (place := places.by_key.get(key)) and place.position:
            kept = gate.read(place.position) or (gate.read(place.rounded) if place.rounded else None)
            coordinates, rough = kept.value if kept else None, place.rough
        if coordinates:
            groups.setdefault((point_of(coordinates), key, rough, bool(thing.coordinates)), []).append(thing)
        else:
            unplaced += 1
    fullest = sorted(groups.items(), key=lambda each: -len(each[1]))[:MOST_PLACES]
    spots = [_spot(point, there, rough=rough, own=own) for (point, _key, rough, own), there in fullest]
    return MapView(
        total=sum(each.total for each in spots),
        places=sorted(spots, key=lambda each: (unaccented(each.name or each.things[0].title), each.own)),
        left_out=len(groups) - len(spots),
        unplaced=unplaced,
        widened=widened,
    )


def _spot(point: Point, there: list[Located], *, rough: bool, own: bool) -> Spot:
    """It is spelt as its oldest thing spells it. The placed name's own spelling may come from a closed one."""
    name = there[-1].name
    return Spot(
        name=tidy(name.value)[:200] if name else None,
        latitude=point.latitude,
        longitude=point.longitude,
        rough=rough,
        own=own,
        total=len(there),
        things=[
            Thing(kind=each.kind, id=each.id, title=each.title[:200], invented=each.invented, played_on=each.day)
            for each in sorted(there, key=lambda each: each.kind == "entry")[:MOST_THINGS]
        ],
    )
