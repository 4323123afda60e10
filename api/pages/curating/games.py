"""Looking after an evening once it is played, and after what one move told."""

from typing import Annotated

from fastapi import Path, Response

from api.pages.curating.drafts import recogniser
from api.pages.tables import scene_of
from api.pages.visits import Visiting, page_router
from archive.register.curation import parts_apart
from projections.views.drafts import offer_for

router = page_router()


@router.get("/curate/games/{id}")
def curate_game(visit: Visiting, id: str) -> Response:
    visit.require("member")
    scene = scene_of(visit, id, visit.viewer)
    told = [each for each in scene.moments(scene.play.steps) if each.tells or each.title]
    apart = parts_apart(visit.archive, "game", scene.id, visit.viewer) if visit.viewer.may("archivist") else []
    return visit.page("curating/game.html", scene=scene, moments=told, apart=apart)


@router.get("/curate/games/{id}/moves/{move}")
def curate_move(visit: Visiting, id: str, move: Annotated[int, Path(ge=0)]) -> Response:
    visit.require("member")
    scene = scene_of(visit, id, visit.viewer, move)
    telling = scene.step.telling
    return visit.page(
        "curating/telling.html",
        scene=scene,
        moment=scene.moments([scene.step])[0],
        telling=telling.id(scene.id, move) if telling else None,
        offer=offer_for(visit.archive, visit.viewer, scene.id, move) if telling else None,
        recogniser=recogniser(visit),
    )
