"""Server-sent events, by which every open screen follows a game."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from api.http.authentication import identify
from api.http.parameters import Open
from api.http.problems import may_answer
from archive.archive import Archive
from domain import streams
from domain.errors import Refusal, Unavailable
from domain.play.history import Play
from domain.privacy.levels import Viewer

router = APIRouter(prefix="/api/v1/games", tags=["games"])
MEDIA_TYPE = "text/event-stream"
EVENTS: dict[int | str, dict[str, object]] = {200: {"content": {MEDIA_TYPE: {}}}}
LOOK_SECONDS, BEAT_SECONDS = 0.05, 15
DRAWN_AT_ONCE = 1


class Screen:
    def __init__(self, play: Play) -> None:
        self.play = play
        self.changed = asyncio.Event()
        """Set whenever the game, or what may be shown of it, may have changed."""

    def depends_on(self, grown: Mapping[str, int]) -> bool:
        """After a merge or a change of keepers, the consent that counts may be that of somebody at no seat."""
        entries = (streams.entry(registered.entry) for _, registered in self.play.entries)
        own = (streams.game(self.play.evening.id), streams.ERASURES, *entries)
        return any(stream in grown for stream in own) or any(
            position > 1 and streams.kind_of(stream) == "person" for stream, position in grown.items()
        )


class Watch:
    """Looks at the end of the log for all of this process's screens, so that it sees every other process's writes."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._screens: set[Screen] = set()
        self._looking: asyncio.Task[None] | None = None
        self._drawing = CapacityLimiter(DRAWN_AT_ONCE)

    async def draw(self, page: Callable[[], Response]) -> Response:
        """Screens take turns, since each thread that draws one keeps a move waiting for the interpreter."""
        return await to_thread.run_sync(page, limiter=self._drawing)

    @contextmanager
    def following(self, play: Play) -> Iterator[Screen]:
        self._screens.add(screen := Screen(play))
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._look())
        try:
            yield screen
        finally:
            self._screens.remove(screen)

    async def _look(self) -> None:
        seen, met = None, set[Screen]()
        while screens := set(self._screens):
            with suppress(Unavailable):
                seen, news = await run_in_threadpool(self._news, seen, screens & met, screens - met)
                met = screens
                for screen, play in news:
                    screen.play = play
                    screen.changed.set()
            await asyncio.sleep(LOOK_SECONDS)

    def _news(self, seen: int | None, old: set[Screen], new: set[Screen]) -> tuple[int, list[tuple[Screen, Play]]]:
        """A new screen may have missed a move while it connected, so it is told in any case."""
        log = self._archive.log
        end = log.end()
        grown = log.grown(seen, end) if seen is not None and end != seen else {}
        told = [*new, *(screen for screen in old if grown and screen.depends_on(grown))]
        games = {game: self._archive.plays.find(game) for game in {screen.play.evening.id for screen in told}}
        return end, [(screen, stored.play) for screen in told if (stored := games[screen.play.evening.id])]


def follow(request: Request, custode: Open, game: str, who: Callable[[], Viewer]) -> Response:
    """The stream ends when the game closes to its viewer, and within a beat of their losing their token or role."""
    viewer = who().at_table(game)
    first = custode.archive.plays.visible(game, viewer).play

    def event(play: Play) -> str:
        return f'retry: 1000\ndata: {{"move": {play.move}}}\n\n'

    async def events(viewer: Viewer) -> AsyncIterator[str]:
        with request.app.state.watch.following(first) as screen, suppress(Refusal):
            while viewer.sees(screen.play.level):
                beat = time.monotonic() + BEAT_SECONDS
                with suppress(TimeoutError):
                    while await asyncio.wait_for(screen.changed.wait(), beat - time.monotonic()):
                        screen.changed.clear()
                        if not viewer.sees(screen.play.level):
                            return
                        yield event(screen.play)
                viewer = (await run_in_threadpool(who)).at_table(game)
                yield "event: beat\ndata:\n\n"

    if MEDIA_TYPE not in request.headers.get("accept", ""):
        return Response(event(first), media_type=MEDIA_TYPE)
    return StreamingResponse(events(viewer), headers={"X-Accel-Buffering": "no"}, media_type=MEDIA_TYPE)


@router.get("/{id}/live", response_class=Response, responses=may_answer(404) | EVENTS)
def live(request: Request, custode: Open, id: str) -> Response:
    """With `Accept: text/event-stream`, an event `{"move": N}` now and at every change. Without, only the first."""
    return follow(request, custode, id, lambda: identify(request, custode))
