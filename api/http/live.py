"""Server-sent events, by which every open screen follows a game."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from api.http.callers import identify
from api.http.given import Open
from api.http.problems import may_answer
from archive.log import Log
from domain import streams
from domain.access import Viewer
from domain.errors import Refusal, Unavailable
from domain.play.history import Play

router = APIRouter(prefix="/api/v1/games", tags=["games"])
MEDIA_TYPE = "text/event-stream"
EVENTS: dict[int | str, dict[str, object]] = {200: {"content": {MEDIA_TYPE: {}}}}
LOOK_SECONDS, BEAT_SECONDS = 0.05, 15


class Watch:
    """Looks at the end of the log for all of this process's screens, so that it sees every other process's writes."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._screens: dict[asyncio.Event, set[str]] = {}
        self._looking: asyncio.Task[None] | None = None

    @contextmanager
    def following(self, play: Play) -> Iterator[asyncio.Event]:
        """An event that is set whenever the game, or what may be shown of it, may have changed."""
        changed = asyncio.Event()
        people = map(streams.person, play.evening.people)
        self._screens[changed] = {streams.game(play.evening.id), streams.ERASURES, *people}
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._look())
        try:
            yield changed
        finally:
            del self._screens[changed]

    async def _look(self) -> None:
        seen = None
        while self._screens:
            with suppress(Unavailable):
                end = await run_in_threadpool(self._log.end)
                if end != seen:
                    # The first look cannot tell what was written just before it, and wakes everybody.
                    grown = None if seen is None else await run_in_threadpool(self._log.grown, seen, end)
                    for changed, followed in self._screens.items():
                        if grown is None or not followed.isdisjoint(grown):
                            changed.set()
                    seen = end
            await asyncio.sleep(LOOK_SECONDS)


def follow(request: Request, custode: Open, game: str, who: Callable[[], Viewer]) -> Response:
    """`who` is asked again for every event: the stream ends when its viewer may no longer see the game."""

    def look() -> Play:
        return custode.archive.plays.visible(game, who().at_table(game)).play

    def event(play: Play) -> str:
        return f'retry: 1000\ndata: {{"move": {play.move}}}\n\n'

    async def events() -> AsyncIterator[str]:
        with request.app.state.watch.following(first) as changed, suppress(Refusal):
            changed.set()
            while True:
                try:
                    await asyncio.wait_for(changed.wait(), BEAT_SECONDS)
                except TimeoutError:
                    yield "event: beat\ndata:\n\n"
                else:
                    changed.clear()
                    yield event(await run_in_threadpool(look))

    first = look()
    if MEDIA_TYPE not in request.headers.get("accept", ""):
        return Response(event(first), media_type=MEDIA_TYPE)
    return StreamingResponse(events(), headers={"X-Accel-Buffering": "no"}, media_type=MEDIA_TYPE)


@router.get("/{id}/live", response_class=Response, responses=may_answer(404) | EVENTS)
def live(request: Request, custode: Open, id: str) -> Response:
    """With `Accept: text/event-stream`, an event `{"move": N}` now and at every change. Without, only the first."""
    return follow(request, custode, id, lambda: identify(request, custode))
