"""A clean shutdown: event streams end at once, and other requests get a few seconds to finish."""

import asyncio
import signal
import threading
from types import FrameType

import anyio
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.problems import unavailable
from domain.text.messages import _

GRACE_SECONDS = 10
_STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGBREAK")]


class Closing:
    """uvicorn tells an application of its shutdown only after the last answer has ended, which a stream's never does.
    So this listens for the same signals."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._closing = False
        self._grace: dict[anyio.CancelScope, float] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            return await self._answer(scope, receive, send)
        if scope["type"] == "lifespan" and threading.current_thread() is threading.main_thread():
            for stop in _STOPS:
                self._listen_for(stop)
        return await self._app(scope, receive, send)

    def _listen_for(self, stop: signal.Signals) -> None:
        loop, servers_own = asyncio.get_running_loop(), signal.getsignal(stop)
        if not callable(servers_own):
            return

        def heard(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self._begin)
            servers_own(number, frame)

        signal.signal(stop, heard)

    def _begin(self) -> None:
        self._closing = True
        for request, seconds in self._grace.items():
            self._allow(request, seconds)

    def _allow(self, request: anyio.CancelScope, seconds: float) -> None:
        self._grace[request] = seconds
        if self._closing:
            request.deadline = min(request.deadline, anyio.current_time() + seconds)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = endless = False

        async def noting(message: Message) -> None:
            nonlocal started, endless
            await send(message)
            if message["type"] == "http.response.start":
                started = True
                if endless := Headers(scope=message).get("content-type", "").startswith("text/event-stream"):
                    self._allow(request, 0)
            elif not message.get("more_body"):
                endless = False

        with anyio.CancelScope() as request:
            self._allow(request, GRACE_SECONDS)
            try:
                await self._app(scope, receive, noting)
            finally:
                del self._grace[request]
        if request.cancelled_caught and not started:
            stopping = unavailable(scope, _("The server is stopping."))
            await stopping(scope, receive, send)
        elif request.cancelled_caught and endless:
            # A browser reconnects by itself. A download is left unfinished instead, so that nobody takes it for whole.
            await send({"type": "http.response.body"})
