"""For archivists: the place names that the archive has, placed or not."""

from collections import Counter

from archive.state.places import read_places
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.register.places import place_key
from domain.text.names import tidy, unaccented
from domain.values import Words
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.register.located import located
from projections.register.searching import Search


class PlaceName(View):
    name: str
    things: int = 0
    """How many have this name and no coordinates of their own."""
    coordinates: str | None = None
    rough: bool = False
    reference: Words | None = None
    """Erase this to remove the name's positions and its mark. The things that have the name keep it."""


class PlaceNames(View):
    total: int
    items: list[PlaceName]


def all_names(projector: Projector, viewer: Viewer) -> list[PlaceName]:
    """The commonest first."""
    viewer.require_to_see("archivist")
    gate = projector.archive.gate(viewer)
    things = [each for each in located(projector, gate, Search("", {}))[0] if not each.coordinates]
    typed = [each.name.value for each in things if each.name]
    counts = Counter(map(place_key, typed))
    found = {
        key: PlaceName(name=name, things=counts[key]) for key, name in {place_key(n): tidy(n) for n in typed}.items()
    }
    for key, place in read_places(projector.archive.log, gate).by_key.items():
        position = gate.read(place.position) if place.position else None
        found[key] = PlaceName(
            name=str(gate.text(place.name)),
            things=counts[key],
            coordinates=position.value if position else None,
            rough=place.rough,
            reference=place.name,
        )
    return sorted(found.values(), key=lambda each: (-each.things, unaccented(each.name), each.name))


def page_of(names: list[PlaceName], page: Page, *, placed: bool | None = None) -> PlaceNames:
    wanted = [each for each in names if placed in (None, bool(each.coordinates))]
    return PlaceNames(total=len(wanted), items=wanted[page.offset : page.offset + page.limit])


def one_of(names: list[PlaceName], name: str) -> PlaceName:
    key = place_key(name)
    return next((each for each in names if place_key(each.name) == key), PlaceName(name=tidy(name)))
