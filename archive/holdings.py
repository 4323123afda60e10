"""What the gate judges by, read straight from the vault and the streams, so that it is never behind."""

from collections.abc import Collection, Mapping, Sequence

from eventsourcing.application import LRUCache

from archive import vault
from archive.envelope import Recorded
from archive.log import Log
from archive.plays import Plays
from archive.stored import find_entry, read_entries
from domain import streams
from domain.access import Level, LevelSet
from domain.events import Event
from domain.people import Person, person_from
from domain.play.events import GameOpened
from domain.recordings import RecordingAdded
from domain.values import Id, Words
from domain.words import Kept


class StoredHoldings:
    def __init__(self, log: Log, plays: Plays) -> None:
        self._log = log
        self._plays = plays
        self._people: LRUCache[bytes, Person] = LRUCache(maxsize=2000)

    def values(self, words: Collection[Words]) -> Mapping[Words, Kept]:
        return vault.read(self._log.database, words)

    def people(self, people: Collection[Id]) -> Mapping[Id, Person]:
        found = self._log.streams([streams.person(each) for each in people])
        folded = [self._person(history) for history in found.values()]
        merged = {person.merged_into for person in folded if person.merged_into}
        survivors = self.people(merged) if merged else {}
        return {person.id: survivors[person.merged_into] if person.merged_into else person for person in folded}

    def _person(self, history: Sequence[Recorded]) -> Person:
        """Cached by the stream's last event, which every request reads afresh and which is chained to all the rest."""
        try:
            return self._people.get(history[-1].stored)
        except KeyError:
            person = person_from(streams.id_of(history[-1].stream), (each.event for each in history))
            self._people.put(history[-1].stored, person)
            return person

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
        for stream, recorded in found.items():
            if isinstance(added := recorded[0].event, RecordingAdded) and self._is_taken_back(added):
                levels[stream] = "archivists"
        return levels

    def _is_taken_back(self, added: RecordingAdded) -> bool:
        """Whether the entry or telling that it belongs to is withdrawn or retracted."""
        game, move = added.game, added.move
        if added.entry:
            stored = find_entry(self._log, added.entry)
            if stored.withdrawn:
                return True
            game, move = stored.entry.game, stored.entry.move
        played = self._plays.find(game) if game and move is not None else None
        return played is not None and move is not None and not played.play.stands(move)


def _level(event: Event) -> Level:
    if isinstance(event, GameOpened):
        return event.evening.level
    assert isinstance(event, RecordingAdded | LevelSet)
    return event.level
