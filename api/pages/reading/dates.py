"""The year's calendar, and the timeline."""

from babel.dates import get_day_names, get_month_names
from fastapi import Response

from api.http.filters import Searched
from api.pages.reading.searches import Asked
from api.pages.visits import Offset, Visit, Visiting, page_router
from domain.text.catalogues import catalogue
from domain.text.feast_names import MOVABLE
from domain.text.wording import data_language
from projections.engine.paging import Page
from projections.register.calendar import calendar
from projections.register.timeline import timeline

router = page_router()


def _whole(visit: Visit, asked: Asked) -> dict[str, object]:
    return asked.beside_results(visit) | {"twin": f"/api/v1{visit.here(lang=data_language(visit.language))}"}


def _part(visit: Visit, asked: Asked, page: Page) -> dict[str, object]:
    twin = f"/api/v1{visit.here(limit=page.limit, lang=data_language(visit.language))}"
    return {"asked": asked, "chosen": asked.chips(visit), "page": page, "twin": twin}


def _names(visit: Visit) -> dict[str, object]:
    locale = catalogue(visit.language).locales["dates"]
    return {
        "months": get_month_names("wide", "stand-alone", locale),
        "short_months": get_month_names("abbreviated", "stand-alone", locale),
        "weekdays": get_day_names("wide", "stand-alone", locale),
        "feasts": MOVABLE,
    }


@router.get("/calendar")
def calendar_page(visit: Visiting, search: Searched) -> Response:
    found = calendar(visit.custode.projector, visit.viewer, search, visit.language)
    facts = _whole(visit, Asked(search, "calendar"))
    return visit.page("dates/calendar.html", 200, found=found, names=_names(visit), **facts)


@router.get("/calendar/{month}")
def month_page(visit: Visiting, search: Searched, month: str, offset: Offset = 0) -> Response:
    page = Page(60, offset)
    found = calendar(visit.custode.projector, visit.viewer, search, visit.language, month, page)
    facts = _part(visit, Asked(search, "calendar"), page)
    return visit.page("dates/month.html", 200, month=found.months[0], names=_names(visit), **facts)


@router.get("/timeline")
def timeline_page(visit: Visiting, search: Searched) -> Response:
    found = timeline(visit.custode.projector, visit.viewer, search, visit.language)
    return visit.page("dates/timeline.html", 200, found=found, **_whole(visit, Asked(search, "timeline")))


@router.get("/timeline/{era}")
def era_page(visit: Visiting, search: Searched, era: str, offset: Offset = 0) -> Response:
    page = Page(48, offset)
    found = timeline(visit.custode.projector, visit.viewer, search, visit.language, era, page)
    return visit.page("dates/era.html", 200, era=found.eras[0], **_part(visit, Asked(search, "timeline"), page))
