"""The World Memory: elements whose links grow and decay, handed on from game to game."""

from collections.abc import Iterable
from typing import Literal, assert_never, get_args

from domain.events import Event
from domain.text.wording import Wording
from domain.values import Id, Seat, Value, Words

ElementKind = Literal["character", "place", "object"]


def placeholder(number: int) -> Wording:
    """What an element is called where its name may not be shown."""
    return Wording(f"Elemento {number}", f"Element {number}")


def world_placeholder(world: Id) -> Wording:
    """What a world is called once its name is erased."""
    return Wording(f"Mondo {world[:8]}", f"World {world[:8]}")


class Element(Value):
    """One life of an element. A name that is forgotten and introduced again has a new number."""

    number: int
    name: Words
    kind: ElementKind


class Linked(Value):
    element: Element
    links: int


class Memory(Value):
    """What a world remembers at one moment."""

    linked: tuple[Linked, ...] = ()
    numbered: int = 0
    """The highest number that an element has had."""

    @property
    def elements(self) -> tuple[Element, ...]:
        return tuple(each.element for each in self.linked)

    def links(self, element: Element) -> int:
        return next((each.links for each in self.linked if each.element.number == element.number), 0)


class Inheritance(Value):
    """Copied into a game's first event, so that the game replays from its own stream."""

    world: Id
    name: Words
    memory: Memory
    founds: bool = False
    """Whether the world starts with this game, whose record then brought whatever it remembers."""


class ElementChanged(Event):
    element: Element
    links: int
    """How many it has afterwards."""


class ElementEntered(ElementChanged):
    stored_as = "world.element_entered"
    seat: Seat


class ElementRecalled(ElementChanged):
    stored_as = "world.element_recalled"


class ElementDecayed(ElementChanged):
    stored_as = "world.element_decayed"


class ElementForgotten(ElementChanged):
    stored_as = "world.element_forgotten"


MemoryEvent = ElementEntered | ElementRecalled | ElementDecayed | ElementForgotten


def remember(memory: Memory, event: MemoryEvent) -> Memory:
    element = event.element
    changed = Linked(element=element, links=event.links)
    match event:
        case ElementEntered():
            return Memory(linked=(*memory.linked, changed), numbered=max(memory.numbered, element.number))
        case ElementRecalled() | ElementDecayed():
            return memory.but(linked=tuple(changed if _is(each, element) else each for each in memory.linked))
        case ElementForgotten():
            return memory.but(linked=tuple(each for each in memory.linked if not _is(each, element)))
    assert_never(event)


def _is(linked: Linked, element: Element) -> bool:
    return linked.element.number == element.number


def decay(memory: Memory) -> Iterable[MemoryEvent]:
    """Every element loses one link, and at none is forgotten."""
    for each in memory.linked:
        fate = ElementDecayed if each.links > 1 else ElementForgotten
        yield fate(element=each.element, links=each.links - 1)


class WorldFounded(Event):
    """Stands in the one stream that lists all worlds, so that no two take the same name."""

    stored_as = "world.founded"
    world: Id
    name: Words


class WorldTurn(Event):
    """Stands in a world's own stream, whose last event says which game holds the world."""

    game: Id


class WorldGameOpened(WorldTurn):
    stored_as = "world.game_opened"


class WorldGameClosed(WorldTurn):
    stored_as = "world.game_closed"


class WorldGameReopened(WorldTurn):
    stored_as = "world.game_reopened"


WORLD_EVENTS = (*get_args(MemoryEvent), WorldFounded, WorldGameOpened, WorldGameClosed, WorldGameReopened)
