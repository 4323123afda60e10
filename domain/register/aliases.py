"""Words that a search takes for one another, such as a dialect word and its Italian."""

from domain.events import Event
from domain.values import Words


class AliasAdded(Event):
    """It is removed by erasing its words."""

    stored_as = "register.alias_added"
    words: tuple[Words, ...]
