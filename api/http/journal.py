"""The server's log. It names routes and kinds of fault, never an address as typed or an error's message."""

import logging
import traceback

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.problems import problem

logger = logging.getLogger("custode")


class Journal:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        status = None
        state = scope.setdefault("state", {})

        async def note_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, note_status)
        except ClientDisconnect:
            status = "abandoned"
        except Exception as error:
            logger.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            if status is None:
                await problem(500, "Custode has a fault. The server's log says where.")(scope, receive, note_status)
        route = getattr(scope.get("route"), "path", "(no route)")
        logger.info("%s %s %s", scope["method"], route, status)
        if "fault" in state:
            logger.error("%s", state["fault"])
        return None
