"""The association's home page, and its logo."""

from fastapi import Response

from api.http.parameters import Open
from api.pages.visits import Visiting, page_router
from domain.text.wording import data_language
from projections.engine.paging import Page
from projections.register.home import home, logo_file
from projections.views.game_list import Wanted, list_games

router = page_router()


@router.get("/", name="home")
def home_page(visit: Visiting) -> Response:
    projector, viewer = visit.custode.projector, visit.viewer
    return visit.page(
        "reading/home.html",
        home=home(projector, viewer, visit.language),
        evenings=list_games(projector, viewer, Page(6), Wanted(by_date=True)),
        twin=f"/api/v1/home?lang={data_language(visit.language)}",
    )


@router.get("/logo.png", response_class=Response)
def logo(custode: Open) -> Response:
    return Response(logo_file(custode.archive).read_bytes(), media_type="image/png")
