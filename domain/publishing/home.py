"""What the association puts on its home page. It names things, and opens none of them."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from domain.events import Event
from domain.input_types import GivenId, Name, Notation
from domain.publishing.identity import Paragraph
from domain.values import Id, Words

MOST_COLLECTIONS = 6
MOST_PHOTOGRAPHS = 5


class HomeChanges(Notation):
    """What is left out stays, and `null` clears. Where nothing is chosen, the page shows the latest."""

    name: Name | None = None
    """The association's, as in its identity."""
    introduction: Paragraph = None
    """Its identity's `description`."""
    collections: Annotated[list[GivenId], Field(max_length=MOST_COLLECTIONS)] | None = None
    photographs: Annotated[list[GivenId], Field(max_length=MOST_PHOTOGRAPHS)] | None = None
    voice: GivenId | None = None
    """A recording of sound or video."""

    @classmethod
    def nullable(cls) -> frozenset[str]:
        return frozenset(cls.model_fields)


class HomeArranged(Event):
    stored_as = "archive.home_arranged"
    collections: tuple[Id, ...] = ()
    photographs: tuple[Id, ...] = ()
    voice: Id | None = None


class LogoSet(Event):
    """A logo is replaced or removed by erasing its file."""

    stored_as = "archive.logo_set"
    file: Words


def arrangement(events: Iterable[Event]) -> HomeArranged:
    return [HomeArranged(), *(each for each in events if isinstance(each, HomeArranged))][-1]
