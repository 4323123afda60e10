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
    """For an archivist, a member to whom it is given, or any member while no person has worked on it.

    It gives a `version`, the speakers, and each cue with its `key`, its `rev` and its words' times and confidences.
    With `since=VERSION` it gives only what has changed, unless it says `whole`. If it says `forget`, something was
    erased: drop whatever could bring it back.
    """
    return answer(editing_view(custode.archive, caller, id, since))


@router.post("/recordings/{id}/edits", response_model=SavedEdits, openapi_extra=takes(Save), responses=may_answer(412))
def save_transcript_edits(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Store changed, new and removed cues, all or none. A refusal with the code `clash` lists those in the way.

    `id` is new for each save; sent again, the save is stored once and answered again. `cues` and `removed` have at
    most 5,000 each. A text has at most 100,000 characters, and a transcript 100,000 cues.

    A stored cue, even a removed one, is named by `key` and `rev`. A new one has a `ref`, and the answer gives its
    key in `keys`. `start_ms` and `end_ms` lie within the recording, and a cue with no times has neither. `from`
    names the cues whose words came into it: their words' times, their state and whatever closes them come along.
    `after` is the key or `ref` before it, or `null`; without it a cue stays where it is, and a new one goes by its
    time.

    Send `checked` only if a person marked the cue, and `speaker_chosen` only if they chose its speaker after a join.
    `speakers` are those who join with no cue yet, and `hide_earlier` hides these cues' earlier wordings.

    Changes to different cues all hold. Otherwise the answer is 409 with the code `clash`, and `clashes` gives each
    cue's `reason`: `changed` or `removed` by somebody else, `withheld`, or `closed`. To keep your own wording, send
    it with the new `rev`. After an erasure the answer is 412.
    """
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
    """Take the recording back from that member. What they have saved stays."""
    dismiss(custode.archive, caller, id, account)
