"""One generation of the projections' tables, and what a projection is."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from archive.db.interface import Database, Parameter, Row, Session, in_lists, listings
from archive.storage.envelope import Recorded
from domain.privacy.vault_values import Kept
from domain.values import Words

WORDLESS = frozenset(
    {"id", "kind", "game", "batch", "recording", "parent", "anchor", "about", "merged_into", "person", "stands_for"}
    | {"world", "status", "state", "facet", "embargo", "day"}
)
"""The text columns, in any table, that hold no more than events do. The database may sample no others."""


@dataclass
class Tables:
    """Runs SQL in which `#games` stands for this generation's table of that name."""

    database: Database
    session: Session
    generation: int
    created: list[str] = field(default_factory=list)

    def name(self, table: str) -> str:
        return f"p{self.generation}_{table}"

    def run(self, sql: str, parameters: Sequence[Parameter] = ()) -> list[Row]:
        return self.session.run(sql.replace("#", self.name("")), parameters)

    def look_up(self, sql: str, parameters: Sequence[Parameter] = ()) -> list[Row]:
        return self.session.look_up(sql.replace("#", self.name("")), parameters)

    def look_up_in(
        self, sql: str, values: Iterable[str] | Iterable[int], parameters: Sequence[Parameter] = ()
    ) -> list[Row]:
        """For a statement whose last parameter is that of `LISTED` or `LISTED_KEYS`."""
        return [row for some in listings(values) for row in self.look_up(sql, [*parameters, some])]

    def run_in(self, sql: str, values: Iterable[Parameter]) -> list[Row]:
        """For a statement with one `IN ({})`, however many values go into that."""
        return [row for marks, some in in_lists(values) for row in self.run(sql.format(marks), some)]

    def run_many(self, sql: str, rows: Sequence[Sequence[Parameter]]) -> None:
        if rows:
            self.session.run_many(sql.replace("#", self.name("")), rows)

    def create(self, table: str, columns: str, *indexes: str) -> None:
        """An index that ends in `?` leaves out the rows whose first column is NULL."""
        self.created.append(self.name(table))
        self.run(f"CREATE TABLE #{table} ({columns.format(key=self.database.key_type)})")
        self.database.forbid_samples(self.session, self.name(table), but=WORDLESS)
        for number, spec in enumerate(indexes):
            indexed = spec.removesuffix("?")
            sparse = f" WHERE {indexed.partition(',')[0]} IS NOT NULL" * spec.endswith("?")
            self.run(f"CREATE INDEX #{table}_{number} ON #{table} ({indexed}){sparse}")

    def create_text_index(self, table: str) -> None:
        self.created.append(self.name(table))
        self.database.text_index.create(self.session, self.name(table))
        self.database.forbid_samples(self.session, self.name(table))


class Projection:
    """A function of the log and the vault. What it keeps of a vault value, it purges when that is erased."""

    version: ClassVar[int]
    """Raise it whenever the tables or their content would differ; the next read then rebuilds."""

    def create(self, tables: Tables) -> None:
        """Make its tables, empty."""

    def needs(self, batch: Sequence[Recorded]) -> Iterable[Words]:
        """The vault values that `apply` will want for these events."""
        return ()

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        """Take in the next events of the log. Erased values are missing from `values`."""

    def prepare(self, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> Callable[[Tables], None]:
        """What applies the batch. Slow work belongs here: on SQLite the transaction holds up every move."""
        return lambda tables: self.apply(tables, batch, values)
