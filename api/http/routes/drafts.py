"""Routes for a machine's drafts of transcripts."""

from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import Field

from api.http.authentication import Archivist, Caller, Member
from api.http.parameters import Body, Open, answer, parsed, takes
from api.http.problems import may_answer
from archive.recordings.drafts import commands
from archive.recordings.drafts.state import draft_settings, set_draft_settings
from domain.errors import Conflict, Forbidden, NotFound, Unavailable
from domain.input_types import Flag, GivenId, Name, Notation
from domain.play.views import View
from domain.values import Id
from exchange.speech.drafting import ask_for_draft
from exchange.speech.languages import known_language
from exchange.speech.models import choose
from projections.views.drafts import DraftView, Offer, draft_view, offer_for

router = APIRouter(prefix="/api/v1", tags=["recordings"], responses=may_answer(403, 404, 409))

MOST_AT_ONCE = 500


class DraftChoices(Notation):
    model: Name | None = None
    """By default the best that is installed."""
    language: Name | None = None
    """A code such as `de`. By default the archive's."""


class DraftOrder(DraftChoices):
    stretch_ms: Annotated[list[int], Field(min_length=2, max_length=2)] | None = None
    """By default the whole."""


class DraftOrders(DraftChoices):
    recordings: Annotated[list[GivenId], Field(min_length=1, max_length=MOST_AT_ONCE)]


class DraftOutcome(View):
    id: Id
    ok: bool
    message: str | None


class DraftOutcomes(View):
    outcomes: list[DraftOutcome]


class Release(Notation):
    released: Flag


class DraftingChoices(Notation):
    every_new: Flag
    language: Name


def _model(custode: Open, name: str | None) -> str:
    """A missing model is nothing that passes by itself, as a 503 would promise."""
    try:
        return choose(custode.settings.models, name).name
    except Unavailable as refusal:
        raise Conflict(refusal.wording) from None


@router.get("/recordings/{id}/draft", response_model=DraftView)
def draft(custode: Open, caller: Caller, id: str) -> Response:
    """How far its draft has got, and how many cues are unchecked."""
    return answer(draft_view(custode.archive, caller, id))


@router.post("/recordings/{id}/draft", status_code=202, response_model=DraftView, openapi_extra=takes(DraftOrder))
def ask(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Let the server draft the transcript in the background. What a person has written or checked stays.

    409 if no model is installed. A member may ask where no person has written yet.
    """
    given, archive = parsed(DraftOrder, body or b"{}"), custode.archive
    stretch = (given.stretch_ms[0], given.stretch_ms[1]) if given.stretch_ms else None
    draft_view(archive, caller, id)
    ask_for_draft(archive, custode.settings.models, caller, id, _model(custode, given.model), given.language, stretch)
    return answer(draft_view(archive, caller, id), 202)


@router.delete("/recordings/{id}/draft", status_code=204)
def cancel(custode: Open, caller: Member, id: str) -> None:
    """The cues that are stored so far stay.

    It cancels the draft, for whoever asked or an archivist.
    """
    commands.cancel(custode.archive, caller, id)


@router.put("/recordings/{id}/draft/release", status_code=204, openapi_extra=takes(Release))
def release(custode: Open, caller: Archivist, id: str, body: Body) -> None:
    """Let its unchecked cues leave the association, or take that back."""
    commands.release(custode.archive, caller, id, released=parsed(Release, body).released)


@router.post("/drafts", response_model=DraftOutcomes, openapi_extra=takes(DraftOrders))
def ask_for_several(custode: Open, caller: Member, body: Body) -> Response:
    """One that is refused does not stop the others."""
    given, outcomes = parsed(DraftOrders, body), []
    model, language = _model(custode, given.model), given.language and known_language(given.language)
    for each in given.recordings:
        try:
            ask_for_draft(custode.archive, custode.settings.models, caller, each, model, language)
            outcomes.append(DraftOutcome(id=each, ok=True, message=None))
        except (Conflict, Forbidden, NotFound) as refusal:
            outcomes.append(DraftOutcome(id=each, ok=False, message=caller.hears(refusal.wording)))
    return answer(DraftOutcomes(outcomes=outcomes))


@router.get("/drafts/settings", response_model=DraftingChoices)
def settings(custode: Open, caller: Caller) -> DraftingChoices:
    """Whether every new recording gets a draft, and in what language."""
    caller.require_to_see("member")
    language, since = draft_settings(custode.archive)
    return DraftingChoices(every_new=since is not None, language=language)


@router.put("/drafts/settings", status_code=204, openapi_extra=takes(DraftingChoices))
def set_settings(custode: Open, caller: Archivist, body: Body) -> None:
    """Whether every recording that is added from now on gets a draft, and the language of those and of tellings."""
    given = parsed(DraftingChoices, body)
    set_draft_settings(custode.archive, caller, known_language(given.language), every_new=given.every_new)


@router.get("/games/{id}/moves/{move}/offer", response_model=Offer)
def offer(custode: Open, caller: Caller, id: str, move: Annotated[int, Path(ge=0)]) -> Response:
    """The words that are heard in a telling's recordings. To accept them, put them as its `words`."""
    return answer(offer_for(custode.archive, caller, id, move))
