"""The table of people, with as much of their consent as a query must filter by, and of where they sat."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache

from archive.db.interface import Parameter
from archive.storage.envelope import Recorded
from domain import streams
from domain.play.events import GameOpened
from domain.privacy.consent import Terms
from domain.privacy.levels import LEVELS, RANK
from domain.privacy.people import NameCorrected, Person, PersonAdded, PersonEvent
from domain.privacy.vault_values import Kept
from domain.text.names import fold
from domain.values import Id, Words, words_in
from projections.engine.tables import Projection, Tables


class PeopleIndex(Projection):
    version = 3

    def create(self, tables: Tables) -> None:
        tables.create(
            "people",
            "id TEXT PRIMARY KEY, key BIGINT NOT NULL, folded TEXT, stands_for TEXT NOT NULL, listed INTEGER NOT NULL, "
            "consents INTEGER NOT NULL, words INTEGER NOT NULL, embargo TEXT, voice INTEGER NOT NULL, "
            "person TEXT NOT NULL",
            "listed, key",
            "folded",
            "stands_for",
        )
        tables.create("seats", "person TEXT NOT NULL, game TEXT NOT NULL", "person", "game")

    def needs(self, batch: Sequence[Recorded]) -> Iterable[Words]:
        return words_in([each.event for each in batch if each.kind in (PersonAdded, NameCorrected)])

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        openings = (each.event for each in batch if each.is_of(GameOpened))
        evenings = [event.evening for event in openings if isinstance(event, GameOpened)]
        seats = [(person, evening.id) for evening in evenings for person in evening.people]
        tables.run_many("INSERT INTO #seats VALUES (?, ?)", seats)

        changes = [each for each in batch if streams.kind_of(each.stream) == "person"]
        people: dict[Id, tuple[int, str | None, Person]] = {}
        known = {streams.id_of(each.stream) for each in changes if each.position > 1}
        taken_out = tables.run_in("DELETE FROM #people WHERE id IN ({}) RETURNING key, folded, person", known)
        for key, folded, stored in taken_out:
            person = Person.model_validate_json(stored)
            people[person.id] = key, folded, person
        for recorded in changes:
            identifier, event = streams.id_of(recorded.stream), recorded.event
            assert isinstance(event, PersonEvent)
            key, folded, person = people.get(identifier) or (recorded.order, None, Person(id=identifier))
            if isinstance(event, PersonAdded | NameCorrected):
                folded = fold(values[event.name].value) if event.name in values else None
            people[identifier] = key, folded, person.after(event)
        tables.run_many(
            "INSERT INTO #people VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", [_row(*each) for each in people.values()]
        )


@lru_cache
def terms_in(words: int | None, embargo: str | None, voice: int = RANK["archivists"]) -> Terms:
    """From a row's columns of these names. With no row, no consent is on record."""
    if words is None:
        return Terms()
    return Terms(words=LEVELS[words], voice=LEVELS[voice], embargo=date.fromisoformat(embargo) if embargo else None)


def terms_columns(terms: Terms) -> tuple[int, str | None]:
    return RANK[terms.words], terms.embargo.isoformat() if terms.embargo else None


def _row(key: int, folded: str | None, person: Person) -> Sequence[Parameter]:
    listed = not (person.erased or person.merged_into)
    return (
        person.id,
        key,
        folded if listed else None,
        person.merged_into or person.id,
        int(listed),
        int(person.consent is not None),
        *terms_columns(person.terms),
        RANK[person.terms.voice],
        person.model_dump_json(exclude_defaults=True),
    )
