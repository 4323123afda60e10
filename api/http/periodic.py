"""Small work that a server does every few seconds, for as long as it serves."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from starlette.concurrency import run_in_threadpool


@asynccontextmanager
async def every(seconds: float, work: Callable[[], None]) -> AsyncIterator[None]:
    """It ends only between two rounds."""

    async def repeat() -> None:
        while not (await asyncio.wait([stopping], timeout=seconds))[0]:
            await run_in_threadpool(work)

    stopping: asyncio.Future[None] = asyncio.Future()
    repeating = asyncio.create_task(repeat())
    try:
        yield
    finally:
        stopping.set_result(None)
        await repeating
