"""The web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial
from importlib.metadata import version
from typing import Literal

from fastapi import APIRouter, FastAPI

from api.http import openapi
from api.http.browser_security import Guard
from api.http.export_limit import Places
from api.http.head_requests import Heads
from api.http.language import load_languages
from api.http.parameters import Open
from api.http.problems import answer_with_problems, may_answer
from api.http.request_log import Journal
from api.http.retries import Retries
from api.http.routes import (
    accounts,
    autobackup,
    backup_folders,
    between_moves,
    chapters,
    clock,
    collections,
    consent_forms,
    curation,
    dates,
    drafts,
    editing,
    excerpts,
    exports,
    finding,
    first_run,
    game_corrections,
    games,
    home,
    identity,
    imports,
    inbox,
    jobs,
    live,
    media,
    moves,
    narrators,
    oai,
    people,
    places,
    plain_searches,
    portraits,
    recordings,
    register,
    retellings,
    rulebooks,
    seat_recordings,
    sessions,
    speech,
    stretches,
    transcripts,
    upkeep,
    uploads,
    worlds,
)
from api.http.routes import site as publishing
from api.http.shutdown import Closing
from api.http.table_work import TableWork
from api.http.visitors.door import Door, Visitors
from api.job_kinds import job_kinds
from api.pages import tables
from api.pages.assets import is_asset
from api.pages.error_page import anonymous_trouble_page, trouble_page
from api.pages.routers import PAGES
from api.pages.screens import Screens
from api.pages.site import route as site
from api.wiring import Custode
from domain.play.views import View

# Routes are tried in order, so those that screens call at every move come first.
_BUSIEST = (tables, games, register, live)
_OTHERS = (
    moves,
    openapi,
    imports,
    inbox,
    uploads,
    recordings,
    transcripts,
    drafts,
    editing,
    excerpts,
    chapters,
    retellings,
    seat_recordings,
    between_moves,
    media,
    stretches,
    worlds,
    collections,
    finding,
    dates,
    site,
    publishing,
    exports,
    oai,
    identity,
    home,
    rulebooks,
    people,
    places,
    portraits,
    consent_forms,
    narrators,
    curation,
    game_corrections,
    accounts,
    sessions,
    upkeep,
    autobackup,
    backup_folders,
    jobs,
    speech,
    clock,
    first_run,
)

service = APIRouter(tags=["service"])


class Health(View):
    status: Literal["ok"] = "ok"


@service.get("/healthz")
def health(custode: Open) -> Health:
    """200 when the log can be read and the projections have caught up with it."""
    custode.projector.catch_up()
    return Health()


def serve_from(app: FastAPI, custode: Custode) -> None:
    app.state.custode = custode
    app.state.job_kinds = job_kinds(custode)
    app.state.export_places = Places()
    app.state.site_allowance = site.Allowance()
    app.state.table_work = work = TableWork()
    app.state.watch = live.Watch(custode.archive, work)
    app.state.visitors = Visitors(custode, work)
    app.state.screens = Screens(custode.archive, work)
    load_languages(custode.settings.data.expanduser() / "languages")


def create_app(custode: Custode) -> FastAPI:
    """The application closes the archive when it shuts down."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with app.state.custode:
            async with (
                clock.watching_the_clock(lambda: app.state.custode.archive),
                backup_folders.watching_the_folders(lambda: app.state.custode),
            ):
                yield

    app = FastAPI(
        title="Custode",
        summary="An archive of storytelling games and of what was told in them.",
        version=version("custode"),
        lifespan=lifespan,
        responses=may_answer(401, 422, 429, 503),
        # This leaves out FastAPI's own pages too, which load their scripts from another host.
        openapi_url=None,
    )
    serve_from(app, custode)
    for router in (*(each.router for each in (*_BUSIEST, *_OTHERS)), service, *PAGES):
        app.include_router(router)
    answer_with_problems(app, trouble_page)
    app.add_middleware(plain_searches.PlainSearches)
    app.add_middleware(Heads)
    app.add_middleware(Retries)
    app.add_middleware(backup_folders.ListsFirst)
    app.add_middleware(moves.Shortcut)
    app.add_middleware(Door, page=anonymous_trouble_page, is_asset=is_asset)
    app.add_middleware(Closing)
    app.add_middleware(Journal)
    app.add_middleware(Guard, base_url=custode.settings.base_url)
    app.openapi = cache(partial(openapi.describe, app))  # type: ignore[method-assign]
    return app
