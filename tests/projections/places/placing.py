"""Placing names, and reading the map, as the tests do."""

from archive.register.places import mark_entry, place_name
from domain.privacy.levels import OPERATOR
from domain.register.places import PlaceForm
from projections.register.map_view import map_view
from projections.register.searching import Search


def place(ours, name, *coordinates, viewer=OPERATOR, **rough):
    given = {"name": name, **rough} | ({"coordinates": coordinates[0]} if coordinates else {})
    place_name(ours.archive, viewer, PlaceForm.model_validate(given))


def mark(ours, entry, *, rough=True):
    mark_entry(ours.archive, OPERATOR, entry, rough=rough)


def the_map(ours, viewer=OPERATOR, query="", **filters):
    return map_view(ours.custode.projector, viewer, Search(query, filters))


def points(ours, viewer=OPERATOR, query="", **filters):
    """Each title's."""
    spots = the_map(ours, viewer, query, **filters).places
    return {thing.title: (each.latitude, each.longitude) for each in spots for thing in each.things}
