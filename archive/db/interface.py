"""What Custode needs of a database. Only `sqlite.py` and `postgres*.py` know how the two differ."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Protocol

from eventsourcing.persistence import AggregateRecorder, ApplicationRecorder, StoredEvent

if TYPE_CHECKING:
    from huey import Huey

Parameter = str | int | bytes | None
Row = tuple[Any, ...]
Lock = Literal[
    "schema", "catch-up", "projection-tables", "media", "vault", "seats", "sign-ins", "jobs", "restore", "publications"
]

STREAMED_ROWS = 100
PATIENCE_SECONDS = 30
"""How long to wait for another process before giving up."""


class Clash(Exception):
    """Another writer took the same place in a stream, or the same key. Nothing was stored."""


class Insert(NamedTuple):
    """Whole rows for one table. One whose key is taken is a `Clash`."""

    table: str
    rows: Sequence[Sequence[Parameter]]

    @property
    def marks(self) -> str:
        return f"({', '.join('?' * len(self.rows[0]))})"


LISTED = "IN (SELECT value FROM json_each(?))"
"""Among the texts of one parameter, from `listings`. The statement is then the same however many they are."""
LISTED_KEYS = "IN (SELECT value + 0 FROM json_each(?))"
"""The same for numbers."""


def listings(values: Iterable[str] | Iterable[int], size: int = 500) -> Iterator[str]:
    every = list(values)
    return (json.dumps(every[start : start + size]) for start in range(0, len(every), size))


class Session(Protocol):
    """One transaction. Parameters are written `?` on both databases."""

    def run(self, sql: str, parameters: Sequence[Parameter] = ()) -> list[Row]: ...

    def look_up(self, sql: str, parameters: Sequence[Parameter] = ()) -> list[Row]:
        """As `run`, for a frequent read whose parameters make no difference to its plan, which may be kept."""

    def run_many(self, sql: str, rows: Sequence[Sequence[Parameter]]) -> None: ...

    def stream(self, sql: str) -> Iterator[Row]:
        """The rows of a long query, a few at a time. A text that is not UTF-8 comes with replacement characters."""

    def drop(self, table: str) -> None:
        """What it held may stay in the database's files until the next `scrub`."""

    def lock(self, lock: Lock, *, shared: bool = False) -> None:
        """Hold a lock across all processes until the transaction ends."""

    def insert_events(self, events: Sequence[StoredEvent], inserts: Sequence[Insert] = ()) -> None:
        """Do this last: on PostgreSQL it locks the log until the transaction ends."""


held_connection: ContextVar[Any] = ContextVar("held_connection")
"""What a datastore hands to a recorder that is to write within a session's transaction."""


def record_within(connection: object, recorder: AggregateRecorder, events: Sequence[StoredEvent]) -> None:
    token = held_connection.set(connection)
    try:
        recorder.insert_events(events)
    finally:
        held_connection.reset(token)


class Term(NamedTuple):
    text: str
    prefix: bool = False


Groups = Sequence[Sequence[Term]]
"""A document holds them if it has a term of each group."""


class Match(NamedTuple):
    wanted: Groups
    unwanted: Sequence[Groups] = ()


class TextIndex(Protocol):
    """Full-text search over terms that are already analysed: letters, digits, `_` and symbols beyond ASCII."""

    key: ClassVar[str]
    """The column of its table that holds a document's key."""

    def create(self, session: Session, table: str) -> None: ...

    def add(self, session: Session, table: str, documents: Sequence[tuple[int, Sequence[str]]]) -> None:
        """Each a key and its terms."""

    def matching(self, table: str, match: Match) -> tuple[str, str]:
        """A condition on the table, and its one parameter."""

    def keys(self, table: str, match: Match, within: range | None = None) -> tuple[str, str]:
        """A SELECT of one text, or NULL: the matching keys, between commas. `within` is for a short range."""


class Database(ABC):
    name: ClassVar[Literal["sqlite", "postgresql"]]
    key_type: ClassVar[str]
    """The column type of a 64-bit primary key."""
    bytes_type: ClassVar[str]
    order_column: ClassVar[str]
    """The column of the log by which events are in the order of their commits."""
    row_refusals: ClassVar[tuple[type[Exception], ...]]
    """What is raised for a row that does not fit its table."""
    queue_faults: ClassVar[tuple[type[Exception], ...]]
    """What is raised when a queue cannot be used."""
    recorder: ApplicationRecorder
    """For reading the log. Events are written through a `Session`, or by `append`."""
    text_index: TextIndex

    @abstractmethod
    def reading(self, *, repeatable: bool = False) -> AbstractContextManager[Session]:
        """If `repeatable`, all its statements see the database as it stood at the first."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[Session]:
        """Commits durably when the block ends, and rolls back if it raises."""

    @abstractmethod
    def deriving(self) -> AbstractContextManager[Session]:
        """As `writing`, for what the log can give again: a power cut may lose the commit, but never a part of it."""

    def append(self, events: Sequence[StoredEvent], inserts: Sequence[Insert]) -> None:
        """Store events that bring nothing with them but new rows."""
        with self.writing() as session:
            session.insert_events(events, inserts)

    @abstractmethod
    def query(self, sql: str, parameters: Sequence[Parameter] = ()) -> list[Row]:
        """One statement that only reads."""

    @abstractmethod
    def forbid_samples(self, session: Session, table: str, but: Collection[str] = ()) -> None:
        """Keep a new table's texts out of the planner's statistics, where `scrub` could not reach them."""

    @abstractmethod
    def scrub(self, tables: Collection[str]) -> None:
        """Rewrite at least these tables' files without what was deleted from them."""

    @abstractmethod
    def queue(self, name: str, **options: object) -> "Huey":
        """A queue of jobs, with a connection of its own. One that is missing is made, empty."""

    @abstractmethod
    def opener(self) -> Callable[[], "Database"]:
        """By which another process opens the same database. It can be pickled, and may hold a password."""

    @abstractmethod
    def close(self) -> None: ...


def in_lists(values: Iterable[Parameter], size: int = 500) -> Iterator[tuple[str, list[Parameter]]]:
    """The placeholders and parameters of as many `IN (…)` lists as the values need."""
    values = list(values)
    for start in range(0, len(values), size):
        chunk = values[start : start + size]
        yield ",".join("?" * len(chunk)), chunk
