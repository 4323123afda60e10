"""The server's log. It names routes and kinds of fault, never an address as typed or an error's message."""

import json
import logging
import time
import traceback
from datetime import UTC, datetime
from http import HTTPMethod
from typing import Any

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.problems import plain_problem
from api.settings import LogFormat
from domain.text.messages import _

logger = logging.getLogger("custode")
FAULT = _("Custode has a fault. The server's log says where.")


class Journal:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        status, started = None, time.perf_counter()
        state = scope.setdefault("state", {})

        async def note_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, note_status)
        except ClientDisconnect:
            pass
        except Exception as error:
            logger.error("%s", _place_of(error))
            if status is None:
                await plain_problem(scope, 500, FAULT)(scope, receive, note_status)
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "(other)"
        route = getattr(scope.get("route"), "path", "(no route)")
        if (route, status) != ("/healthz", 200):
            facts = {"method": method, "route": route, "status": status}
            facts["ms"] = round(1000 * (time.perf_counter() - started))
            logger.info("%s %s %s", method, route, status or "abandoned", extra={"facts": facts})
        if "fault" in state:
            logger.error("%s", state["fault"])
        return None


def _place_of(error: BaseException) -> str:
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


class _Lines(logging.Formatter):
    """Also for the libraries' records, whose exceptions lose their messages like Custode's own."""

    def __init__(self, form: LogFormat) -> None:
        super().__init__()
        self._form = form

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage().strip()
        if record.exc_info and (error := record.exc_info[1]):
            message += f": {_place_of(error)}"
        if self._form == "text":
            return f"{self.formatTime(record)} {record.levelname} {message}"
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {"time": at, "level": record.levelname.lower(), "process": record.process, "message": message}
        return json.dumps(line | getattr(record, "facts", {}))


def logging_config(form: LogFormat) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"lines": {"()": _Lines, "form": form}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "lines"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {"custode": {"level": "INFO"}},
    }
