"""What the gate judges by, read straight from the vault and the streams, so that it is never behind."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from eventsourcing.application import LRUCache

from archive.state.games import Plays, StoredPlay
from archive.state.items import fold_entries, read_entries
from archive.storage import vault
from archive.storage.envelope import Recorded
from archive.storage.log import Beside, Log
from domain import streams
from domain.media.recordings import RecordingAdded
from domain.media.types import sort_of
from domain.privacy.access_rule import Facts, audience
from domain.privacy.levels import Level
from domain.privacy.people import Person, PersonEvent
from domain.privacy.vault_values import Kept
from domain.register.entries import Entry
from domain.stream_kinds import ENTRY, STANDING_EVENTS, STREAM_KINDS, Standing, entry_standing
from domain.values import Id, Words


class TableNews(NamedTuple):
    """Not yet judged for any viewer."""

    stored: StoredPlay
    names: Mapping[Words, Kept | None]
    people: Mapping[Id, Person]


class StoredHoldings:
    def __init__(self, log: Log, plays: Plays) -> None:
        self._log = log
        self._plays = plays
        self._people: LRUCache[str, tuple[int, Person]] = LRUCache(maxsize=2000)

    def values(self, words: Collection[Words]) -> Mapping[Words, Kept]:
        return vault.read(self._log.database, words)

    def people(self, people: Collection[Id]) -> Mapping[Id, Person]:
        found = self._log.streams([streams.person(each) for each in people])
        return self._survivors([self._person(stream, self._known(stream), found[stream]) for stream in found])

    def at_table(self, known: StoredPlay, beside: Beside | None = None) -> TableNews:
        """Bring a game up to date, and read its players' names and consents, all with one statement."""
        evening = known.play.evening
        people = {stream: self._known(stream) for stream in map(streams.person, evening.people)}
        wanted = [
            ([known.head.stream], known.head.position),
            (people.keys(), min(position for position, _ in people.values())),
        ]
        events, values = self._log.news(wanted, evening.names, beside)
        news = {stream: list(own) for stream, own in groupby(events, attrgetter("stream"))}
        folded = [self._person(stream, people[stream], news.get(stream, ())) for stream in people]
        names = dict.fromkeys(evening.names) | {kept.words: kept for kept in values}
        stored = self._plays.advance(known, fresh) if (fresh := news.get(known.head.stream)) else known
        return TableNews(stored, names, self._survivors(folded))

    def _known(self, stream: str) -> tuple[int, Person]:
        """A person as they were up to a position of their stream. It holds references, and no name."""
        try:
            return self._people.get(stream)
        except KeyError:
            return 0, Person(id=streams.id_of(stream))

    def _person(self, stream: str, known: tuple[int, Person], history: Sequence[Recorded]) -> Person:
        position, person = known
        for recorded in history:
            if recorded.position > position:
                assert isinstance(recorded.event, PersonEvent)
                person = person.after(recorded.event)
                self._people.put(stream, (recorded.position, person))
        return person

    def _survivors(self, people: Sequence[Person]) -> dict[Id, Person]:
        merged = {person.merged_into for person in people if person.merged_into}
        survivors = self.people(merged) if merged else {}
        return {person.id: survivors[person.merged_into] if person.merged_into else person for person in people}

    def entry_texts(self, entry: Id) -> Sequence[Words]:
        return [
            words for stored in read_entries(self._log, [entry]).values() for words in stored.entry.description.texts()
        ]

    def is_document(self, owner: str) -> bool:
        added = self._log.streams([owner], first_and=RecordingAdded)[owner][0].event
        return isinstance(added, RecordingAdded) and sort_of(added.media_type) == "document"

    def levels(self, owners: Collection[str]) -> Mapping[str, Level]:
        return self._levels(owners, self._standings(owners))

    def levels_of(self, entries: Collection[Entry]) -> Mapping[str, Level]:
        """By stream, for entries that have just been folded from their whole histories."""
        own = {streams.entry(each.id): entry_standing(each) for each in entries}
        return self._levels(own, self._with_those_around(own))

    def _levels(self, owners: Collection[str], standings: Mapping[str, Standing]) -> dict[str, Level]:
        return {owner: audience(self._facts(owner, standings)).level for owner in owners if owner in standings}

    def _standings(self, names: Collection[str]) -> dict[str, Standing]:
        """Also of the streams that these lie within."""
        entries = [streams.id_of(each) for each in names if streams.kind_of(each) == "entry"]
        found = {streams.entry(entry.id): entry_standing(entry) for entry, _history in fold_entries(self._log, entries)}
        for key, kind in STREAM_KINDS.items():
            if (
                kind.standing
                and kind is not ENTRY
                and (own := [each for each in names if streams.kind_of(each) == key])
            ):
                histories = self._log.streams(own, first_and=STANDING_EVENTS if kind.is_long else ())
                found |= {each: kind.standing(streams.id_of(each), history) for each, history in histories.items()}
        return self._with_those_around(found)

    def _with_those_around(self, found: dict[str, Standing]) -> dict[str, Standing]:
        around = {each.within for each in found.values() if each.within} - found.keys()
        return found | self._standings(around) if around else found

    def _facts(self, owner: str, standings: Mapping[str, Standing]) -> Facts:
        chain = [own := standings[owner]]
        while within := chain[-1].within:
            chain.append(standings[within])
        retracted = not own.outlives_move and any(map(self._is_retracted, chain))
        return Facts(own.level, withdrawn=any(each.withdrawn for each in chain), retracted=retracted)

    def _is_retracted(self, standing: Standing) -> bool:
        if standing.game is None or standing.move is None:
            return False
        played = self._plays.find(standing.game)
        return played is not None and not played.play.stands(standing.move)
