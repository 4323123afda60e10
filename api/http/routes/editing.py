"""Routes for the transcript editor, and for who may use it."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.http.authentication import Archivist, Member
from api.http.parameters import Body, Open, Paged, answer, parsed, takes
from api.http.problems import may_answer
from archive.recordings.editing.saving import save_edits
from archive.recordings.transcribers import assign, dismiss
from domain.input_types import Name, Notation
from domain.media.saves import Save
from domain.play.views import View
from projections.views.assignments import Assignments, list_assignments
from projections.views.editing import Editing, SavedEdits, editing_view, saved_view

router = APIRouter(prefix="/api/v1", tags=["recordings"], responses=may_answer(403, 404, 409))


class Transcriber(Notation):
    account: Name
    """Its id or its username."""


class Assigned(View):
    warnings: list[str]
    """What they will not hear or read."""


@router.get("/recordings/{id}/editing", response_model=Editing)
def read_for_editing(
    custode: Open,
    caller: Member,
    id: str,
    since: Annotated[str | None, Query(description="A `version`: give only what has changed since.")] = None,
) -> Response:
    """For an archivist, a member to whom it is given, or any member while no person has worked on it."""
    return answer(editing_view(custode.archive, caller, id, since))


@router.post("/recordings/{id}/edits", response_model=SavedEdits, openapi_extra=takes(Save), responses=may_answer(412))
def save_transcript_edits(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Store changed, new and removed cues, all or none. A refusal with the code `clash` lists those in the way."""
    save = parsed(Save, body)
    saved = save_edits(custode.archive, caller, id, save)
    return answer(saved_view(custode.archive, caller, id, save.version, saved))


@router.get("/assignments", response_model=Assignments)
def assignments(custode: Open, caller: Member, page: Paged) -> Response:
    """The recordings that the caller was given to transcribe. An archivist gets everybody's."""
    return answer(list_assignments(custode.projector, caller, page))


@router.post("/recordings/{id}/transcribers", response_model=Assigned, openapi_extra=takes(Transcriber))
def assign_transcriber(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Let a member edit this recording's transcript. It opens nothing to them."""
    warnings = assign(custode.archive, caller, id, parsed(Transcriber, body).account)
    return answer(Assigned(warnings=[caller.hears(each) for each in warnings]))


@router.delete("/recordings/{id}/transcribers/{account}", status_code=204)
def dismiss_transcriber(custode: Open, caller: Archivist, id: str, account: str) -> None:
    dismiss(custode.archive, caller, id, account)
