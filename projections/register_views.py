"""The Register's answers."""

from domain.access import Level
from domain.heritage import Domain
from domain.notation import Shown
from domain.play.views import View
from domain.values import Id
from domain.wording import Nature
from projections.register_index import Kind


class Hit(View):
    id: Id
    kind: Kind
    title: str
    """An entry's title, or the prompt that drew a telling out."""
    snippet: str
    nature: Nature | None
    """`invented` marks fiction, which is no testimony."""
    speakers: list[str]
    level: Level
    game: Id | None
    """`null` if the viewer may not see that game."""
    move: int | None
    about: Id | None
    """The entry that this telling retells."""
    retracted: bool


class Hits(View):
    total: int
    items: list[Hit]


class Item(Hit):
    """An entry or a telling, whole."""

    text: Shown | None
    local_name: Shown | None
    language: Shown | None
    category: Shown | None
    place: Shown | None
    period: Shown | None
    occasion: Shown | None
    learned_from: Shown | None
    licence: Shown | None
    tags: list[Shown]
    domains: list[Domain]
    retellings: list[Hit]
