"""Live screens that ask together share one reading of their game, and whatever is drawn from it.

It is no cache. A screen shares only a reading that began after it had asked, so it gets nothing that was closed or
erased before then, by any process. Nothing is kept once no screen waits.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import count

from fastapi import Response

from api.http.table_work import TableWork
from api.pages.games import SCENES
from api.pages.games.scene import Scene
from archive.archive import Archive
from domain.privacy.levels import Level, Viewer
from projections.views.replays import Board

GATHER_SECONDS = 0.005
"""A table's screens are told of a move at once, and the first to ask waits this long for the others."""
SceneFor = Callable[[str, Viewer], Scene]


def scene_in(archive: Archive, game: str, viewer: Viewer, at: int | None = None) -> Scene:
    board = Board.open(archive, game, viewer)
    return SCENES[board.play.game.key](archive, board, at)


class Screens:
    def __init__(self, archive: Archive, work: TableWork) -> None:
        self._archive, self._work = archive, work
        self._moments = count()
        self._waiting: set[int] = set()
        self._readings: dict[tuple[str, Level, str], tuple[int, Scene]] = {}

    async def draw(self, page: Callable[[SceneFor], Response], *, with_others: bool) -> Response:
        self._waiting.add(asked := next(self._moments))
        try:
            if with_others:
                await asyncio.sleep(GATHER_SECONDS)
            return await self._work.draw(partial(page, partial(self._scene, asked)))
        finally:
            self._waiting.remove(asked)
            if not self._waiting:
                self._readings = {}

    def _scene(self, asked: int, game: str, viewer: Viewer) -> Scene:
        """Only the one thread that draws calls this."""
        self._readings = fresh = {view: each for view, each in self._readings.items() if each[0] > asked}
        if (view := (game, viewer.level, viewer.language)) not in fresh:
            # It has no seat and no account, so what is shared holds nobody's secret.
            anybody = Viewer(viewer.level, language=viewer.language, readable_names=True)
            fresh[view] = next(self._moments), scene_in(self._archive, game, anybody)
        return fresh[view][1].seen_by(viewer)
