"""The route that confirms the server's date, and the server's own watch on its clock."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from datetime import date

from fastapi import APIRouter

from api.http.authentication import Admin
from api.http.parameters import Body, Open, parsed, takes
from api.http.periodic import every
from api.http.problems import may_answer
from api.http.request_log import logger
from archive.archive import Archive
from archive.clock_checks import check_clock, confirm_date
from domain.input_types import Notation

router = APIRouter(prefix="/api/v1", tags=["service"], responses=may_answer(403, 404, 409))

CHECK_SECONDS = 15


class ConfirmedDate(Notation):
    today: date


@router.put("/clock", status_code=204, openapi_extra=takes(ConfirmedDate))
def confirm_clock(custode: Open, caller: Admin, body: Body) -> None:
    """Confirm that the server's clock is right, by giving today's date. Refused if the clock says another."""
    confirm_date(custode.archive, caller, parsed(ConfirmedDate, body).today)


def watching_the_clock(archive: Callable[[], Archive]) -> AbstractAsyncContextManager[None]:
    """So that a leap is noted though nobody is signed in, and a confirmation reaches every worker."""
    told = archive().clock_watch.doubt

    def look() -> None:
        nonlocal told
        doubt = check_clock(archive())
        if doubt and (told is None or told.kind != doubt.kind):
            logger.warning("Warning: %s", doubt)
        told = doubt

    return every(CHECK_SECONDS, look)
