"""Server-sent events, by which every open screen follows a game."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent

from api.http.authentication import identify
from api.http.parameters import Open
from api.http.problems import may_answer
from api.http.table_work import TableWork
from archive.archive import Archive
from archive.games.story_cards import turned_down
from domain import streams
from domain.errors import Refusal, Unavailable
from domain.play.history import Play
from domain.privacy.levels import Viewer
from domain.values import Id

router = APIRouter(prefix="/api/v1/games", tags=["games"])
Events = AsyncIterator[ServerSentEvent]
LOOK_SECONDS, BEAT_SECONDS = 0.05, 15


class Screen:
    def __init__(self, play: Play) -> None:
        self.play = play
        self.turned_down: int | None = None
        self.changed = asyncio.Event()
        """Set whenever the game, or what may be shown of it, may have changed."""


def _touched(plays: Mapping[Id, Play], grown: Mapping[str, int]) -> set[Id]:
    """After a merge or a change of keepers, the consent that counts may be that of somebody at no seat."""
    changed = {stream: streams.kind_of(stream) for stream, position in grown.items() if position > 1}
    if streams.ERASURES in grown or "person" in changed.values():
        return set(plays)
    entries = {streams.id_of(stream) for stream, kind in changed.items() if kind == "entry"}
    return {
        game
        for game, play in plays.items()
        if streams.game(game) in grown or (entries and any(each.entry in entries for _, each in play.entries))
    }


class Watch:
    """Looks at the end of the log for all of this process's screens, so that it sees every other process's writes."""

    def __init__(self, archive: Archive, work: TableWork) -> None:
        self._archive, self._work = archive, work
        self._screens: set[Screen] = set()
        self._looking: asyncio.Task[None] | None = None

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
                seen, news = await self._work.do(partial(self._news, seen, screens & met, screens - met))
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
        plays = {screen.play.evening.id: screen.play for screen in (*new, *old)}
        touched = _touched(plays, grown)
        told = {*new, *(screen for screen in old if screen.play.evening.id in touched)}
        # Asking for another card leaves no trace in the log.
        counts = turned_down(self._archive, plays.values())
        for screen in old | new:
            count = counts.get(screen.play.evening.id)
            if count is not None and count != (screen.turned_down or 0):
                told.add(screen)
            screen.turned_down = count
        games = {game: self._archive.plays.find(game) for game in {screen.play.evening.id for screen in told}}
        return end, [(screen, stored.play) for screen in told if (stored := games[screen.play.evening.id])]


async def _is_set_by(event: asyncio.Event, deadline: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(deadline - time.monotonic()):
            return time.monotonic() < deadline and await event.wait()
    return False


def follow(request: Request, response: Response, custode: Open, game: str, who: Callable[[], Viewer]) -> Events:
    """The stream ends when the game closes to its viewer, and within a beat of their losing their token or role.

    Call it in a dependency, which can still refuse: a route that yields has answered 200 before it runs.
    """
    viewer = who().at_table(game)
    first = custode.archive.plays.visible(game, viewer).play
    # FastAPI's `no-cache` alone would let a copy be kept.
    response.headers["Cache-Control"] = "no-store"

    def event(play: Play) -> ServerSentEvent:
        return ServerSentEvent(data={"move": play.move}, retry=1000)

    async def events(viewer: Viewer) -> Events:
        if EventSourceResponse.media_type not in request.headers.get("accept", ""):
            yield event(first)
            return
        with request.app.state.watch.following(first) as screen, suppress(Refusal):
            while viewer.sees(screen.play.level):
                beat = time.monotonic() + BEAT_SECONDS
                while await _is_set_by(screen.changed, beat):
                    screen.changed.clear()
                    if not viewer.sees(screen.play.level):
                        return
                    yield event(screen.play)
                viewer = (await request.app.state.table_work.do(who)).at_table(game)
                # A page's script cannot see FastAPI's own pings, which are comments.
                yield ServerSentEvent(event="beat", raw_data="")

    return events(viewer)


def _game_events(request: Request, response: Response, custode: Open, id: str) -> Events:
    return follow(request, response, custode, id, lambda: identify(request, custode))


@router.get("/{id}/live", response_class=EventSourceResponse, responses=may_answer(404))
async def live(events: Annotated[Events, Depends(_game_events)]) -> Events:
    """With `Accept: text/event-stream`, an event `{"move": N}` now and at every change. Without, only the first.

    A change is one of the game, of one of its entries or of a consent. The stream ends within 15 s of its token.
    """
    async for event in events:
        yield event
