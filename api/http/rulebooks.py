"""Routes for a game's prompts and decks."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.http.given import Lang, answer
from api.http.problems import may_answer
from projections import rulebooks

router = APIRouter(prefix="/api/v1/rulebooks", tags=["rulebooks"], responses=may_answer(404))


@router.get("/{game}", response_model=rulebooks.Rulebook)
def rulebook(game: str, lang: Lang = "en") -> Response:
    """A game's credit, its prompts and the names of its decks."""
    return answer(rulebooks.rulebook(game, lang))


@router.get("/{game}/decks/{deck}", response_model=rulebooks.Cards)
def deck(game: str, deck: str, lang: Lang = "en", draw: Annotated[int | None, Query(ge=1)] = None) -> Response:
    """A whole deck, or `draw` of its cards at random."""
    return answer(rulebooks.cards(game, deck, lang, draw))
