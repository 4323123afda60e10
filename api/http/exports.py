"""The route that exports, at the caller's level."""

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from api.http.callers import Caller
from api.http.given import Open
from api.http.problems import may_answer
from domain.errors import NotFound
from domain.phrases import listed, quoted
from exchange.exports import EXPORTS

router = APIRouter(prefix="/api/v1/exports", tags=["exports"])


@router.get("/{format}", response_class=StreamingResponse, responses=may_answer(403, 404))
def export(custode: Open, caller: Caller, format: str, game: str = "") -> StreamingResponse:
    """`record` for one game; `events` for one game or the whole log."""
    if format not in EXPORTS:
        raise NotFound(f"There is no format {quoted(format)}. Custode exports {listed(list(EXPORTS))}.")
    made = EXPORTS[format](custode.archive, caller, game or None)
    headers = {"Content-Disposition": f'attachment; filename="{made.file_name}"'}
    return StreamingResponse(made.chunks, headers=headers, media_type=made.media_type)
