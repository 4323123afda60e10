"""Routes for uploads, which can go on after a broken connection."""

from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from api.http.authentication import Member
from api.http.parameters import FILE, Body, Open, answer, parsed, takes
from api.http.problems import may_answer
from archive.recordings.uploads import Upload, UploadView
from archive.storage.media_files import CHUNK
from domain.input_types import Notation, Whole

router = APIRouter(prefix="/api/v1", tags=["recordings"], responses=may_answer(403, 404, 409))


class UploadForm(Notation):
    size: Annotated[Whole, Field(ge=1)]


@router.post(
    "/uploads", status_code=201, response_model=UploadView, responses=may_answer(413), openapi_extra=takes(UploadForm)
)
def begin_upload(custode: Open, caller: Member, body: Body) -> Response:
    """Begin an upload of `size` bytes.

    Storing it needs room for a second copy. One that has lain untouched for a week is cleared.
    """
    upload = Upload.begin(custode.archive, caller, parsed(UploadForm, body).size)
    return answer(upload.view(), 201, {"Location": f"{router.prefix}/uploads/{upload.id}"})


@router.get("/uploads/{id}", response_model=UploadView)
def upload_progress(custode: Open, caller: Member, id: str) -> Response:
    """After a broken connection, this says from where to go on."""
    return answer(Upload(custode.archive, caller, id).view())


@router.patch("/uploads/{id}", response_model=UploadView, responses=may_answer(413), openapi_extra=FILE)
async def continue_upload(
    request: Request, custode: Open, caller: Member, id: str, upload_offset: Annotated[int, Header(ge=0)]
) -> Response:
    """The body is any number of the file's bytes, from `Upload-Offset` on."""
    upload = await run_in_threadpool(Upload, custode.archive, caller, id)
    await run_in_threadpool(upload.check_offset, upload_offset)
    waiting = bytearray()
    try:
        async for chunk in request.stream():
            waiting += chunk
            if len(waiting) >= CHUNK:
                full, waiting = bytes(waiting), bytearray()
                await run_in_threadpool(upload.write, upload_offset, full)
                upload_offset += len(full)
    finally:
        await run_in_threadpool(upload.write, upload_offset, bytes(waiting))
    return answer(await run_in_threadpool(upload.confirm))


@router.delete("/uploads/{id}", status_code=204)
def abandon_upload(custode: Open, caller: Member, id: str) -> None:
    """Abandon an upload."""
    Upload(custode.archive, caller, id).delete()
