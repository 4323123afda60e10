"""A writing request that is sent again under its idempotency key gets its first answer, and stores nothing more."""

import json
import re
import time
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

import anyio
from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.authentication import bearer_token
from archive.accounts.credentials import Credentials
from archive.archive import Archive
from archive.storage import keyed_requests
from archive.storage.keyed_requests import Attempt
from domain.errors import Conflict, KeyUsed, Malformed, Refusal
from domain.input_types import known_id
from domain.text.messages import _

LONGEST_KEY = 255
ONCE = "Sent again with the same body, it stores nothing more."
BROKEN_OFF_SECONDS = 10
"""After which another process's attempt, if it has stored nothing, gives way."""
WHOLE_SECONDS = 600
"""An answer may hold names or a secret, so it stays only this long, and only in memory. After that, its ids do."""

_WITH_OWN_KEYS = r"games|games/[^/]+/moves"
_MAKING_NOTHING_TWICE = (
    r"session|links|password|first-run/.*|verifications|autobackup/proofs|uploads/[^/]+|.*/(edits|erasure|cut)"
)
_UNKEYED = re.compile(f"/api/v1/({_WITH_OWN_KEYS}|{_MAKING_NOTHING_TWICE})|(?!/api/v1/|/my-stories/|/people/).*")
_WITH_A_PASSWORD = ("/api/v1/backups", "/api/v1/autobackup/keys")
"""It is all that their bodies hold, and must get no quick hash."""


def is_keyed(method: str, path: str) -> bool:
    """Any new route of the API is, unless it is listed above."""
    return method in ("POST", "PUT", "PATCH") and not _UNKEYED.fullmatch(path)


class _Digest:
    """Of a request, taken as it passes: a recording can be too long to hold."""

    def __init__(self, scope: Scope, receive: Receive, salt: bytes) -> None:
        self._receive, self._more = receive, True
        self._hash = sha256(salt + scope["query_string"] + b"\n")
        self._with_body = scope["path"] not in _WITH_A_PASSWORD

    async def receive(self) -> Message:
        message = await self._receive()
        if message["type"] == "http.request":
            self._hash.update(message.get("body", b"") if self._with_body else b"")
            self._more = message.get("more_body", False)
        return message

    async def whole(self) -> str:
        while self._more:
            if (await self.receive())["type"] == "http.disconnect":
                raise ClientDisconnect
        return self._hash.hexdigest()


class _Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    def ids(self) -> str | None:
        """What may be stored of it. None if that would be of no use, as without a link's secret."""
        headers = Headers(raw=self.headers)
        if self.body and "json" not in headers.get("content-type", ""):
            return None
        said: dict[str, Any] = json.loads(self.body or "{}")
        if "token" in said or "key" in said:
            return None
        kept = {name: each for name, each in said.items() if _is_wordless(each)}
        if "warnings" in said:
            kept["warnings"] = []
        return json.dumps([self.status, headers.get("location"), kept if self.body else None])

    @classmethod
    def of(cls, ids: str) -> "_Answer":
        status, location, kept = json.loads(ids)
        headers = [(b"location", location.encode())] if location else []
        if kept is None:
            return cls(status, headers, b"")
        return cls(status, [*headers, (b"content-type", b"application/json")], json.dumps(kept).encode())


def _is_wordless(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(_is_wordless, value))
    return known_id(value) == value if isinstance(value, str) else not isinstance(value, dict)


