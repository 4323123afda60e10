"""Lets in at once whoever is known. A visitor is counted, and then waits for a turn."""

from collections.abc import Callable

import anyio
from anyio.lowlevel import RunVar
from fastapi import Request, Response
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.authentication import READING, address_of
from api.http.language import language_of
from api.http.problems import plain_problem
from api.http.table_work import TableWork
from api.http.visitors.kinds import FORM, OWN_PREVIEW, PREVIEWS, Kind, kind_of
from api.http.visitors.known import Known
from api.http.visitors.queues import TURN, Queue, Turn
from api.http.visitors.rate import Rate, household
from api.wiring import Custode
from domain.errors import TooOften
from domain.text.messages import _, ngettext

PATIENCE_SECONDS = 30
MOST_OPEN = 2000
"""Requests of one kind from one address, that wait or are still being answered."""
MOST_OPEN_FORMS = 100
"""Each may hold a megabyte for as long as its sender likes."""
_BUSY = _("The archive is busy with other requests. Try again in half a minute.")


class Visitors:
    """All that one process knows of them."""

    def __init__(self, custode: Custode, tables: TableWork) -> None:
        self.known = Known(custode.archive, tables)
        self.rate = Rate(custode.settings.visitor_requests)
        self._tables = tables
        self._queues = RunVar[dict[Kind, Queue]]("queues")

    def queue(self, kind: Kind) -> Queue:
        self._queues.set(queues := self._queues.get({}))
        return queues.get(kind) or queues.setdefault(kind, Queue(kind, self._tables))


class Door:
    def __init__(
        self, app: ASGIApp, page: Callable[[Request, int, str], Response], is_asset: Callable[[str], bool]
    ) -> None:
        """A browser that is refused gets `page`, which must read nothing from the archive."""
        self._app, self._page, self._is_asset = app, page, is_asset

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Style sheets and scripts come from memory, as cheaply as a refusal would.
        if scope["type"] != "http" or (scope["method"] in ("GET", "HEAD") and self._is_asset(scope["path"])):
            return await self._app(scope, receive, send)
        # A route also matches with a line break after it.
        request, path = Request(scope), scope["path"].removesuffix("\n")
        visitors: Visitors = scope["app"].state.visitors
        if (is_known := await visitors.known.sent(request)) and not PREVIEWS.fullmatch(path):
            return await self._app(scope, receive, send)
        kind = OWN_PREVIEW if is_known else kind_of(path) if request.method in READING else FORM
        address, queue = household(address_of(request)), visitors.queue(kind)
        refusal = TooOften(_BUSY, PATIENCE_SECONDS)
        if wait := visitors.rate.seconds_to_wait(address, kind.counts):
            refusal = _too_often(wait)
        elif queue.open[address] < (MOST_OPEN_FORMS if kind is FORM else MOST_OPEN):
            with queue.joined_by(address) as turn:
                with anyio.move_on_after(PATIENCE_SECONDS) as waiting:
                    await turn.take()
                if not waiting.cancelled_caught:
                    return await self._in_turn(turn, scope, receive, send)
        return await self._refused(request, refusal)(scope, receive, send)

    async def _in_turn(self, turn: Turn, scope: Scope, receive: Receive, send: Send) -> None:
        """The turn is held only while the server works, so that a slow client keeps nobody waiting."""
        scope[TURN], is_answering, is_made_in_pieces = turn, False, False

        async def receiving() -> Message:
            if is_answering:
                return await receive()
            turn.give_up()
            message = await receive()
            await turn.take()
            return message

        async def sending(message: Message) -> None:
            nonlocal is_answering, is_made_in_pieces
            if not is_answering:
                is_answering, headers = True, Headers(scope=message)
                is_endless = headers.get("content-type", "").startswith("text/event-stream")
                is_made_in_pieces = "content-type" in headers and not ("content-length" in headers or is_endless)
            turn.give_up()
            await send(message)
            if is_made_in_pieces and message.get("more_body", "status" in message):
                await turn.take()

        await self._app(scope, receive if scope["method"] in READING else receiving, sending)

    def _refused(self, request: Request, refusal: TooOften) -> Response:
        # OAI-PMH asks a harvester to wait with a 503. Many give up at any other status.
        status = 503 if request.scope["path"] == "/oai" else 429
        if "text/html" in request.headers.get("accept", ""):
            response = self._page(request, status, refusal.wording.spoken(language_of(request)))
        else:
            response = plain_problem(request.scope, status, refusal.wording, code=refusal.code)
        response.headers["Retry-After"] = str(refusal.seconds)
        return response


def _too_often(seconds: int) -> TooOften:
    said = ngettext(
        "Too many requests have come from your network. Try again in {n} second.",
        "Too many requests have come from your network. Try again in {n} seconds.",
        seconds,
    )
    return TooOften(said, seconds)
