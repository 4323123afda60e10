"""People: players, team members, keepers and speakers. None of them needs an account."""

from collections.abc import Iterable
from datetime import date
from hashlib import sha256
from typing import Literal, assert_never

from pydantic import JsonValue

from domain.events import Event
from domain.privacy.closing import WordsClosed
from domain.privacy.consent import Form, Terms, strictest_terms
from domain.privacy.details import Detail, PersonDescribed
from domain.privacy.erasure import PersonErased
from domain.privacy.pseudonyms import PseudonymChosen
from domain.values import WITHHELD, Id, Value, Words

FormType = Literal["application/pdf", "image/jpeg", "image/png", "image/webp", "image/tiff", "image/heic"]


class PersonAdded(Event):
    stored_as = "person.added"
    name: Words


class NameCorrected(Event):
    stored_as = "person.name_corrected"
    name: Words


class _WithTerms(Event):
    version = 2

    @classmethod
    def upcast(cls, data: dict[str, JsonValue], version: int) -> dict[str, JsonValue]:
        """Terms gained `described`, which nobody had been asked."""
        return data


class ConsentRecorded(_WithTerms):
    stored_as = "person.consent_recorded"
    terms: Terms
    given_on: date
    form: Form | None
    licence: Words | None
    collected_by: Words | None
    guardian: Words | None


class FormAttached(Event):
    """The signed form of a consent."""

    stored_as = "person.form_attached"
    form: Id
    signer: Id
    consent: int
    """Its position in the signer's stream, which is another than this one if they have been merged since."""
    file: Words
    media_type: FormType
    size: int


class PeopleAbsorbed(_WithTerms):
    """Others turned out to be this person."""

    stored_as = "person.absorbed"
    people: tuple[Id, ...]
    terms: Terms | None
    """The strictest of them all; None if none of them had any on record."""
    miswritten: tuple[Words, ...]


class PersonMerged(Event):
    """From here on, another id stands for this person. It never points to one that is itself merged."""

    stored_as = "person.merged"
    into: Id


PersonEvent = (
    PersonAdded
    | NameCorrected
    | ConsentRecorded
    | FormAttached
    | PeopleAbsorbed
    | PersonMerged
    | PersonErased
    | PersonDescribed
    | PseudonymChosen
    | WordsClosed
)


_NO_CONSENT = Terms()


class Person(Value):
    id: Id
    name: Words = WITHHELD
    miswritten: tuple[Words, ...] = ()
    """Names that were corrected. A game that has one shows the right one instead."""
    consent: Terms | None = None
    absorbed: tuple[Id, ...] = ()
    merged_into: Id | None = None
    erased: bool = False
    details: tuple[Detail, ...] = ()
    pseudonym: Words | None = None
    """The one that an archivist chose."""

    @property
    def terms(self) -> Terms:
        return self.consent or _NO_CONSENT

    @property
    def ids(self) -> tuple[Id, ...]:
        """Every id under which this person has spoken."""
        return (self.id, *self.absorbed)

    @property
    def portrait(self) -> tuple[Words, ...]:
        """Their present details and pseudonym."""
        return (*(each.words for each in self.details), *filter(None, [self.pseudonym]))

    def after(self, event: PersonEvent) -> "Person":
        match event:
            case PersonAdded():
                return self.but(name=event.name)
            case NameCorrected():
                return self.but(name=event.name, miswritten=(*self.miswritten, self.name))
            case ConsentRecorded():
                return self.but(consent=event.terms)
            case FormAttached():
                return self
            case PeopleAbsorbed():
                miswritten = self.miswritten + event.miswritten
                return self.but(absorbed=self.absorbed + event.people, consent=event.terms, miswritten=miswritten)
            case PersonMerged():
                return self.but(merged_into=event.into)
            case PersonDescribed():
                others = (each for each in self.details if each.is_rough != event.rough)
                return self.but(details=(*others, *event.details))
            case PseudonymChosen():
                return self.but(pseudonym=event.pseudonym)
            case WordsClosed():
                details = tuple(each for each in self.details if each.words not in event.words)
                return self.but(details=details, pseudonym=None if self.pseudonym in event.words else self.pseudonym)
            case PersonErased():
                # They may still sit in a game that goes on. Nothing that they say there leaves the association.
                return self.but(erased=True, consent=strictest_terms([self.terms, Terms(voice="archivists")]))
        assert_never(event)


def person_from(identifier: Id, events: Iterable[Event]) -> Person:
    person = Person(id=identifier)
    for event in events:
        assert isinstance(event, PersonEvent)
        person = person.after(event)
    return person


def absorb(survivor: Person, others: Iterable[Person]) -> PeopleAbsorbed:
    """One with no consent on record counts too, so a merge never opens anyone's words further."""
    everyone = [survivor, *others]
    return PeopleAbsorbed(
        people=tuple(each for other in everyone[1:] for each in other.ids),
        terms=strictest_terms([each.terms for each in everyone]) if any(each.consent for each in everyone) else None,
        miswritten=tuple(name for other in everyone[1:] for name in other.miswritten),
    )


def pseudonym(*people: Id) -> str:
    """The same for the same people in every game, and unrelated to their names."""
    return sha256(" ".join(sorted(people)).encode()).hexdigest()[:6].upper()
