"""Routes for uploads, recordings, photographs and transcripts."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from api.http.authentication import Archivist, Caller, Member
from api.http.parameters import FILE, Body, Open, Paged, Pairs, answer, parsed, takes
from api.http.problems import may_answer
from api.http.routes.imports import Encoding
from api.wiring import Custode
from archive.recordings.commands import Added, Recordings, Target
from archive.recordings.uploads import Upload, UploadView, keep_upload
from archive.state.items import no_recording
from archive.storage.media_files import CHUNK
from domain import limits
from domain.input_types import Count, Flag, GivenId, Keyword, Name, Notation, Several, Whole, WrittenText
from domain.media.description_fields import RecordingChanges, RecordingFields
from domain.play.views import View
from domain.privacy.levels import Level, Viewer
from domain.values import Id
from exchange.import_reports import namesakes, pairs
from exchange.transcripts import read_transcript
from projections.indexes.register_files import FileKind
from projections.views.media_files import CopyView, ask_for, copy_view, file_for
from projections.views.recording_history import History, recording_history
from projections.views.recording_list import RecordingList, list_recordings
from projections.views.recordings import RecordingView, recording_view

router = APIRouter(prefix="/api/v1", tags=["recordings"], responses=may_answer(403, 404, 409))

Seconds = Annotated[float, Field(ge=0, le=1e7, strict=True)]


class UploadForm(Notation):
    size: Annotated[Whole, Field(ge=1)]


class RecordingForm(RecordingFields):
    """With neither a game nor an entry, it stands alone."""

    upload: GivenId
    file_name: Annotated[str, Field(strict=True, max_length=limits.TEXT_CHARACTERS)] | None = None
    """The name that the file came with. It is for members only."""
    game: GivenId | None = None
    move: Count | None = None
    entry: GivenId | None = None
    speakers: Several[Name] = []  # noqa: RUF012
    """Each the id of a known person, or the name of a new one."""
    level: Keyword[Level] | None = None


class SpeakersForm(Notation):
    speakers: Several[Name] = []  # noqa: RUF012
    """Each the id of a known person, or the name of a new one. With none, nobody is heard or seen in it."""
    keepers: Flag = False
    """In their place: let it follow its entry's keepers."""


class Stretch(Notation):
    recording: GivenId
    start: Seconds
    end: Seconds


class CueText(Notation):
    text: WrittenText


class TranscriptChoices(Notation):
    recording: GivenId
    people: dict[Name, GivenId] = {}  # noqa: RUF012
    """The speakers whom the archive already has, by their names in the file."""
    encoding: Name | None = None


class LabelChoices(Notation):
    labels: dict[Name, Name | None] = {}  # noqa: RUF012
    """For each label among the transcript's words: a known person's id, a new one's name, or `null` for nobody."""


class RecordingStored(View):
    id: Id
    cues: int
    speakers: list[Id]
    """The ids of the `speakers` that were given, to name them again with the next file."""
    maker: Id | None
    """Its interviewer or photographer, to name them again likewise."""
    twins: list[Id]
    """When it is added: the others with the very same file, of those that the caller may have."""
    warnings: list[str]


def _stored(added: Added, custode: Custode, caller: Viewer, status: int) -> Response:
    warnings = [
        *map(caller.hears, added.warnings),
        *namesakes(custode.projector, caller, added.newcomers.values(), added.newcomers),
    ]
    stored = RecordingStored(
        id=added.id,
        cues=added.cues,
        speakers=list(added.named),
        maker=added.maker,
        twins=list(added.twins),
        warnings=warnings,
    )
    return answer(stored, status, {"Location": f"{router.prefix}/recordings/{added.id}"})


@router.post(
    "/uploads", status_code=201, response_model=UploadView, responses=may_answer(413), openapi_extra=takes(UploadForm)
)
def begin_upload(custode: Open, caller: Member, body: Body) -> Response:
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
    Upload(custode.archive, caller, id).delete()


@router.post("/recordings", status_code=201, response_model=RecordingStored, openapi_extra=takes(RecordingForm))
def add_recording(custode: Open, caller: Member, body: Body) -> Response:
    """Make a recording, a photograph or a document of a finished upload. Sent again, it adds nothing more."""
    form = parsed(RecordingForm, body)
    target = Target(form.game, form.move, form.entry)
    added = keep_upload(
        custode.archive,
        caller,
        form.upload,
        target,
        form.speakers,
        form.level,
        description=form,
        file_name=form.file_name,
    )
    return _stored(added, custode, caller, 201)


