"""People: players, team members, keepers and speakers. None of them needs an account."""

from collections.abc import Iterable
from datetime import date
from hashlib import sha256

from domain.access import DEFAULT_LEVEL, Level
from domain.events import Event
from domain.values import Id, Value, Words


class PersonAdded(Event):
    stored_as = "person.added"
    name: Words


PERSON_EVENTS = (PersonAdded,)


class Person(Value):
    id: Id
    name: Words

    def words_level(self, today: date) -> Level:
        """Who may read what this person said. With no consent on record, the association alone."""
        return DEFAULT_LEVEL

    def name_level(self, today: date) -> Level:
        """Who may learn this person's name."""
        return DEFAULT_LEVEL


def person_from(identifier: Id, events: Iterable[Event]) -> Person | None:
    person = None
    for event in events:
        if isinstance(event, PersonAdded):
            person = Person(id=identifier, name=event.name)
    return person


def pseudonym(*people: Id) -> str:
    """The same for the same people in every game, and unrelated to their names."""
    return sha256(" ".join(sorted(people)).encode()).hexdigest()[:6].upper()
