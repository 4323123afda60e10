"""Routes for part of a recording: closing it, erasing it, and hearing a telling by itself."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse
from pydantic import Field

from api.http.authentication import Archivist, Caller, Member
from api.http.parameters import Body, Open, Paged, answer, parsed, takes
from api.http.problems import may_answer
from api.http.routes.curation import Previewed
from api.http.routes.media import BYTES, serve_file
from archive.recordings.commands import Recordings
from archive.recordings.stretches import close_stretch, confirm_clip, withdraw_clip
from domain.errors import Malformed
from domain.input_types import Count, GivenId, Keyword, Name, Notation, Several
from domain.media.stretches import CutConfirmed
from domain.play.views import View
from domain.privacy.levels import Level
from domain.text.messages import _
from domain.values import Id
from projections.erasure import Erasure, Outcome, Preview
from projections.views.clip_files import clip_file
from projections.views.stretches import (
    Need,
    RecordingStretches,
    WaitingStretches,
    recording_stretches,
    waiting_stretches,
)

router = APIRouter(prefix="/api/v1", tags=["recordings"], responses=may_answer(403, 404, 409))

Seconds = Annotated[float, Field(ge=0, le=1e7, strict=True)]
Second = Annotated[float, Query(ge=0, le=1e7)]
Settled = Annotated[float | None, Query(ge=0, le=1e7, description="Of the waiting stretch whose true times these are.")]


class Stretch(Notation):
    recording: GivenId
    start: Seconds
    end: Seconds


class Closing(Notation):
    start: Seconds
    end: Seconds
    level: Keyword[Level]
    """`public` opens the stretch with just these times again."""


class ClipForm(Notation):
    game: GivenId
    move: Count
    start: Seconds
    end: Seconds
    """What the archivist listened to. It must be the telling's stretch."""
    speakers: Several[Name] = []  # noqa: RUF012
    """Everybody who is heard in it: each the id of a known person, or the name of a new one."""


class ClipStored(View):
    id: Id
    warnings: list[str]


def _stretch(start: float, end: float) -> tuple[int, int]:
    return round(start * 1000), round(end * 1000)


def cut_of(start: float, end: float, erased_start: float | None, erased_end: float | None) -> CutConfirmed:
    if erased_start is not None and erased_end is not None:
        return CutConfirmed(stretch_ms=_stretch(start, end), settles=_stretch(erased_start, erased_end))
    if erased_start != erased_end:
        raise Malformed(_("Give both `erased_start` and `erased_end`, or neither."))
    return CutConfirmed(stretch_ms=_stretch(start, end), settles=None)


@router.put("/games/{id}/moves/{move}/stretch", status_code=204, openapi_extra=takes(Stretch))
def point_to_stretch(custode: Open, caller: Member, id: str, move: int, body: Body) -> None:
    """Say between which seconds of a longer recording this move's telling is heard."""
    given = parsed(Stretch, body)
    Recordings(custode.archive, caller).point(id, move, given.recording, *_stretch(given.start, given.end))


@router.get("/stretches", response_model=WaitingStretches)
def list_waiting_stretches(custode: Open, caller: Archivist, page: Paged, need: Need = "erasure") -> Response:
    """What waits for an archivist to listen: erased stretches, or tellings that could be heard as clips."""
    return answer(waiting_stretches(custode.projector, caller, need, page))


@router.get("/recordings/{id}/stretches", response_model=RecordingStretches)
def stretches(custode: Open, caller: Archivist, id: str) -> Response:
    """What is closed and erased in a recording, and the tellings that are heard in it."""
    return answer(recording_stretches(custode.projector, caller, id))


@router.put("/recordings/{id}/stretches", status_code=204, openapi_extra=takes(Closing))
def close(custode: Open, caller: Archivist, id: str, body: Body) -> None:
    """Close a stretch to a level. Whoever is below it gets silence there, and none of its passages.

    The level `public` opens the stretch with just these times.
    """
    form = parsed(Closing, body)
    close_stretch(custode.archive, caller, id, _stretch(form.start, form.end), form.level)


@router.get("/recordings/{id}/cut", response_model=Preview, responses=may_answer(412))
def preview_cut(
    custode: Open,
    caller: Archivist,
    id: str,
    start: Second,
    end: Second,
    erased_start: Settled = None,
    erased_end: Settled = None,
) -> Response:
    """What erasing this stretch would take beside its sound, and where the sound would remain.

    `erased_start` and `erased_end` name the waiting stretch of which these are the true times.
    """
    return answer(Erasure(custode.projector, caller, id, cut=cut_of(start, end, erased_start, erased_end)).preview())


@router.post("/recordings/{id}/cut", response_model=Outcome, responses=may_answer(412))
def confirm_cut(
    custode: Open,
    caller: Archivist,
    id: str,
    start: Second,
    end: Second,
    erased_start: Settled = None,
    erased_end: Settled = None,
    shown: Previewed = None,
) -> Response:
    """Erase a stretch, having listened to it. Nobody hears it from now on, and a job replaces the original."""
    cut = cut_of(start, end, erased_start, erased_end)
    return answer(Erasure(custode.projector, caller, id, cut=cut).carry_out(shown))


@router.post(
    "/recordings/{id}/clips",
    status_code=201,
    response_model=ClipStored,
    responses=may_answer(412),
    openapi_extra=takes(ClipForm),
)
def add_clip(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Say who is in a telling's stretch, having listened to it. It can then be heard under their consent alone.

    412 if the telling's times are others.
    """
    form = parsed(ClipForm, body)
    heard = _stretch(form.start, form.end)
    clip = confirm_clip(custode.archive, caller, id, form.game, form.move, heard, form.speakers)
    return answer(ClipStored(id=clip.id, warnings=list(map(caller.hears, clip.warnings))), 201)


@router.get("/recordings/{id}/clips/{clip}", response_class=FileResponse, responses=BYTES)
async def hear_clip(request: Request, custode: Open, caller: Caller, id: str, clip: str) -> Response:
    """A telling's stretch by itself, whole or by `Range`."""
    return await serve_file(request, custode.archive, lambda: clip_file(custode.archive, caller, id, clip))


@router.delete("/recordings/{id}/clips/{clip}", status_code=204)
def remove_clip(custode: Open, caller: Archivist, id: str, clip: str) -> None:
    """Withdraw a clip."""
    withdraw_clip(custode.archive, caller, id, clip)
