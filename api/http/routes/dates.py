"""Routes for the year's calendar and the timeline."""

from fastapi import APIRouter, Response

from api.http.authentication import Caller
from api.http.filters import Ignored, Searched
from api.http.parameters import Lang, Open, Paged, answer
from api.http.problems import may_answer
from projections.register.calendar import Calendar, calendar
from projections.register.timeline import Timeline, timeline

router = APIRouter(prefix="/api/v1", tags=["register"], responses=may_answer(404, 413))


@router.get("/calendar", response_model=Calendar)
def year(custode: Open, caller: Caller, search: Searched, ignored: Ignored, lang: Lang = "en") -> Response:
    """The entries that come back every year: the first few of each month, and of the movable feasts.

    An entry is there when its `period` or its `occasion` says when it comes back, in Italian or English.

    `19 marzo`, `ogni 15 agosto dal 1950` and `dal 23 al 25 luglio` stand at their first day, and `prima domenica di
    maggio` at that weekday. `maggio` and `da novembre a gennaio` stand in each of their months. `Natale` or `festa
    di San Rocco` stands at the feast's day, unless a day or another month is spelt out, and `Carnevale` or `Pasqua`
    among the movable feasts. What happened once, as `19 marzo 1952`, or has a doubtful day, as `San Giovanni`,
    stands nowhere.
    """
    return answer(calendar(custode.projector, caller, search, lang).model_copy(update={"ignored": ignored}))


@router.get("/calendar/{month}", response_model=Calendar)
def one_month(
    custode: Open, caller: Caller, month: str, search: Searched, page: Paged, ignored: Ignored, lang: Lang = "en"
) -> Response:
    """A page of one month, from `1` to `12`, or of the `movable` feasts. It has at most 200."""
    found = calendar(custode.projector, caller, search, lang, month, page)
    return answer(found.model_copy(update={"ignored": ignored}))


@router.get("/timeline", response_model=Timeline)
def eras(custode: Open, caller: Caller, search: Searched, ignored: Ignored, lang: Lang = "en") -> Response:
    """All that has a date: the first few of each decade.

    An entry, photograph, document or recording stands once, in the decade that holds the middle of its period. One
    of more than 30 years stands under that century.
    """
    return answer(timeline(custode.projector, caller, search, lang).model_copy(update={"ignored": ignored}))


@router.get("/timeline/{era}", response_model=Timeline)
def one_era(
    custode: Open, caller: Caller, era: str, search: Searched, page: Paged, ignored: Ignored, lang: Lang = "en"
) -> Response:
    """A page of one decade or century, such as `1950-1959`. It has at most 200."""
    found = timeline(custode.projector, caller, search, lang, era, page)
    return answer(found.model_copy(update={"ignored": ignored}))
