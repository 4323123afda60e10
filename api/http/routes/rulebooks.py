"""Routes for a game's prompts and decks."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.http.authentication import Caller, Member
from api.http.parameters import Body, Lang, Open, answer, parsed, takes
from api.http.problems import may_answer
from archive.games.cards import add_card
from domain.input_types import Name, Notation
from projections.views import rulebooks

router = APIRouter(prefix="/api/v1/rulebooks", tags=["rulebooks"], responses=may_answer(404))


class NewCard(Notation):
    text: Name


@router.get("/{game}", response_model=rulebooks.Rulebook)
def rulebook(game: str, lang: Lang = "en") -> Response:
    """A game's credit, its prompts and the names of its decks."""
    return answer(rulebooks.rulebook(game, lang))


@router.get("/{game}/decks/{deck}", response_model=rulebooks.Cards)
def deck(
    custode: Open,
    caller: Caller,
    game: str,
    deck: str,
    lang: Lang = "en",
    draw: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    """A whole deck, or `draw` of its cards at random. Members get the association's own cards too.

    Each of those has the `reference` by which it is erased.
    """
    return answer(rulebooks.draw(rulebooks.cards(custode.archive, caller, game, deck, lang), draw))


@router.post("/{game}/decks/{deck}", status_code=204, responses=may_answer(403, 409), openapi_extra=takes(NewCard))
def extend_deck(custode: Open, caller: Member, game: str, deck: str, body: Body) -> None:
    """Add a card of the association's own."""
    add_card(custode.archive, caller, rulebooks.with_deck(game, deck), deck, parsed(NewCard, body).text)
