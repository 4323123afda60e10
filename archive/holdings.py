"""What the gate judges by, read straight from the vault and the streams, so that it is never behind."""

from collections.abc import Collection, Mapping, Sequence

from archive import vault
from archive.log import Log
from archive.stored import read_entries
from domain import streams
from domain.access import Level, LevelSet
from domain.events import Event
from domain.people import Person, person_from
from domain.play.events import GameOpened
from domain.recordings import RecordingAdded
from domain.values import Id, Words
from domain.words import Kept


class StoredHoldings:
    def __init__(self, log: Log) -> None:
        self._log = log

    def values(self, words: Collection[Words]) -> Mapping[Words, Kept]:
        return vault.read(self._log.database, words)

    def people(self, people: Collection[Id]) -> Mapping[Id, Person]:
        found = self._log.streams([streams.person(each) for each in people])
        folded = [person_from(streams.id_of(stream), (each.event for each in found[stream])) for stream in found]
        merged = {person.merged_into for person in folded if person.merged_into}
        survivors = self.people(merged) if merged else {}
        return {person.id: survivors[person.merged_into] if person.merged_into else person for person in folded}

    def entry_texts(self, entry: Id) -> Sequence[Words]:
        return [
            words for stored in read_entries(self._log, [entry]).values() for words in stored.entry.description.texts()
        ]

    def levels(self, owners: Collection[str]) -> Mapping[str, Level]:
        entries = {streams.id_of(owner) for owner in owners if streams.kind_of(owner) == "entry"}
        found = self._log.streams([owner for owner in owners if streams.kind_of(owner) != "entry"], first_and=LevelSet)
        levels = {stream: _level(recorded[-1].event) for stream, recorded in found.items()}
        for stored in read_entries(self._log, entries).values():
            levels[stored.history[0].stream] = "archivists" if stored.withdrawn else stored.entry.level
        return levels


def _level(event: Event) -> Level:
    if isinstance(event, GameOpened):
        return event.evening.level
    assert isinstance(event, RecordingAdded | LevelSet)
    return event.level
