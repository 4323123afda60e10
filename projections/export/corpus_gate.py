"""The gate through which evidence is read. It knows only what the real gate has disclosed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date

from domain.privacy.gate import Gate
from domain.privacy.levels import OPERATOR, Level, Viewer
from domain.privacy.people import Person
from domain.privacy.vault_values import Kept
from domain.values import Id, Words


class Held:
    """The `Holdings` of evidence: everybody so far, and the values of the stream at hand."""

    def __init__(self) -> None:
        self.everyone: dict[Id, Person] = {}
        self.names: dict[Words, Kept] = {}
        self.at_hand: dict[Words, Kept] = {}

    def values(self, words: Collection[Words]) -> Mapping[Words, Kept]:
        return {each: kept for each in words if (kept := self.at_hand.get(each) or self.names.get(each))}

    def people(self, people: Collection[Id]) -> Mapping[Id, Person]:
        return {each: self._person(self._person(each).merged_into or each) for each in people}

    def _person(self, identifier: Id) -> Person:
        return self.everyone.get(identifier) or Person(id=identifier)

    def entry_texts(self, entry: Id) -> Sequence[Words]:
        return ()

    def is_document(self, owner: str) -> bool:
        return False

    def levels(self, owners: Collection[str]) -> Mapping[str, Level]:
        return {}


class JudgedGate(Gate):
    """The real gate has judged already: what it disclosed is shown, and nothing else is there."""

    def __init__(self, held: Held, entries: Collection[Id], viewer: Viewer) -> None:
        judged = replace(OPERATOR, language=viewer.language, readable_names=viewer.readable_names)
        super().__init__(judged, held, date.min)
        self._entries = entries

    def finds_entry(self, entry: Id) -> bool:
        return entry in self._entries

    def name(self, identifier: Id, given: Words) -> str:
        person = self.person(identifier)
        return super().name(identifier, person.name if person and not self.read(given) else given)
