"""The log: streams of events that only grow.

It is read through the library's recorder. `news`, `streams` and `size` have SQL of their own, because the recorder
takes a statement for each stream and cannot count: `benchmarks/library.py` measures what that would cost. So have
the long batches of a rebuild, which the recorder reads at half the rate.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import starmap, takewhile
from typing import NamedTuple

from eventsourcing.persistence import StoredEvent

from archive.db.interface import LISTED, Clash, Database, Insert, Parameter, Row, Session, listings
from archive.storage import keyed_requests, vault
from archive.storage.envelope import Head, Recorded, Stamp, enclose, topic_of
from domain.events import Event
from domain.privacy.closing import WordsClosed
from domain.privacy.levels import Level
from domain.privacy.vault_values import Kept
from domain.stream_kinds import stream_kind
from domain.values import VAULT, Id, Words

BATCH = 1000
BATCH_OPENINGS = 250
"""A batch also ends with this many new streams. An entry takes far longer to index than a move does."""
LONG, LONG_BYTES = 4, 3_000_000
"""A long batch is this many times as long, unless its events are large, as those of transcripts are."""


class Beside(NamedTuple):
    """A query that saves its round trip by going with `Log.news`. Its columns are two texts, a number and two texts."""

    select: str
    parameters: Sequence[Parameter]
    found: list[Row]


class Commit:
    """All that one command stores, in one transaction."""

    def __init__(self, stamp: Stamp) -> None:
        self.stamp = stamp
        self.events: list[StoredEvent] = []
        self.values: list[Kept] = []
        self.inserts: list[Insert] = []
        self.alongside: list[Callable[[Session], None]] = []
        self.checks: list[Callable[[], None]] = []
        """Run last, while no other writer can commit. They see the archive as it is without this commit."""
        self.finishing: list[Callable[[], None]] = []
        """Run just before it is stored. They may add to it."""
        self.expected: list[Head] = []
        self.attempt = keyed_requests.under_way.get()
        """None also for a commit that only prepares, after which its request may be tried again."""
        self._heads: dict[str, Head] = {}
        self._given: set[Id] = set()

    def expect(self, *heads: Head) -> None:
        """Store nothing unless these streams, on which the command has relied, still end there."""
        self.expected += heads

    def go_on_from(self, head: Head) -> None:
        """Whatever is added to this stream follows that head."""
        self._heads.setdefault(head.stream, head)

    def give(self, words: Collection[Words], speakers: Sequence[Id]) -> None:
        """Values of the vault get these speakers in place of theirs."""
        self._given.update(speakers)
        self._amend(words, lambda kept: kept._replace(speakers=tuple(speakers)))
        self.alongside.append(lambda session: vault.set_speakers(session, words, speakers))

    def close(self, head: Head, words: Sequence[Words], level: Level) -> None:
        if words:
            self.add(head, [WordsClosed(words=tuple(words), level=level)])
            self._amend(words, lambda kept: kept._replace(closed_to=level))
            self.alongside.append(lambda session: vault.close(session, words, level))

    def _amend(self, words: Collection[Words], change: Callable[[Kept], Kept]) -> None:
        """Its own values reach the vault only after the others have been changed."""
        among = set(words)
        self.values[:] = [change(kept) if kept.words in among else kept for kept in self.values]

    def speakers(self) -> set[Id]:
        return self._given.union(*(kept.speakers for kept in self.values))

    def add(self, head: Head, events: Iterable[Event], move: int | None = None, at: str | None = None) -> Head:
        """Append to a stream, provided that it still ends at `head`, after whatever this commit has added to it."""
        head, allowed = self._heads.get(head.stream, head), stream_kind(head.stream).events
        for event in events:
            if type(event) not in allowed:
                raise TypeError(f"{event.stored_as} is not declared for the stream {head.stream}")
            stored, head = enclose(event, head, self.stamp, move, at)
            self.events.append(stored)
            self._heads[head.stream] = head
        return head


class Log:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._recorder = database.recorder

    def store(self, commit: Commit) -> None:
        """Raises `Clash` if any of its streams has grown meanwhile."""
        while commit.finishing:
            commit.finishing.pop()()
        inserts = [*commit.inserts, vault.deposit(commit.values)] if commit.values else commit.inserts
        if not (commit.attempt or commit.alongside or commit.checks or commit.expected):
            self.database.append(commit.events, inserts)
            return
        with self.database.writing() as session:
            for write in commit.alongside:
                write(session)
            if commit.attempt:
                commit.attempt.mark_stored(session)
            session.insert_events(commit.events, inserts)
            for check in commit.checks:
                check()
            if any(self.head(each.stream) != each for each in commit.expected):
                raise Clash
        # They refer to the commit, which would else stay in memory until the collector came by.
        commit.checks.clear()

    def news(
        self, wanted: Sequence[tuple[Collection[str], int]], words: Collection[Words], beside: Beside | None = None
    ) -> tuple[list[Recorded], list[Kept]]:
        """In one statement: for each group of streams its events after a position, and these values of the vault."""
        selects = [f"SELECT {vault.COLUMNS} FROM vault WHERE digest IN ({','.join('?' * len(words))})"]
        parameters: list[Parameter] = [each.removeprefix(VAULT) for each in words]
        for names, after in wanted:
            selects.append(
                "SELECT originator_id, NULL, state, topic, NULL, originator_version, NULL, NULL FROM stored_events "
                f"WHERE originator_id IN ({','.join('?' * len(names))}) AND originator_version > ?"
            )
            parameters += [*names, after]
        if beside:
            selects.append(f"SELECT NULL, NULL, NULL, beside.* FROM ({beside.select}) beside")
            parameters += beside.parameters
        rows = self.database.query(" UNION ALL ".join(selects), parameters)
        if beside:
            beside.found.extend(row[3:] for row in rows if row[0] is None)
            rows = [row for row in rows if row[0] is not None]
        events = sorted((row[0], row[5], row[3], row[2]) for row in rows if row[1] is None)
        return [Recorded(*each) for each in events], [vault.kept_in(row) for row in rows if row[1] is not None]

    def stream(self, stream: str, after: int = 0) -> list[Recorded]:
        return [_recorded(stored) for stored in self._recorder.select_events(stream, gt=after)]

    def last(self, stream: str) -> Recorded | None:
        found = self._recorder.select_events(stream, desc=True, limit=1)
        return _recorded(found[0]) if found else None

    def head(self, stream: str) -> Head:
        last = self.last(stream)
        return last.head if last else Head(stream)

    def streams(
        self, streams: Collection[str], *, first_and: type[Event] | Sequence[type[Event]] = ()
    ) -> dict[str, list[Recorded]]:
        """Many streams at once: whole, or just each one's first event and those of some kinds."""
        kinds = first_and if isinstance(first_and, Sequence) else [first_and]
        topics = [topic_of(kind, version + 1) for kind in kinds for version in range(kind.version)]
        only = f"AND (originator_version = 1 OR topic IN ({','.join('?' * len(topics))}))" if topics else ""
        found: dict[str, list[Recorded]] = {}
        for names in listings(streams):
            rows = self.database.query(
                "SELECT originator_id, originator_version, topic, state FROM stored_events "
                f"WHERE originator_id {LISTED} {only} ORDER BY originator_id, originator_version",
                [names, *topics],
            )
            for row in rows:
                found.setdefault(row[0], []).append(Recorded(*row))
        return found

    def batch(self, after: int) -> list[Recorded]:
        """The next events of the whole log. It runs on to the end of a commit, so that no reader sees half of one."""
        batch = self._next(after, BATCH)
        openings = [index for index, each in enumerate(batch) if each.position == 1]
        cut_short = len(batch) == BATCH or len(openings) >= BATCH_OPENINGS
        if len(openings) >= BATCH_OPENINGS:
            del batch[openings[BATCH_OPENINGS - 1] + 1 :]
        return batch + self._rest_of_commit(batch[-1]) if cut_short else batch

    def end_of_long_batch(self, after: int) -> int:
        """As `batch` would choose it, but several times as long. There must be an event after that place."""
        order, openings, size = self.database.order_column, 0, 0
        select = f"SELECT {order}, originator_version, length(state) FROM stored_events WHERE {order} > ?"
        for place, position, length in self.database.query(f"{select} ORDER BY 1 LIMIT ?", [after, LONG * BATCH]):
            after, openings, size = place, openings + (position == 1), size + length
            if openings >= LONG * BATCH_OPENINGS or size >= LONG_BYTES:
                break
        last = self.at(after)
        return [last, *self._rest_of_commit(last)][-1].order

    def _rest_of_commit(self, last: Recorded) -> list[Recorded]:
        rest: list[Recorded] = []
        while True:
            rest += (same := _with_stamp(last.stamp, self._next((rest or [last])[-1].order, 100)))
            if len(same) < 100:
                return rest

    def between(self, after: int, end: int) -> list[Recorded]:
        order = self.database.order_column
        select = f"SELECT originator_id, originator_version, topic, state, {order} FROM stored_events"
        rows = self.database.query(f"{select} WHERE {order} > ? AND {order} <= ? ORDER BY {order}", [after, end])
        return list(starmap(Recorded, rows))

    def at(self, place: int) -> Recorded:
        """The event at this place of the whole log, or the first after it."""
        return self._next(place - 1, 1)[0]

    def _next(self, after: int, limit: int) -> list[Recorded]:
        return [_recorded(each, each.id) for each in self._recorder.select_notifications(after + 1, limit)]

    def of_kinds(self, kinds: Collection[type[Event]], after: int, end: int) -> Iterator[Recorded]:
        """Between two places of the log."""
        topics = [topic_of(kind, version + 1) for kind in kinds for version in range(kind.version)]
        while after < end and (found := self._recorder.select_notifications(after + 1, BATCH, end, topics)):
            yield from (Recorded(str(e.originator_id), e.originator_version, e.topic, e.state, e.id) for e in found)
            after = found[-1].id

    def everything(self) -> Iterator[list[Recorded]]:
        """The log as it is now, a batch at a time."""
        after, end = 0, self.end()
        while batch := [each for each in self.batch(after) if each.order <= end]:
            yield batch
            after = batch[-1].order

    def end(self) -> int:
        """The place of the last event."""
        return self._recorder.max_notification_id() or 0

    def grown(self, after: int, end: int) -> dict[str, int]:
        """The streams that have events between two places of the log, and the position that each has reached."""
        found = self._recorder.select_notifications(after + 1, limit=end, stop=end)
        return {str(each.originator_id): each.originator_version for each in found}

    def size(self) -> int:
        return int(self.database.query("SELECT COUNT(*) FROM stored_events")[0][0])


def _with_stamp(stamp: Stamp, events: list[Recorded]) -> list[Recorded]:
    return list(takewhile(lambda each: each.stamp == stamp, events))


def _recorded(stored: StoredEvent, order: int = 0) -> Recorded:
    return Recorded(str(stored.originator_id), stored.originator_version, stored.topic, stored.state, order)
