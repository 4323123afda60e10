"""The World Memory: the worlds, one world's links over time, and one element's story."""

from itertools import groupby
from operator import attrgetter
from urllib.parse import urlencode

from fastapi import Response

from api.pages.games.move_text import Moment, moments
from api.pages.reading.charts import Chart
from api.pages.visits import Offset, Visit, Visiting, page_router
from projections.engine.paging import Page
from projections.views.replays import Board
from projections.views.world_results import Episode
from projections.views.worlds import Worlds

router = page_router()


@router.get("/worlds")
def worlds(visit: Visiting, offset: Offset = 0) -> Response:
    page = Page(24, offset)
    found = Worlds(visit.custode.projector, visit.viewer).all(page)
    return visit.page("reading/worlds.html", worlds=found, page=page, twin="/api/v1/worlds")


@router.get("/worlds/{name:path}")
def world(visit: Visiting, name: str, game: str = "", element: str = "", offset: Offset = 0) -> Response:
    """Now, or as `game` left it; or the story of one `element`."""
    if element:
        return _story(visit, name, element, Page(60, offset))
    memory = Worlds(visit.custode.projector, visit.viewer)
    shown = memory.world(name, game or None)
    tides = memory.tides(shown)
    evenings = [
        (Board.open(visit.archive, played, visit.viewer).heading(), list(scorings))
        for played, scorings in groupby(tides.scorings, attrgetter("game"))
    ]
    twin = f"/api/v1{visit.here()}"
    return visit.page("reading/world.html", world=shown, tides=tides, evenings=evenings, past=bool(game), twin=twin)


def _story(visit: Visit, world: str, element: str, page: Page) -> Response:
    life = Worlds(visit.custode.projector, visit.viewer).life(world, element)
    # One move may both recall and fade it, and a replay shows only what is left.
    moves = [list(episodes) for _move, episodes in groupby(life.episodes, attrgetter("game", "move"))]
    evenings = []
    for played, shown in groupby(page.cut(moves), lambda episodes: episodes[0].game):
        board = Board.open(visit.archive, played, visit.viewer)
        evenings.append((board.heading(), [(episodes, _cause(board, episodes[0])) for episodes in shown]))
    links = [0, *(episodes[-1].links for episodes in moves), life.links]
    return visit.page(
        "reading/element.html",
        world=world,
        life=life,
        evenings=evenings,
        page=page,
        total=len(moves),
        links=links,
        chart=Chart([links]),
        twin=f"/api/v1/lives?{urlencode({'world': world, 'element': element})}",
    )


def _cause(board: Board, episode: Episode) -> Moment | None:
    """A story brings its elements in at once; a sentence only when a later move settles it."""
    if episode.change not in ("entered", "introduced_again", "recalled"):
        return None
    prompts = board.play.game.prompts
    told = (
        step
        for step in reversed(board.play.line(episode.move))
        if step.telling and (step.move < episode.move or prompts[step.telling.prompt].deck)
    )
    return moments(board, [next(told)])[0]
