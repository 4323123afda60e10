"""Looking after an evening once it is played, and after what one move told."""

from typing import Annotated

from fastapi import Path, Query, Response

from api.pages.curating.drafts import recogniser
from api.pages.games.scene import Scene
from api.pages.tables import scene_of
from api.pages.visits import Visiting, page_router
from archive.games.corrections import may_correct, require_to_correct
from archive.register.curation import parts_apart
from archive.register.draws import STILL_SECRET
from domain import limits
from domain.play.history import Step
from domain.play.moves import DRAWN_FIELDS, Move
from projections.engine.paging import Page
from projections.views.drafts import offer_for

router = page_router()
DRAWS_A_PAGE = 300


@router.get("/curate/games/{id}")
def curate_game(visit: Visiting, id: str) -> Response:
    visit.require("member")
    scene = scene_of(visit, id, visit.viewer)
    told = [each for each in scene.moments(scene.play.steps) if each.tells or each.title]
    apart = parts_apart(visit.archive, "game", scene.id, visit.viewer) if visit.viewer.may("archivist") else []
    corrects = may_correct(visit.archive, visit.viewer, scene.play)
    gate = scene.board.lens.gate
    gate.fetch(words for _move, words in scene.play.taken_out)
    earlier = [(move, kept) for move, words in scene.play.taken_out if (kept := gate.read(words))]
    return visit.page("curating/game.html", scene=scene, moments=told, apart=apart, corrects=corrects, earlier=earlier)


@router.get("/curate/games/{id}/draws")
def curate_draws(visit: Visiting, id: str, offset: Annotated[int, Query(ge=0, le=limits.MOVES)] = 0) -> Response:
    visit.require("member")
    scene, page = scene_of(visit, id, visit.viewer), Page(DRAWS_A_PAGE, offset)
    require_to_correct(visit.archive, visit.viewer, scene.play)
    secret = STILL_SECRET if scene.board.lens.secrets else None
    moves = () if secret else scene.board.record().moves
    drawn = [step for step, move in zip(scene.play.steps[1:], moves, strict=False) if _has_chance(scene, step, move)]
    rows = [(each, moves[each.move - 1]) for each in scene.moments(page.cut(drawn))]
    return visit.page("curating/draws.html", scene=scene, secret=secret, rows=rows, total=len(drawn), page=page)


def _has_chance(scene: Scene, step: Step, move: Move) -> bool:
    told = step.telling
    is_prompted = told is None or bool(told.drawn or scene.play.game.prompts[told.prompt].deck)
    return is_prompted and any(name in type(move).model_fields for name in DRAWN_FIELDS)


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
