"""How a person appears: in the line that names them, and to themselves or an archivist, with all their details."""

from collections.abc import Iterable

from domain.play.views import View
from domain.privacy.access_rule import detail_audience
from domain.privacy.detail_forms import Details
from domain.privacy.gate import Gate
from domain.privacy.levels import Level
from domain.privacy.people import Person
from domain.values import Id


class Byline(View):
    name: str
    page: Id | None
    """For somebody who is named in public: the id of their page under `/narrators`."""


class PortraitView(View):
    details: Details
    exact_seen_by: Level
    rough_seen_by: Level
    """The most open levels that may know their exact details today, and their rough ones."""
    code: str
    """Exports and JSON end their pseudonym with it."""
    pseudonym: str
    """What pages call them wherever they are not named."""
    is_chosen: bool
    """False if that only follows from the code."""
    has_page: bool


def has_page(gate: Gate, person: Person) -> bool:
    return person.terms.name_level(gate.today) == "public" and gate.read(person.name) is not None


def bylines(gate: Gate, people: Iterable[Id]) -> list[Byline]:
    """One for each, however many ids they have."""
    found = {person.id if (person := gate.person(each)) else each: person for each in people}
    return [
        Byline(name=gate.call(each), page=each if person and has_page(gate, person) else None)
        for each, person in found.items()
    ]


def portrait_view(gate: Gate, person: Person) -> PortraitView:
    """Through an archivist's gate, or the person's own."""
    return PortraitView(
        details=Details.of(gate.details(person.id)),
        exact_seen_by=detail_audience(person.terms, rough=False).on(gate.today),
        rough_seen_by=detail_audience(person.terms, rough=True).on(gate.today),
        code=gate.pseudonym(person.id),
        pseudonym=gate.readable_pseudonym(person.id),
        is_chosen=gate.chosen_pseudonym(person.id) is not None,
        has_page=has_page(gate, person),
    )
