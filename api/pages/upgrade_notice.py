"""Answers in the server's place while a start takes long, as the first after an upgrade does. It reads no archive."""

import socket
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from threading import Event, Thread
from typing import Any, Self

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Template

from api.http.language import language_of
from api.http.problems import RETRY_SECONDS, unavailable
from domain.text.messages import _, joined

PATIENCE_SECONDS = 2.0
"""Until then, requests just wait for the server."""
_LONGEST_BODY = 1 << 20
_TITLE = _("Custode is getting the archive ready")
_WHY = _("After an upgrade it makes its lists and its search anew. Nothing is lost if it is stopped meanwhile.")
_THEN = _("This page goes on by itself when all is ready.")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Retry-After": str(RETRY_SECONDS),
    "X-Content-Type-Options": "nosniff",
}


class UpgradeNotice:
    """It leaves the listener open. Whoever connects after its end waits for the server."""

    def __init__(self, listener: socket.socket, name: str, on_showing: Callable[[], None]) -> None:
        self.done: float | None = None
        """From 0 to 1, once the projections are being made."""
        self.was_shown = False
        self._listener, self._name, self._on_showing = listener, name, on_showing
        self._over = Event()
        self._thread = Thread(target=self._stand_in, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._over.set()
        self._thread.join()

    def _stand_in(self) -> None:
        if self._over.wait(PATIENCE_SECONDS):
            return
        self.was_shown = True
        self._on_showing()
        # Not uvicorn: on Windows a socket can join only one event loop in its life.
        server = _Server(self._listener, self._name, self._answer)
        while not self._over.is_set():
            server.handle_request()

    def _answer(self, request: Request) -> Response:
        percent = None if self.done is None else min(int(100 * self.done), 99)
        said = _("Its tables are being brought up to date.") if percent is None else _("{n}% is done.", n=percent)
        if "text/html" not in request.headers.get("accept", ""):
            return unavailable(request.scope, joined([_TITLE, said], ". "))
        language, page = language_of(request), files("api.pages") / "templates" / "upgrade.html"
        texts = {"title": _TITLE, "why": _WHY, "progress": said, "then": _THEN}
        facts = {key: each.spoken(language) for key, each in texts.items()}
        template = Template(page.read_text("utf-8"), autoescape=True)
        return HTMLResponse(template.render(facts, language=language, percent=percent, seconds=RETRY_SECONDS), 503)


class _Server(ThreadingHTTPServer):
    timeout = 0.05

    def __init__(self, listener: socket.socket, name: str, answer: Callable[[Request], Response]) -> None:
        super().__init__(("", 0), _Handler, bind_and_activate=False)
        self.socket.close()
        self.socket, self.name, self.answer = listener, name, answer

    def handle_error(self, request: Any, client_address: Any) -> None:
        """The log holds no visitor's address."""


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 10

    def answer(self) -> None:
        # A body that is left unread would reset the connection, and the answer with it.
        if (length := self.headers.get("content-length", "")).isdecimal():
            self.rfile.read(min(int(length), _LONGEST_BODY))
        headers = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in self.headers.items()]
        query = self.path.partition("?")[2].encode("latin-1")
        response = self.server.answer(Request({"type": "http", "headers": headers, "query_string": query}))
        response.headers.update(_HEADERS)
        self.send_response(response.status_code)
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(response.body)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = answer  # noqa: N815

    def version_string(self) -> str:
        return self.server.name

    def log_message(self, format: str, *arguments: object) -> None:
        """An address may hold a secret link, or what somebody searches for."""
