"""The list of evenings, and the replay of one."""

from typing import Annotated

from fastapi import Query, Response

from api.http.parameters import base_url
from api.http.routes.games import Filtered
from api.pages.reading.charts import Chart
from api.pages.tables import scene_of
from api.pages.visits import Offset, Visiting, page_router
from projections.engine.paging import Page
from projections.views.game_list import list_games
from projections.views.portraits import bylines

router = page_router()
Move = Annotated[int | None, Query(ge=0)]


@router.get("/games")
def evenings(visit: Visiting, wanted: Filtered, offset: Offset = 0) -> Response:
    page = Page(24, offset)
    return visit.page(
        "reading/evenings.html",
        evenings=list_games(visit.custode.projector, visit.viewer, page, wanted._replace(by_date=True)),
        wanted=wanted,
        page=page,
        twin=f"/api/v1{visit.here(order='played', limit=page.limit)}",
    )


@router.get("/games/{id}")
def replay(
    visit: Visiting,
    id: str,
    at: Move = None,
    step: Annotated[Move, Query(description="In place of `at`: a place on the timeline.")] = None,
    corrections: Annotated[
        bool | None, Query(description="Show retracted moves too. By default, only if `at` is one of them.")
    ] = None,
    brief: Annotated[bool, Query(description="Only what changes from move to move.")] = False,
) -> Response:
    scene = scene_of(visit, id, visit.viewer, at)
    play, line = scene.play, scene.play.line()
    if at is not None and not corrections and at not in {each.move for each in line}:
        if corrections is None:
            corrections = True
        else:
            scene = scene_of(visit, id, visit.viewer, max(each.move for each in line if each.move < at))
    timeline = list(play.steps) if corrections else line
    if at is None:
        scene = scene_of(visit, id, visit.viewer, timeline[-1 if step is None else min(step, len(timeline) - 1)].move)
    moves = [each.move for each in timeline]
    facts = {
        "scene": scene,
        "moves": moves,
        "place": moves.index(scene.step.move),
        "corrections": corrections,
        "twin": f"/api/v1/games/{scene.id}/replay",
    }
    if brief:
        return visit.page("replay/step.html", 200, **facts)
    chart = Chart(list(zip(*(scene.scores(each.state) for each in timeline), strict=True)))
    cited = scene.board.citation(base_url(visit.request))
    facts["players"] = bylines(scene.board.lens.gate, play.evening.people)
    return visit.page("replay/replay.html", 200, cited=cited, chart=chart, moments=scene.moments(timeline), **facts)
