"""Restoring a backup into a new archive, for the holder of its set-up link."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, Header, Request
from fastapi.concurrency import run_in_threadpool

from api.http.backup_places import allowed_places
from api.http.language import language_of
from api.http.parameters import FILE, Body, Open, parsed, takes
from api.http.problems import OUTAGES, may_answer
from api.http.shutdown import GRACE_SECONDS
from api.wiring import Custode
from archive.accounts.first_run import first_link
from archive.storage.first_run_folder import FirstRunFolder, Uploaded
from domain.errors import Conflict, Malformed, TooLarge
from domain.input_types import Notation
from domain.play.views import View
from domain.text.messages import _
from domain.text.wording import Wording
from exchange.backups.automatic.keys import read_key
from exchange.backups.automatic.reading import Held, Unrestorable
from exchange.backups.first_restore import FirstRestore, Trouble, state_of
from exchange.backups.sources import FromFile, FromFolder, Holdings

PIECE_BYTES = 8_000_000


@asynccontextmanager
async def _stopping_with_the_server(app: FastAPI) -> AsyncIterator[None]:
    try:
        yield
    finally:
        if restore := getattr(app.state, "first_restore", None):
            await run_in_threadpool(restore.stop, GRACE_SECONDS)


router = APIRouter(
    prefix="/api/v1/first-run/{token}",
    tags=["service"],
    responses=may_answer(403, 404, 409),
    lifespan=_stopping_with_the_server,
)


class RestoreOrder(Notation):
    """With neither a `folder` nor a `file`, it is the backup that was uploaded."""

    folder: str | None = None
    file: str | None = None
    key: str = ""
    snapshot: str | None = None
    without_lost_media: bool = False
    with_uploaded_list: bool = False
    trial: bool = False
    """The real archive is still in use, so this copy writes to none of its backup folders."""


class RestoreTrouble(View):
    message: str
    snapshot: str | None
    older: str | None
    """An older snapshot that has all its files."""
    only_media: bool
    """Whether the rest can be had with `without_lost_media`."""


class RestorePreview(View):
    holds: Holdings | None
    trouble: RestoreTrouble | None = None
    snapshots: tuple[Held, ...] = ()
    snapshot: str | None = None
    longer: str | None = None
    """An older snapshot that has more events."""


class RestoreProgress(View):
    stage: Literal["none", "restoring", "indexing", "restored", "failed", "interrupted"]
    share: float = 0
    source: dict[str, str]
    trouble: RestoreTrouble | None = None


def _for_a_new_archive(custode: Open, token: str) -> Custode:
    if first_link(custode.archive, token).purpose != "setup":
        raise Conflict(_("This archive is in use by now, so nothing can be restored into it."))
    return custode


New = Annotated[Custode, Depends(_for_a_new_archive)]


def _source(custode: Custode, order: RestoreOrder) -> FromFolder | FromFile:
    uploads, places = FirstRunFolder(custode.archive.media), allowed_places(custode)
    given_list = uploads.upload("list") if order.with_uploaded_list else None
    if order.folder and order.file:
        raise Malformed(_("Choose a folder or a file, not both."))
    if order.folder:
        folder, key = places.path(order.folder), read_key(order.key)
        return FromFolder(folder, key, order.snapshot, given_list, lenient=order.without_lost_media)
    file = places.path(order.file) if order.file else uploads.upload("backup")
    return FromFile(file, given_list, uploaded=not order.file)


def _told(trouble: Trouble, request: Request) -> RestoreTrouble:
    said = OUTAGES.get(trouble.code) or Wording(trouble.it, trouble.en)
    message = said.spoken(language_of(request))
    return RestoreTrouble(
        message=message, snapshot=trouble.snapshot, older=trouble.older, only_media=trouble.only_media
    )


@router.patch("/upload", status_code=204, responses=may_answer(413), openapi_extra=FILE)
async def upload_backup(
    request: Request, custode: New, upload_offset: Annotated[int, Header(ge=0)], what: Uploaded = "backup"
) -> None:
    """A piece of a backup file or of its list of withdrawals, from `Upload-Offset` on."""
    piece = bytearray()
    async for chunk in request.stream():
        piece += chunk
        if len(piece) > PIECE_BYTES:
            raise TooLarge(_("A request has at most {most} MB.", most=PIECE_BYTES // 1_000_000))
    await run_in_threadpool(FirstRunFolder(custode.archive.media).receive, what, upload_offset, bytes(piece))


@router.post("/previews", openapi_extra=takes(RestoreOrder))
def preview_restore(request: Request, custode: New, body: Body) -> RestorePreview:
    """What the backup holds, or else the `trouble` with this snapshot. It stores nothing."""
    source = _source(custode, parsed(RestoreOrder, body))
    if isinstance(source, FromFile):
        return RestorePreview(holds=source.holdings())
    try:
        holds, trouble = source.holdings(), None
    except Unrestorable as refusal:
        holds, trouble = None, _told(Trouble.of(refusal, source), request)
    shelf, longer = source.shelf, source.shelf.longer_than(source.snapshot)
    return RestorePreview(
        holds=holds,
        trouble=trouble,
        snapshots=tuple(map(shelf.held, shelf.snapshots)),
        snapshot=source.snapshot.name,
        longer=longer.name if longer and longer.made_at <= source.snapshot.made_at else None,
    )


@router.post("/restore", status_code=202, openapi_extra=takes(RestoreOrder))
def start_restore(request: Request, custode: New, token: str, body: Body) -> RestoreProgress:
    """It goes on after the answer. 409 if another is under way."""
    order = parsed(RestoreOrder, body)
    page = {"folder": order.folder} if order.folder else {"file": order.file} if order.file else {"upload": "true"}
    restore = FirstRestore(custode.projector, token, _source(custode, order), page, trial=order.trial)
    restore.start()
    request.app.state.first_restore = restore
    return RestoreProgress(stage="restoring", source=page)


@router.get("/restore")
def restore_progress(request: Request, custode: Open, token: str) -> RestoreProgress:
    """How the last restore stands. Once it is `restored`, the link's own page lets its holder in."""
    first_link(custode.archive, token)
    if (state := state_of(custode.archive)) is None:
        return RestoreProgress(stage="none", source={})
    trouble = _told(state.trouble, request) if state.trouble else None
    return RestoreProgress(stage=state.stage, share=state.share, source=state.source, trouble=trouble)
