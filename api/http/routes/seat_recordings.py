"""The route by which a player's own phone sends what it has recorded."""

from contextlib import ExitStack

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from api.http.authentication import Caller
from api.http.parameters import FILE, Open, answer
from api.http.problems import may_answer
from archive.recordings.seat_recordings import SeatRecording, check_size
from domain.play.views import View
from domain.values import Id

router = APIRouter(prefix="/api/v1", tags=["recordings"], responses=may_answer(403, 404, 409, 413))


class SeatRecordingStored(View):
    id: Id


@router.post(
    "/games/{id}/moves/{move}/recording", status_code=201, response_model=SeatRecordingStored, openapi_extra=FILE
)
async def record_from_a_seat(request: Request, custode: Open, caller: Caller, id: str, move: int) -> Response:
    """For a seat's link: the body is the sound of what its player told in that move. A repeat adds nothing.

    Seats may record up to 100 in a game, of 50 MB each. They are for the members until an archivist opens them.
    """
    media = custode.archive.media
    recording = await run_in_threadpool(SeatRecording, custode.archive, caller, id, move)
    if (declared := request.headers.get("content-length", "")).isdecimal():
        check_size(int(declared[:20]))
    with ExitStack() as held:
        path = await run_in_threadpool(held.enter_context, media.work_folder()) / "sound"
        with media.writing(), path.open("wb") as file:
            async for chunk in request.stream():
                check_size(file.tell() + len(chunk))
                await run_in_threadpool(file.write, chunk)
        return answer(SeatRecordingStored(id=await run_in_threadpool(recording.keep, path)), 201)
