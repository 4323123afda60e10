"""Threads that do nothing but the work of tables, so that no other request can keep a move or a screen waiting."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar

from archive.db.table_threads import devote_to_tables

T = TypeVar("T")
MOVES_AT_ONCE = 8


class TableWork:
    def __init__(self) -> None:
        self._moving = ThreadPoolExecutor(MOVES_AT_ONCE, "moving", devote_to_tables)
        self._drawing = ThreadPoolExecutor(1, "drawing", devote_to_tables)
        self._under_way = 0

    @property
    def is_busy(self) -> bool:
        return self._under_way > 0

    async def do(self, work: Callable[[], T]) -> T:
        """A move, or anything as brief that a table waits for."""
        return await self._on(self._moving, work)

    async def draw(self, page: Callable[[], T]) -> T:
        """Screens take turns, since each thread that draws one keeps a move waiting for the interpreter."""
        return await self._on(self._drawing, page)

    async def _on(self, threads: Executor, work: Callable[[], T]) -> T:
        self._under_way += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(threads, work)
        finally:
            self._under_way -= 1
