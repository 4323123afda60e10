"""Routes for a recording's transcript."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.http.authentication import Archivist, Member
from api.http.parameters import FILE, Body, Open, Pairs, parsed, takes
from api.http.problems import may_answer
from api.http.routes.imports import Encoding
from api.http.routes.recordings import RecordingStored, stored_answer
from archive.recordings.commands import Recordings
from archive.recordings.uploads import Upload
from domain import limits
from domain.input_types import FAIL_FAST, Flag, GivenId, Name, Notation, OptionalText, WrittenText
from exchange.import_reports import pairs
from exchange.transcripts import read_transcript

router = APIRouter(prefix="/api/v1", tags=["recordings"], responses=may_answer(403, 404, 409))


class CueText(Notation):
    text: WrittenText
    hide_earlier: Flag = False
    """Keep its earlier wordings, and their translation, for the archivists."""
    was: OptionalText = None
    """The text that you saw. If the cue with that number now has another, the answer is 412."""


class TranscriptChoices(Notation):
    recording: GivenId
    people: Annotated[dict[Name, GivenId], FAIL_FAST] = {}  # noqa: RUF012
    """The speakers whom the archive already has, by their names in the file."""
    encoding: Name | None = None
    hide_earlier: Flag = False


class LabelChoices(Notation):
    labels: Annotated[dict[Name, Name | None], FAIL_FAST] = {}  # noqa: RUF012
    """For each label among the transcript's words: a known person's id, a new one's name, or `null` for nobody."""


@router.put("/recordings/{id}/transcript", response_model=RecordingStored, openapi_extra=FILE)
def set_transcript(
    custode: Open,
    caller: Member,
    id: str,
    body: Body,
    person: Annotated[Pairs, Query(description="NAME=ID: a speaker whom the archive already has.")] = None,
    encoding: Encoding = None,
    hide_earlier: Annotated[bool, Query(description="Keep the earlier transcripts for the archivists.")] = False,
) -> Response:
    """The body is a DOCX, ODT, RTF, text, CSV, WebVTT, SRT, ELAN or OHMS file. Only an archivist may replace one."""
    added = Recordings(custode.archive, caller).set_transcript(
        id, read_transcript(body, encoding), pairs(person or (), "NAME=ID"), hide_earlier=hide_earlier
    )
    return stored_answer(added, custode, caller, 200)


@router.post("/uploads/{id}/transcript", response_model=RecordingStored, openapi_extra=takes(TranscriptChoices))
def keep_as_transcript(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Make a finished upload the transcript of a recording. That uses the upload up."""
    upload, chosen = Upload(custode.archive, caller, id), parsed(TranscriptChoices, body)
    transcript = read_transcript(upload.read(limits.RECORD_BYTES), chosen.encoding)
    added = Recordings(custode.archive, caller).set_transcript(
        chosen.recording, transcript, chosen.people, hide_earlier=chosen.hide_earlier
    )
    upload.delete()
    return stored_answer(added, custode, caller, 200)


@router.put("/recordings/{id}/labels", response_model=RecordingStored, openapi_extra=takes(LabelChoices))
def settle_doubt(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Settle a doubt about who speaks. The recording then follows its speakers' consent alone.

    `labels` maps each label among the words to a person's id, a new name, or `null` for nobody. The stored
    transcript is read again, so the original file is not needed, and corrections, ids and machine marks are kept.
    """
    added = Recordings(custode.archive, caller).settle_doubt(id, parsed(LabelChoices, body or b"{}").labels)
    return stored_answer(added, custode, caller, 200)


@router.put("/recordings/{id}/cues/{number}", status_code=204, responses=may_answer(412), openapi_extra=takes(CueText))
def correct_cue(custode: Open, caller: Archivist, id: str, number: int, body: Body) -> None:
    """Correct one cue's words. If it no longer reads as it `was`, 412.

    A correction that hides, or that opens a cue again, drops its translation, which may still say what was taken
    out.
    """
    asked = parsed(CueText, body)
    Recordings(custode.archive, caller).correct_cue(
        id, number, asked.text, hide_earlier=asked.hide_earlier, was=asked.was
    )