@router.get("/recordings", response_model=RecordingList)
def recordings(
    custode: Open, caller: Caller, page: Paged, kind: FileKind | None = None, alone: bool = False
) -> Response:
    """With `alone`, only those that belong to no entry and no evening."""
    return answer(list_recordings(custode.projector, caller, page, kind, alone=alone))


@router.get("/recordings/{id}/history", response_model=History)
def history(custode: Open, caller: Caller, id: str, page: Paged) -> Response:
    found = recording_history(custode.archive, caller, id)
    return answer(History(total=len(found), items=page.cut(found)))


@router.get("/recordings/{id}/copy/state", response_model=CopyView)
def copy_state(custode: Open, caller: Caller, id: str) -> Response:
    """How far the caller's copy has got. One that is not ready is put before those for which nobody waits."""
    archive = custode.archive
    if not (file := file_for(archive, caller, id, "copy")).is_ready:
        ask_for(archive, file)
    if (state := copy_view(archive, archive.gate(caller), file.recording)) is None:
        raise no_recording(id)
    return answer(state)


@router.patch(
    "/recordings/{id}",
    response_model=RecordingStored,
    responses=may_answer(412),
    openapi_extra=takes(RecordingChanges),
)
def change_recording(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Describe it, move it, or change its speakers or level. A member may describe what they added themselves."""
    return _stored(Recordings(custode.archive, caller).change(id, parsed(RecordingChanges, body)), custode, caller, 200)


@router.get("/recordings/{id}", response_model=RecordingView)
def recording(custode: Open, caller: Caller, id: str) -> Response:
    """A recording, with as much of its transcript as the caller may read."""
    return answer(recording_view(custode.archive, caller, id))


@router.put("/recordings/{id}/transcript", response_model=RecordingStored, openapi_extra=FILE)
def set_transcript(
    custode: Open,
    caller: Member,
    id: str,
    body: Body,
    person: Annotated[Pairs, Query(description="NAME=ID: a speaker whom the archive already has.")] = None,
    encoding: Encoding = None,
) -> Response:
    """The body is a WebVTT, SRT or ELAN file. Only an archivist may replace a transcript."""
    added = Recordings(custode.archive, caller).set_transcript(
        id, read_transcript(body, encoding), pairs(person or (), "NAME=ID")
    )
    return _stored(added, custode, caller, 200)


@router.post("/uploads/{id}/transcript", response_model=RecordingStored, openapi_extra=takes(TranscriptChoices))
def keep_as_transcript(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Make a finished upload the transcript of a recording. That uses the upload up."""
    upload, chosen = Upload(custode.archive, caller, id), parsed(TranscriptChoices, body)
    transcript = read_transcript(upload.read(limits.RECORD_BYTES), chosen.encoding)
    added = Recordings(custode.archive, caller).set_transcript(chosen.recording, transcript, chosen.people)
    upload.delete()
    return _stored(added, custode, caller, 200)


@router.put("/recordings/{id}/speakers", response_model=RecordingStored, openapi_extra=takes(SpeakersForm))
def set_speakers(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Say who is heard or seen in it, and so whose consent it follows."""
    form = parsed(SpeakersForm, body or b"{}")
    added = Recordings(custode.archive, caller).set_speakers(id, None if form.keepers else form.speakers)
    return _stored(added, custode, caller, 200)


@router.put("/recordings/{id}/labels", response_model=RecordingStored, openapi_extra=takes(LabelChoices))
def settle_doubt(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Settle a doubt about who speaks. The recording then follows its speakers' consent alone."""
    added = Recordings(custode.archive, caller).settle_doubt(id, parsed(LabelChoices, body or b"{}").labels)
    return _stored(added, custode, caller, 200)


@router.put("/recordings/{id}/cues/{number}", status_code=204, openapi_extra=takes(CueText))
def correct_cue(custode: Open, caller: Archivist, id: str, number: int, body: Body) -> None:
    Recordings(custode.archive, caller).correct_cue(id, number, parsed(CueText, body).text)


@router.put("/games/{id}/moves/{move}/stretch", status_code=204, openapi_extra=takes(Stretch))
def point_to_stretch(custode: Open, caller: Member, id: str, move: int, body: Body) -> None:
    """Say between which seconds of a longer recording this move's telling is heard."""
    given = parsed(Stretch, body)
    Recordings(custode.archive, caller).point(
        id, move, given.recording, round(given.start * 1000), round(given.end * 1000)
    )
