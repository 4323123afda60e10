"""Visitors' requests wait for their turn, and hold no thread and no connection to the database meanwhile."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import anyio
from fastapi import Request

from api.http.table_work import TableWork
from api.http.visitors.kinds import Kind

TURN = "custode.turn"
"""In the scope of a request that has one."""
GIVE_WAY_SECONDS, LOOK_SECONDS = 0.1, 0.005


class Turn:
    def __init__(self, places: tuple[anyio.Semaphore, ...], tables: TableWork) -> None:
        self._places, self._tables = places, tables
        self._held: list[anyio.Semaphore] = []

    async def take(self) -> None:
        """Tables go first, but not for so long that a full hall would close the archive."""
        for place in self._places:
            await place.acquire()
            self._held.append(place)
        until = anyio.current_time() + GIVE_WAY_SECONDS
        while self._tables.is_busy and anyio.current_time() < until:
            await anyio.sleep(LOOK_SECONDS)

    def give_up(self) -> None:
        while self._held:
            self._held.pop().release()


class Queue:
    """For one kind. An address has no more requests in it than are served at once, so addresses take turns."""

    def __init__(self, kind: Kind, tables: TableWork) -> None:
        self._kind, self._tables = kind, tables
        self._places = anyio.Semaphore(kind.at_once, fast_acquire=True)
        self._own: dict[str, anyio.Semaphore] = {}
        self.open = Counter[str]()
        """How many requests each address has that are not yet answered in full."""

    @contextmanager
    def joined_by(self, address: str) -> Iterator[Turn]:
        own = self._own.setdefault(address, anyio.Semaphore(self._kind.at_once, fast_acquire=True))
        turn = Turn((own, self._places), self._tables)
        self.open[address] += 1
        try:
            yield turn
        finally:
            turn.give_up()
            self.open[address] -= 1
            if not self.open[address]:
                del self.open[address], self._own[address]


async def pause(request: Request, seconds: float) -> None:
    """Sleep, and let other visitors be served meanwhile."""
    turn: Turn | None = request.scope.get(TURN)
    if turn:
        turn.give_up()
    await anyio.sleep(seconds)
    if turn:
        await turn.take()
