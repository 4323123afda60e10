"""Routes that add, list and describe recordings, photographs and documents."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from api.http.authentication import Archivist, Caller, Member
from api.http.parameters import Body, Open, Paged, answer, parsed, takes
from api.http.problems import may_answer
from api.wiring import Custode
from archive.recordings.commands import Added, Recordings, Target
from archive.recordings.uploads import keep_upload
from domain import limits
from domain.input_types import Count, Flag, GivenId, Keyword, Name, Notation, Several
from domain.media.description_fields import RecordingChanges, RecordingFields
from domain.play.views import View
from domain.privacy.levels import Level, Viewer
from domain.values import Id
from exchange.import_reports import namesakes
from projections.indexes.register_files import FileKind
from projections.views.recording_history import History, recording_history
from projections.views.recording_list import RecordingList, list_recordings
from projections.views.recordings import RecordingView, recording_view

router = APIRouter(prefix="/api/v1", tags=["recordings"], responses=may_answer(403, 404, 409))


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


def stored_answer(added: Added, custode: Custode, caller: Viewer, status: int) -> Response:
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


@router.post("/recordings", status_code=201, response_model=RecordingStored, openapi_extra=takes(RecordingForm))
def add_recording(custode: Open, caller: Member, body: Body) -> Response:
    """Make a recording, a photograph or a document of a finished upload. Sent again, it adds nothing more.

    It belongs to an `entry`, or to a `game` and perhaps a `move`, or stands alone. It takes the upload's id.

    A file that the archive already has is added again, and `twins` lists those others that the caller may have. Each
    is closed and erased by itself, and an archivist who does either is told of the other.
    """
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
    return stored_answer(added, custode, caller, 201)


@router.get("/recordings", response_model=RecordingList)
def recordings(
    custode: Open, caller: Caller, page: Paged, kind: FileKind | None = None, alone: bool = False
) -> Response:
    """With `alone`, only those that belong to no entry and no evening."""
    return answer(list_recordings(custode.projector, caller, page, kind, alone=alone))


@router.get("/recordings/{id}/history", response_model=History)
def history(custode: Open, caller: Caller, id: str, page: Paged) -> Response:
    """Its changes, the oldest first.

    Only archivists are told who made each, and of earlier speakers, makers and entries.
    """
    found = recording_history(custode.archive, caller, id)
    return answer(History(total=len(found), items=page.cut(found)))


@router.patch(
    "/recordings/{id}",
    response_model=RecordingStored,
    responses=may_answer(412),
    openapi_extra=takes(RecordingChanges),
)
def change_recording(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Describe it, move it, or change its speakers or level. A member may describe what they added themselves.

    That includes adding speakers, and giving it an entry if it has none, for as long as its level is `members`.
    `null` empties a field, and as `entry` makes it stand alone. With `seen`, its `version` as it was read, the
    answer is 412 if one of the named fields has changed since.
    """
    return stored_answer(
        Recordings(custode.archive, caller).change(id, parsed(RecordingChanges, body)), custode, caller, 200
    )


@router.get("/recordings/{id}", response_model=RecordingView)
def recording(custode: Open, caller: Caller, id: str) -> Response:
    """A recording, with as much of its transcript as the caller may read.

    `name` is its title or, for members, its file's name.
    """
    return answer(recording_view(custode.archive, caller, id))


@router.put("/recordings/{id}/speakers", response_model=RecordingStored, openapi_extra=takes(SpeakersForm))
def set_speakers(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Say who is heard or seen in it, and so whose consent it follows."""
    form = parsed(SpeakersForm, body or b"{}")
    added = Recordings(custode.archive, caller).set_speakers(id, None if form.keepers else form.speakers)
    return stored_answer(added, custode, caller, 200)
