"""The table of people, with as much of their consent as a query must filter by."""

from collections.abc import Mapping, Sequence

from archive.envelope import Recorded
from domain import streams
from domain.access import DEFAULT_LEVEL, RANK
from domain.people import PersonAdded
from domain.values import Words
from domain.words import Kept
from projections.tables import Projection, Tables


class PeopleIndex(Projection):
    version = 1

    def create(self, tables: Tables) -> None:
        tables.create("people", "id TEXT PRIMARY KEY, key BIGINT NOT NULL, words INTEGER NOT NULL")

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        rows = [
            (streams.id_of(each.stream), each.order, RANK[DEFAULT_LEVEL]) for each in batch if each.kind is PersonAdded
        ]
        tables.run_many("INSERT INTO #people VALUES (?, ?, ?)", rows)
