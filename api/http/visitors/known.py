"""Who is no visitor. This only decides who waits: what a caller may do is asked afresh by each route."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import NamedTuple

from fastapi import Request

from api.http.authentication import COOKIE, bearer_token
from api.http.table_work import TableWork
from archive.accounts.credentials import Credentials, digest
from archive.archive import Archive
from domain.errors import Unavailable

TRUSTED_SECONDS = 60
MOST_KNOWN = 10_000
_SEAT_LINK = re.compile(r"/seat/([^/]+)")


class _Holder(NamedTuple):
    game: str | None
    """A seat is known only at its own table."""
    checked_at: float


class Known:
    def __init__(self, archive: Archive, tables: TableWork) -> None:
        self._credentials, self._tables = Credentials(archive), tables
        self._holders: dict[str, _Holder] = {}
        self._for_strangers = ThreadPoolExecutor(1, "asking")

    async def sent(self, request: Request) -> bool:
        path: str = request.scope["path"]
        if link := _SEAT_LINK.match(path):
            return await self._holder(link[1]) is not None
        secret = bearer_token(request) or request.cookies.get(COOKIE)
        holder = await self._holder(secret) if secret else None
        return holder is not None and (holder.game is None or path.startswith(f"/api/v1/games/{holder.game}"))

    async def _holder(self, secret: str) -> _Holder | None:
        holder = self._holders.get(key := digest(secret))
        if holder and monotonic() < holder.checked_at + TRUSTED_SECONDS:
            return holder
        ask = partial(self._credentials.viewer, secret, "token", "session", "seat")
        # In an outage, whoever was known stays so.
        with suppress(Unavailable):
            # A crowd with false tokens must not stand before a table whose own are only checked again.
            viewer = await (self._tables.do(ask) if holder else asyncio.wrap_future(self._for_strangers.submit(ask)))
            self._holders.pop(key, None)
            if viewer is None:
                return None
            self._holders[key] = holder = _Holder(viewer.seat[0] if viewer.seat else None, monotonic())
            if len(self._holders) > MOST_KNOWN:
                del self._holders[next(iter(self._holders))]
        return holder
