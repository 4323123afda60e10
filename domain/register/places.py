"""Where a place name is. It is said once, and holds for everything that has that name."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from domain.errors import Unfit
from domain.events import Event
from domain.input_types import Flag, Notation, OptionalText, WrittenText, not_withheld
from domain.privacy.closing import WordsClosed
from domain.register.entry_fields import clean_coordinates
from domain.text.messages import _
from domain.text.names import fold
from domain.values import Id, Value, Words, words_in


def place_key(name: str) -> str:
    """Accents count: Paterno and Paternò are 400 km apart."""
    return fold(name)


class PlaceForm(Notation):
    """What is left out stays as it is."""

    name: WrittenText
    coordinates: Annotated[OptionalText, AfterValidator(clean_coordinates), AfterValidator(not_withheld)] = None
    """Such as `46.07, 11.12`. `null` takes the name off the map."""
    rough: Flag | None = None
    """Whether it is rounded in everything that leaves the association."""

    @classmethod
    def nullable(cls) -> frozenset[str]:
        return frozenset({"coordinates"})

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.model_fields_set == {"name"}:
            raise Unfit(_("must give `coordinates` or `rough`"))
        return self


class PlaceAdded(Event):
    stored_as = "place.added"
    place: Id
    name: Words


class PlacePositioned(Event):
    """With neither value, it is off the map. The exact one is closed to outsiders for as long as the place is rough."""

    stored_as = "place.positioned"
    place: Id
    position: Words | None
    rounded: Words | None


class PlaceMarked(Event):
    stored_as = "place.marked"
    place: Id
    rough: bool


PLACE_EVENTS = (PlaceAdded, PlacePositioned, PlaceMarked, WordsClosed)


class Place(Value):
    id: Id
    name: Words
    position: Words | None = None
    rounded: Words | None = None
    rough: bool = False
    positions: tuple[Words, ...] = ()
    """All that it has had."""

    @property
    def texts(self) -> list[Words]:
        return [self.name, *self.positions]


def places_from(events: Iterable[Event]) -> dict[Id, Place]:
    places: dict[Id, Place] = {}
    for event in events:
        match event:
            case PlaceAdded():
                places[event.place] = Place(id=event.place, name=event.name)
            case PlacePositioned():
                positions = (*places[event.place].positions, *words_in(event))
                places[event.place] = places[event.place].but(
                    position=event.position, rounded=event.rounded, positions=positions
                )
            case PlaceMarked():
                places[event.place] = places[event.place].but(rough=event.rough)
            case WordsClosed():
                pass
            case _:
                raise TypeError(f"{event.stored_as} does not belong among the places")
    return places
