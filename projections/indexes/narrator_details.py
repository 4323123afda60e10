"""The table by which the Register is filtered by its narrators' details, with who may know each of them."""

from collections.abc import Iterable, Mapping, Sequence

from archive.storage.envelope import Recorded
from domain import streams
from domain.privacy.access_rule import detail_audience
from domain.privacy.closing import WordsClosed
from domain.privacy.details import DETAILS, PersonDescribed
from domain.privacy.erasure import Erased
from domain.privacy.levels import RANK
from domain.privacy.people import Person
from domain.privacy.vault_values import Kept
from domain.values import Id, Words, words_in
from projections.engine.tables import Projection, Tables
from projections.indexes.register_terms import facet_value


class DetailIndex(Projection):
    """It follows the table of people."""

    version = 1

    def create(self, tables: Tables) -> None:
        tables.create(
            "details",
            "person TEXT NOT NULL, rough INTEGER NOT NULL, facet TEXT NOT NULL, value TEXT NOT NULL, "
            "anchor TEXT NOT NULL, audience INTEGER NOT NULL, embargo TEXT NOT NULL",
            "person",
            "facet, value",
            "anchor",
        )

    def needs(self, batch: Sequence[Recorded]) -> Iterable[Words]:
        return words_in([each.event for each in batch if each.kind is PersonDescribed])

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        changed = set[Id]()
        for recorded in batch:
            of_a_person = recorded.position > 1 and streams.kind_of(recorded.stream) == "person"
            if of_a_person or recorded.is_of(Erased):
                match event := recorded.event:
                    case PersonDescribed():
                        _describe(tables, streams.id_of(recorded.stream), event, values)
                    case WordsClosed() | Erased():
                        tables.run_in("DELETE FROM #details WHERE anchor IN ({})", event.words)
                changed.update([streams.id_of(recorded.stream)] * of_a_person)
        _judge(tables, changed)


def _describe(tables: Tables, person: Id, event: PersonDescribed, values: Mapping[Words, Kept]) -> None:
    tables.run("DELETE FROM #details WHERE person = ? AND rough = ?", [person, int(event.rough)])
    rows = [
        (person, int(event.rough), facet, facet_value(values[each.words].value), each.words, RANK["archivists"], "")
        for each in event.details
        if each.words in values and (facet := DETAILS[each.field].facet)
    ]
    tables.run_many("INSERT INTO #details VALUES (?, ?, ?, ?, ?, ?, ?)", rows)


def _judge(tables: Tables, ids: Iterable[Id]) -> None:
    described = "SELECT person FROM #people WHERE id IN ({}) AND id IN (SELECT person FROM #details)"
    people = [Person.model_validate_json(stored) for (stored,) in tables.run_in(described, ids)]
    audiences = [
        (each.id, rough, detail_audience(each.terms, rough=rough)) for each in people for rough in (False, True)
    ]
    tables.run_many(
        "UPDATE #details SET audience = ?, embargo = ? WHERE person = ? AND rough = ?",
        [(RANK[level], str(embargo or ""), person, int(rough)) for person, rough, (level, embargo) in audiences],
    )
