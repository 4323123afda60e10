"""Routes for what a table's screens do between moves."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from api.http.authentication import Caller
from api.http.parameters import Body, Open, parsed, takes
from api.http.problems import may_answer
from archive.games.story_cards import turn_down
from archive.recordings.carrying import carry
from domain.input_types import Count, Notation

router = APIRouter(prefix="/api/v1/games", tags=["games"], responses=may_answer(403, 404, 409))


class StoryCard(Notation):
    turned_down: Count


class VoiceSource(Notation):
    undone: Annotated[Count, Field(description="The undone move that has the recording.")]


@router.put("/{id}/story-card", status_code=204, openapi_extra=takes(StoryCard))
def offer_story(custode: Open, caller: Caller, id: str, body: Body) -> None:
    """Say how many Lost Stories the table has turned down in this round. Every screen then offers the next.

    It is for members and seats.
    """
    if not caller.sits_in(id):
        caller.require("member")
    turn_down(custode.archive, caller, id, parsed(StoryCard, body).turned_down)


@router.put("/{id}/moves/{move}/voice", status_code=204, openapi_extra=takes(VoiceSource))
def carry_voice(custode: Open, caller: Caller, id: str, move: int, body: Body) -> None:
    """Give the move what was recorded for an undone one. A repeat adds nothing.

    It is for members and seats. A recording that has been corrected, closed or transcribed by hand stays behind.
    """
    if not caller.sits_in(id):
        caller.require("member")
    carry(custode.archive, caller, id, parsed(VoiceSource, body).undone, move)
