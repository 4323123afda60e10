"""What every command works with: the log, the clock, chance, and a gate for its caller."""

import random
from collections.abc import Callable, Collection
from datetime import timedelta
from functools import partial, wraps
from typing import ParamSpec, TypeVar
from uuid import UUID

from archive.clock import Clock, ClockWatch, local_time, timestamp
from archive.db.interface import Clash, Database
from archive.rough_entries import keep_rough
from archive.state.access_facts import StoredHoldings, TableNews
from archive.state.games import Plays, StoredPlay, visible
from archive.storage.envelope import Head, Stamp
from archive.storage.erasure_guard import ErasureGuard
from archive.storage.log import Beside, Commit, Log
from archive.storage.media_files import MediaStore
from domain import streams
from domain.errors import Conflict
from domain.events import Event
from domain.play.clerk import Chance, Deposit
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.register.entries import Entry, EntryOpened
from domain.text.messages import _
from domain.values import Id

P = ParamSpec("P")
T = TypeVar("T")

ATTEMPTS = 50


class GuardedDeposit(Deposit):
    """Its commit fails if one of its speakers, or a value that its gate has read, was erased meanwhile."""

    def __init__(self, gate: Gate, chance: Chance, guard: ErasureGuard) -> None:
        super().__init__(gate, chance)
        self.guard = guard


class Archive:
    is_for_site = False
    """Whether it is being read for a static site, on which each page counts as published."""

    def __init__(
        self, database: Database, media: MediaStore, *, chance: Chance | None = None, clock: Clock = local_time
    ) -> None:
        self.database = database
        self.media = media
        self.chance: Chance = chance or random.SystemRandom()
        self.log = Log(database)
        self.clock_watch = ClockWatch(self.log, clock)
        self.plays = Plays(self.log)
        self._holdings = StoredHoldings(self.log, self.plays)

    @property
    def clock(self) -> Clock:
        return self.clock_watch.clock

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self.clock_watch.clock = clock

    def gate(self, viewer: Viewer) -> Gate:
        return Gate(viewer, self._holdings, self.clock_watch.believed().date())

    def gate_of_entries(self, viewer: Viewer, entries: Collection[Entry]) -> Gate:
        """One that need not read again these entries, which have just been folded from their whole histories."""
        gate = self.gate(viewer)
        if not viewer.sees("archivists"):
            for owner, level in self._holdings.levels_of(entries).items():
                gate.know(owner, level)
        return gate

    def table_news(self, typed: str, beside: Beside | None = None) -> TableNews | None:
        """Nothing is read unless this process has the game in play."""
        known = self.plays.cached(typed)
        return self._holdings.at_table(known, beside) if known else None

    def table(self, typed: str, viewer: Viewer, just_read: TableNews | None = None) -> tuple[StoredPlay, Gate]:
        """A game that the viewer may see, and their gate. For a game in play, that takes one read."""
        gate, news = self.gate(viewer), just_read or self.table_news(typed)
        if news is None:
            return self.plays.visible(typed, viewer), gate
        gate.learn(news.names, news.people)
        return visible(news.stored, typed, viewer), gate

    def deposit(self, viewer: Viewer) -> GuardedDeposit:
        return GuardedDeposit(self.gate(viewer), self.chance, ErasureGuard(self.log))

    def commit(self, viewer: Viewer, deposit: Deposit | None = None) -> Commit:
        commit = Commit(Stamp(self.clock_watch.stamp(), viewer.recorder))
        if deposit:
            commit.values = deposit.values
            commit.finishing.append(partial(keep_rough, self.log, commit, deposit))
        if isinstance(deposit, GuardedDeposit):
            commit.checks.append(lambda: deposit.guard.check(commit.speakers(), deposit.gate))
        return commit

    def append(self, viewer: Viewer, head: Head, event: Event, deposit: Deposit | None = None) -> None:
        """Store a command that makes just one event."""
        commit = self.commit(viewer, deposit)
        commit.add(head, [event])
        self.log.store(commit)

    def timestamp(self, later: timedelta = timedelta()) -> str:
        return timestamp(self.clock() + later)

    def games_of(self, owners: Collection[str]) -> dict[str, Id]:
        """The games in which values of the vault were told, by their owners."""
        entries = self.log.streams(
            [owner for owner in owners if streams.kind_of(owner) == "entry"], first_and=EntryOpened
        )
        openings = {owner: history[0].event for owner, history in entries.items()}
        games = {owner: opened.game for owner, opened in openings.items() if isinstance(opened, EntryOpened)}
        return games | {owner: streams.id_of(owner) for owner in owners if streams.kind_of(owner) == "game"}

    def new_id(self) -> Id:
        return str(UUID(bytes=self.chance.randbytes(16), version=4))

    def close(self) -> None:
        self.database.close()


def persistently(attempt: Callable[[], T]) -> T:
    """Decide and store again for as long as another writer gets in between."""
    for _turn in range(ATTEMPTS):
        try:
            return attempt()
        except Clash:
            continue
    raise Conflict(_("Too many others are writing the same thing at this moment. Nothing was stored; try again."))


def retried(command: Callable[P, T]) -> Callable[P, T]:
    """For a command that is one attempt from its first line to its last."""

    @wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        return persistently(partial(command, *args, **kwargs))

    return run
