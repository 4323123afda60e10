"""The cards that an association adds to a game's decks."""

from typing import Annotated

from pydantic import StringConstraints

from domain.events import Event
from domain.values import Words

Key = Annotated[str, StringConstraints(pattern=r"^[a-z_]{1,20}$")]


class CardAdded(Event):
    """It is removed by erasing its text."""

    stored_as = "deck.card_added"

    game: Key
    deck: Key
    text: Words
