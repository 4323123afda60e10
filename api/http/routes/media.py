"""Routes for the files of recordings, photographs and documents."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

import anyio
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from starlette.types import Message, Receive, Scope, Send

from api.http.authentication import Caller
from api.http.browser_security import HEADERS
from api.http.parameters import Open, answer
from api.http.problems import RETRY_SECONDS, may_answer, plain_problem, problem
from api.http.visitors.queues import pause
from archive.archive import Archive
from archive.jobs.ledger import Ledger
from archive.state.items import no_recording
from domain.errors import Conflict
from domain.media.copies import Part
from domain.text.messages import _
from projections.views.media_files import CopyView, MediaFile, ask_for, copy_view, file_for

router = APIRouter(prefix="/api/v1", tags=["recordings"], responses=may_answer(403, 404, 409))

BYTES: dict[int | str, dict[str, Any]] = {206: {"description": "The range that was asked for"}}
WAIT_SECONDS = 20
LOOK_SECONDS = 0.25
FAILED_SECONDS = 600


@router.get("/recordings/{id}/media", response_class=FileResponse, responses=BYTES)
async def media(request: Request, custode: Open, caller: Caller, id: str) -> Response:
    """The original to whoever may have all of it, and otherwise the copy. Whole or by `Range`.

    That is, if nothing in it is silenced for the caller, and they are a member or it holds no location. The header
    `Custode-File` says `original` or `copy`, and a copy is named `ID.copy.EXT`.

    Each file has its own `ETag`, and only that is accepted in `If-Range`, so a resumed download never joins two
    files. A PDF comes as a download, under a sandbox policy, so that nothing in it runs as one of Custode's pages.
    """
    return await serve_file(request, custode.archive, lambda: file_for(custode.archive, caller, id))


@router.get("/recordings/{id}/copy", response_class=FileResponse, responses=BYTES)
async def copy(request: Request, custode: Open, caller: Caller, id: str, part: Part = "copy") -> Response:
    """The copy for browsers, as the caller may have it, whole or by `Range`. 503 while it is not ready.

    The request puts its job first, and waits up to 20 seconds if a worker runs. The `code` is then `not-ready`, or
    `copy-failed` if the job has failed. The original never stands in for it.

    As `part`, `medium` is a JPEG of up to 1,280 pixels a side, and `small` of up to 400. `waveform` is
    wavesurfer.js's `duration` and `peaks`: the loudest sample of each equal slice, from 0 to 1, after silencing. A
    slice is 10 ms, doubled until there are at most 65,536 of them.
    """
    return await serve_file(request, custode.archive, lambda: file_for(custode.archive, caller, id, part))


@router.get("/recordings/{id}/copy/state", response_model=CopyView)
def copy_state(custode: Open, caller: Caller, id: str) -> Response:
    """How far the caller's copy has got. One that is not ready is put before those for which nobody waits."""
    archive = custode.archive
    if not (file := file_for(archive, caller, id, "copy")).is_ready:
        ask_for(archive, file)
    if (state := copy_view(archive, archive.gate(caller), file.recording)) is None:
        raise no_recording(id)
    return answer(state)


async def serve_file(request: Request, archive: Archive, find: Callable[[], MediaFile]) -> Response:
    """A copy that is not ready is asked for, and waited for a little. `find` judges afresh at each look."""

    def look(patient: bool) -> Response | None:
        if (file := find()).is_ready:
            return media_response(file)
        if ask_for(archive, file).failure:
            said = _("The copy of this file could not be made. An archivist can see why, and try again.")
            return plain_problem(request.scope, 503, said, {"Retry-After": str(FAILED_SECONDS)}, code="copy-failed")
        if patient and Ledger(archive.database).workers():
            return None
        said = _("The copy of this file is not ready yet. Try again in a moment.")
        return plain_problem(request.scope, 503, said, {"Retry-After": str(RETRY_SECONDS)}, code="not-ready")

    deadline, patient = anyio.current_time() + WAIT_SECONDS, True
    while (response := await run_in_threadpool(look, patient)) is None:
        await pause(request, LOOK_SECONDS)
        patient = anyio.current_time() < deadline and not await request.is_disconnected()
    return response


def media_response(file: MediaFile) -> Response:
    try:
        found = file.path.stat()
    except FileNotFoundError:
        raise Conflict(_("This file has just been replaced or erased. Ask for it again.")) from None
    # A copy that is made again need not have the same bytes.
    identity = f"{file.recording.file} {file.path} {found.st_mtime_ns} {found.st_size}"
    headers = {
        "ETag": f'"{sha256(os.fsencode(identity)).hexdigest()[:32]}"',
        "Custode-File": "copy" if file.is_copy else "original",
    }
    return file_response(file.path, file.media_type, file.file_name, found, headers)


def file_response(path: Path, media_type: str, name: str, found: os.stat_result, headers: dict[str, str]) -> Response:
    # A PDF may hold scripts, so it is saved, and has no origin if a browser opens it all the same.
    if is_pdf := media_type == "application/pdf":
        headers["Content-Security-Policy"] = f"{HEADERS['Content-Security-Policy']}; sandbox"
    return _MediaResponse(
        path,
        headers=headers,
        media_type=media_type,
        filename=name,
        stat_result=found,
        content_disposition_type="attachment" if is_pdf else "inline",
    )


class _MediaResponse(FileResponse):
    """Answers a bad `Range` with a problem document, like any other error."""

    def _should_use_range(self, http_if_range: str) -> bool:
        """Two files of one second would share their date, so only the `ETag` can resume a download."""
        return http_if_range == self.headers["ETag"]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None

        async def unless_refused(message: Message) -> None:
            nonlocal refusal
            if message.get("status", 200) >= 400:
                kept = {name.decode(): value.decode() for name, value in message["headers"] if name == b"content-range"}
                refusal = problem(message["status"], "The Range header names no bytes of this file.", kept)
            if refusal is None:
                await send(message)

        await super().__call__(scope, receive, unless_refused)
        if refusal is not None:
            await refusal(scope, receive, send)
