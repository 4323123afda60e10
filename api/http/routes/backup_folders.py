"""The folders that the archive was backed up to, and keeping their lists up to date while it serves."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.authentication import Admin, Archivist
from api.http.parameters import Open
from api.http.periodic import every
from api.http.problems import may_answer
from api.wiring import Custode
from archive.closings import folders
from domain.play.views import View

router = APIRouter(prefix="/api/v1/backup-folders", tags=["service"], responses=may_answer(403, 404))

LOOK_SECONDS = 2
PATIENCE_SECONDS = 2


class Folders(View):
    items: list[folders.Folder]
    total: int


@router.get("")
def backup_folders(custode: Open, caller: Archivist) -> Folders:
    """Where backups were written, and whether the list of withdrawals in each is `behind`."""
    found = folders.list_folders(custode.archive, caller)
    return Folders(items=found, total=len(found))


@router.delete("/{id}", status_code=204)
def forget_backup_folder(custode: Open, caller: Admin, id: str) -> None:
    """Stop keeping its list up to date. Its files stay."""
    folders.forget(custode.archive, caller, id)


class ListsFirst:
    """An act that closes something is in the lists before it is answered, unless a folder is slow. A move never waits:
    a retraction is listed at the next look."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD") or scope["path"].endswith("/moves"):
            return await self._app(scope, receive, send)

        async def after_the_lists(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] < 400:
                await run_in_threadpool(scope["app"].state.custode.lists.after_act, PATIENCE_SECONDS)
            await send(message)

        return await self._app(scope, receive, after_the_lists)


def watching_the_folders(custode: Callable[[], Custode]) -> AbstractAsyncContextManager[None]:
    """For one that comes back. This is no job, since it must not wait for a worker."""
    return every(LOOK_SECONDS, lambda: custode().lists.look_round())
