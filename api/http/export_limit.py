"""How many exports a server process makes at once. More would starve the tables that are playing."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from threading import BoundedSemaphore

import anyio
from fastapi.responses import StreamingResponse
from starlette.types import Message, Receive, Scope, Send

from domain.errors import TooOften
from domain.privacy.levels import Viewer
from domain.text.messages import _

AT_ONCE = 2
RETRY_SECONDS = 30
STALLED_SECONDS = 120.0
_BUSY = _("The archive is already making other exports. Try again in half a minute.")


class Places:
    """Visitors have places of their own, so that they cannot keep out those who are signed in."""

    def __init__(self) -> None:
        self._free = {signed_in: BoundedSemaphore(AT_ONCE) for signed_in in (False, True)}

    @contextmanager
    def taken_by(self, caller: Viewer) -> Iterator[None]:
        free = self._free[bool(caller.account)]
        if not free.acquire(blocking=False):
            raise TooOften(_BUSY, RETRY_SECONDS)
        try:
            yield
        finally:
            free.release()


class Download(StreamingResponse):
    """It lets go of what it `held` however it ends, and breaks off if nobody reads it."""

    def __init__(self, chunks: Iterator[bytes], headers: Mapping[str, str], media_type: str, held: ExitStack) -> None:
        super().__init__(chunks, headers=headers, media_type=media_type)
        self._held = held

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._held, anyio.CancelScope() as sending:

            async def send_in_time(message: Message) -> None:
                with anyio.move_on_after(STALLED_SECONDS) as waiting:
                    await send(message)
                if waiting.cancelled_caught:
                    sending.cancel()

            await super().__call__(scope, receive, send_in_time)
