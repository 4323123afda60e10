"""The route that gives the site as a zip."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from math import ceil
from threading import Lock
from time import monotonic
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse

from api.http.authentication import Caller
from api.http.export_limit import RETRY_SECONDS
from api.http.filters import Ignored
from api.http.head_requests import is_head
from api.http.parameters import Open
from api.http.problems import may_answer
from api.http.routes.exports import As, Selected, attachment
from api.pages.site.export import SiteExport, check_request
from api.pages.site.publishing import SitePublication
from domain.errors import Forbidden, TooOften
from domain.privacy.levels import PUBLIC
from domain.text.messages import _
from domain.text.wording import Language
from projections.engine.paging import Page
from projections.register.searching import search
from projections.views.game_list import Wanted, list_games

router = APIRouter(prefix="/api/v1/exports", tags=["exports"])
MOST_ITEMS, MOST_EVENINGS, MOST_MOVES = 5000, 100, 500
"""Of a site that a visitor may ask for."""


class Allowance:
    """Visitors' sites are made one at a time and, after the first minute's work, for a tenth of the time at most."""

    FREE_SECONDS, REST = 60, 10

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock, self._in_use, self._rested_at = clock, Lock(), 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        began = self._clock()
        wait = self._rested_at - self.FREE_SECONDS * self.REST - began
        if wait > 0 or not self._in_use.acquire(blocking=False):
            said = _("The site has just been made for somebody else. Sign in, or try again later.")
            raise TooOften(said, max(ceil(wait), RETRY_SECONDS))
        try:
            yield
        finally:
            self._rested_at = max(self._rested_at, began) + (self._clock() - began) * self.REST
            self._in_use.release()


@router.get(
    "/site", response_class=StreamingResponse, responses={200: {"content": {"*/*": {}}}} | may_answer(403, 409, 429)
)
def export_site(
    custode: Open,
    caller: Caller,
    request: Request,
    scope: Selected,
    level: As,
    ignored: Ignored,
    lang: Annotated[Language, Query(description="The language of its pages.")] = "en",
) -> StreamingResponse:
    """What the public may see, as a website of plain files in a zip. An archivist's counts as published.

    For visitors who are not signed in, a server process makes one at a time and spends at most a tenth of its time
    on them (429), and makes none of more than 5,000 entries and tellings or 100 evenings, or with a game of more
    than 500 moves (403).
    """
    check_request(level, scope)
    with ExitStack() as held:
        held.enter_context(request.app.state.export_places.taken_by(caller))
        if not (caller.account or caller.operator):
            items = search(custode.projector, PUBLIC, "", {"kind": ["entry", "telling"]}, Page(0)).total
            games = list_games(custode.projector, PUBLIC, Page(MOST_EVENINGS), Wanted())
            if (
                items > MOST_ITEMS
                or games.total > MOST_EVENINGS
                or any(each.moves > MOST_MOVES for each in games.items)
            ):
                raise Forbidden(_("This archive’s site takes long to make. Sign in to ask for it."))
            held.enter_context(request.app.state.site_allowance.taken())
        if is_head(request):
            made = SiteExport(custode, caller, language=lang, described=True)
        else:
            made = (SitePublication if caller.may("archivist") else SiteExport)(custode, caller, language=lang)
        return attachment(made, ignored, held)
