"""The pages at the table: setting a game up, playing it, a player's own seat, and the projector."""

from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from typing import Annotated
from urllib.parse import urlsplit

import segno
from fastapi import Depends, Query, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.sse import EventSourceResponse

from api.http.parameters import Open, base_url
from api.http.routes.live import Events, follow
from api.http.table_device import table_device
from api.pages.games import SCENES
from api.pages.games.scene import Scene
from api.pages.screens import SceneFor, Screens, scene_in
from api.pages.visits import REFRESH, Visit, Visiting, page_router
from api.settings import is_loopback
from archive.accounts.credentials import Credentials
from archive.accounts.tokens_and_links import Keys
from archive.archive import Archive
from domain import limits
from domain.errors import NotFound
from domain.games import GAMES
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.values import Id
from projections.engine.paging import Page
from projections.views import rulebooks
from projections.views.game_list import Wanted, list_games
from projections.views.people import Directory
from projections.views.worlds import Worlds

router = page_router()


def scene_of(visit: Visit, game: str, viewer: Viewer, at: int | None = None) -> Scene:
    return scene_in(visit.archive, game, viewer, at)


@router.get("/new")
def choose_game(visit: Visiting) -> Response:
    visit.require("member")
    playing = list_games(visit.custode.projector, visit.viewer, Page(12), Wanted(status="playing"))
    return visit.page("table/choose.html", playing=playing.items)


@router.get("/new/{game}")
def set_up(visit: Visiting, game: str, places: Annotated[int, Query(ge=2, le=limits.PLAYERS)] = 16) -> Response:
    visit.require("member")
    projector = visit.custode.projector
    return visit.page(
        f"{rulebooks.find_game(game).key}/set_up.html",
        game=GAMES[game],
        scene=SCENES[game],
        places=places,
        today=visit.archive.clock().date(),
        regulars=Directory(projector, visit.viewer).regulars(20),
        worlds=Worlds(projector, visit.viewer).all(Page(12)).items,
    )


async def _screen(request: Request, page: Callable[[Visit, SceneFor, str], Response], address: str) -> Response:
    screens: Screens = request.app.state.screens
    return await screens.draw(
        lambda scene_for: page(Visit(request, request.app.state.custode), scene_for, address),
        with_others=REFRESH in request.headers,
    )


@router.get("/games/{id}/table")
async def table(request: Request, id: str) -> Response:
    return await _screen(request, _table, id)


def _table(visit: Visit, scene_for: SceneFor, id: str) -> Response:
    visit.ignore_the_switch()
    visit.require("researcher")
    scene = scene_for(id, visit.viewer)
    if not visit.viewer.may("member"):
        return RedirectResponse(f"/games/{scene.id}", 303)
    return visit.page(
        "table/table.html",
        scene=scene,
        live=f"/api/v1/games/{scene.id}/live",
        seated={scene.names[seat] for seat in Keys(visit.archive, visit.viewer).seated(scene.id)},
        device=table_device(visit.request, visit.archive, scene.id, visit.viewer),
        out_of_reach=is_loopback(urlsplit(base_url(visit.request)).hostname or ""),
    )


@router.get("/games/{id}/projector")
async def projector(request: Request, id: str) -> Response:
    return await _screen(request, _projector, id)


def _projector(visit: Visit, scene_for: SceneFor, id: str) -> Response:
    """A whole hall reads it, so it shows no more than a member sees, unless the game itself is for archivists."""
    visit.ignore_the_switch()
    viewer = visit.viewer
    if viewer.sees("archivists") and visit.archive.plays.visible(id, viewer).play.level != "archivists":
        viewer = replace(viewer, level="members")
    scene = scene_for(id, viewer)
    return visit.page("table/projector.html", scene=scene, live=f"/api/v1/games/{scene.id}/live")


def _seat(archive: Archive, token: str) -> tuple[Id, Viewer]:
    viewer = Credentials(archive).viewer(token, "seat")
    if viewer is None or viewer.seat is None:
        raise NotFound(
            _("This link no longer works: it has expired, or another was made. Ask the table for a new code.")
        )
    return viewer.seat[0], viewer.at_table(viewer.seat[0])


def _own_scene(visit: Visit, scene_for: SceneFor, token: str) -> Scene:
    game, viewer = _seat(visit.archive, token)
    return scene_for(game, replace(viewer, language=visit.language, readable_names=True))


@router.get("/seat/{token}")
async def seat(request: Request, token: str) -> Response:
    """The table from one player's place: their own moves, and their secret cards."""
    return await _screen(request, _seat_page, token)


def _seat_page(visit: Visit, scene_for: SceneFor, token: str) -> Response:
    scene = _own_scene(visit, scene_for, token)
    live, largest = f"/seat/{token}/live", limits.SEAT_RECORDING_BYTES
    return visit.page("table/seat.html", scene=scene, token=token, live=live, largest=largest)


@router.get("/seat/{token}/cards")
async def own_cards(request: Request, token: str) -> Response:
    """Only the secret cards, for a laptop that is passed round."""
    return await _screen(request, _cards_page, token)


def _cards_page(visit: Visit, scene_for: SceneFor, token: str) -> Response:
    scene = _own_scene(visit, scene_for, token)
    return visit.page("table/peek.html", scene=scene, cards=scene.own_cards())


def _seat_events(request: Request, response: Response, custode: Open, token: str) -> Events:
    archive = custode.archive
    return follow(request, response, custode, _seat(archive, token)[0], lambda: _seat(archive, token)[1])


@router.get("/seat/{token}/live", response_class=EventSourceResponse)
async def seat_events(events: Annotated[Events, Depends(_seat_events)]) -> Events:
    async for event in events:
        yield event


@router.get("/seat/{token}/code", response_class=Response)
def seat_code(request: Request, custode: Open, token: str) -> Response:
    """The seat's link as a QR code."""
    _seat(custode.archive, token)
    drawing = BytesIO()
    segno.make_qr(f"{base_url(request)}/seat/{token}", error="m").save(drawing, "svg", scale=8, light="white")
    return Response(drawing.getvalue(), media_type="image/svg+xml")


@router.get("/generator")
def generator(visit: Visiting) -> Response:
    decks = {
        deck: rulebooks.cards(visit.archive, visit.viewer, "ocanto", deck, visit.language)
        for deck in GAMES["ocanto"].decks
    }
    return visit.page("ocanto/generator.html", decks=decks, shuffled=rulebooks.shuffled)