class Retries:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._running: set[str] = set()
        self._answers: dict[str, tuple[float, _Answer]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        while self._answers and (oldest := next(iter(self._answers.items())))[1][0] < time.monotonic():
            del self._answers[oldest[0]]
        if scope["type"] != "http" or not is_keyed(scope["method"], scope["path"]):
            return await self._app(scope, receive, send)
        request = Request(scope)
        # A plain form can send no header.
        given = request.headers.get("idempotency-key", request.query_params.get("once"))
        if given is None:
            return await self._app(scope, receive, send)
        archive: Archive = request.app.state.custode.archive
        try:
            if not 1 <= len(given) <= LONGEST_KEY:
                raise Malformed(_("`Idempotency-Key` must have from 1 to {most} characters.", most=LONGEST_KEY))
            if not (caller := await run_in_threadpool(_caller, request, archive)):
                return await self._app(scope, receive, send)
            key = sha256(json.dumps([caller, scope["method"], scope["path"], given]).encode()).hexdigest()
            answer = await self._once(archive, key, scope, receive)
        except Refusal as refusal:
            refused = await run_in_threadpool(request.app.exception_handlers[Refusal], request, refusal)
            answer = _Answer(refused.status_code, refused.raw_headers, refused.body)
        await send({"type": "http.response.start", "status": answer.status, "headers": list(answer.headers)})
        return await send({"type": "http.response.body", "body": answer.body})

    async def _once(self, archive: Archive, key: str, scope: Scope, receive: Receive) -> _Answer:
        patience = time.monotonic() + BROKEN_OFF_SECONDS
        while True:
            earlier = await run_in_threadpool(keyed_requests.find, archive.database, key)
            if earlier and earlier.attempt not in self._running:
                ended = earlier.stored and (earlier.digest or earlier.salt is None)
                if not ended and time.time() < earlier.began + BROKEN_OFF_SECONDS and time.monotonic() < patience:
                    await anyio.sleep(0.05)
                    continue
                if earlier.stored:
                    # It may have ended while its row was being read.
                    latest = await run_in_threadpool(keyed_requests.find, archive.database, key)
                    if latest == earlier:
                        return await self._again(earlier, scope, receive)
                    continue
            elif earlier:
                await anyio.sleep(0.05)
                continue
            if attempt := await run_in_threadpool(keyed_requests.begin, archive.database, key, earlier):
                self._running.add(attempt.attempt)
                try:
                    return await self._first(archive, attempt, scope, receive)
                finally:
                    self._running.discard(attempt.attempt)

    async def _first(self, archive: Archive, attempt: Attempt, scope: Scope, receive: Receive) -> _Answer:
        digest, sent = _Digest(scope, receive, attempt.salt or b""), list[Message]()

        async def hold(message: Message) -> None:
            sent.append(message)

        token, status = keyed_requests.under_way.set(attempt), 500
        try:
            await self._app(scope, digest.receive, hold)
            status = sent[0]["status"]
        finally:
            keyed_requests.under_way.reset(token)
            if status >= 400:
                with suppress(Refusal):
                    await run_in_threadpool(keyed_requests.release, archive.database, attempt, refused=status < 500)
        answer = _Answer(status, sent[0]["headers"], b"".join(each.get("body", b"") for each in sent))
        if status < 400:
            self._answers[attempt.attempt] = time.monotonic() + WHOLE_SECONDS, answer
            with suppress(Refusal):
                await run_in_threadpool(
                    keyed_requests.finish, archive.database, attempt, await digest.whole(), answer.ids()
                )
        return answer

    async def _again(self, earlier: Attempt, scope: Scope, receive: Receive) -> _Answer:
        if earlier.salt and earlier.digest:
            if earlier.digest != await _Digest(scope, receive, earlier.salt).whole():
                said = json.loads(_Answer.of(earlier.answer).body or "{}") if earlier.answer else {}
                why = _("This Idempotency-Key was already used for a different request. Send a new key.")
                raise KeyUsed(why, {name: each for name, each in said.items() if isinstance(each, str)})
            if (whole := self._answers.get(earlier.attempt)) and time.monotonic() < whole[0]:
                return whole[1]
            if earlier.answer:
                return _Answer.of(earlier.answer)
        raise Conflict(
            _("This reached the archive before, and its answer is no longer kept. Look for it before you send it anew.")
        )


def _caller(request: Request, archive: Archive) -> list[str]:
    """Whose key it is. What they may do is for the route to say; one whose role has changed gets no earlier answer."""
    credentials, token, found = Credentials(archive), bearer_token(request), []
    for secret in [token] if token is not None else list(request.cookies.values())[:20]:
        if viewer := credentials.viewer(secret, "token", "seat", "session"):
            found.append(f"{viewer.account} {viewer.seat} {viewer.level} {viewer.admin}")
        elif link := credentials.find(secret, "narrator"):
            found.append(link.id)
    return sorted(found)
