"""The Register's two kinds of item: entries, and tellings."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Literal, NamedTuple
from uuid import UUID, uuid5

from domain.access import Level
from domain.events import Event
from domain.notation import Keyword, Notation, OptionalText, Several, Text
from domain.values import Id, Seat, Value, Words, words_in
from domain.wording import Nature

Domain = Literal["oral_traditions", "performing_arts", "social_practices", "nature_and_universe", "craftsmanship"]
"""UNESCO's five domains of intangible heritage."""


class EntryFields(Notation):
    """An entry as it is typed."""

    title: Text
    text: OptionalText = None
    local_name: OptionalText = None
    language: OptionalText = None
    category: OptionalText = None
    place: OptionalText = None
    period: OptionalText = None
    occasion: OptionalText = None
    learned_from: OptionalText = None
    licence: OptionalText = None
    tags: Several[Text] = []  # noqa: RUF012
    domains: Several[Keyword[Domain]] = []  # noqa: RUF012
    nature: Keyword[Nature] | None = None


class Description(Value):
    """An entry as it is stored."""

    title: Words
    text: Words | None = None
    local_name: Words | None = None
    language: Words | None = None
    category: Words | None = None
    place: Words | None = None
    period: Words | None = None
    occasion: Words | None = None
    learned_from: Words | None = None
    licence: Words | None = None
    tags: tuple[Words, ...] = ()
    domains: tuple[Domain, ...] = ()
    nature: Nature | None = None


TEXT_FIELDS = tuple(name for name in Description.model_fields if name not in {"tags", "domains", "nature"})


class HeritageRegistered(Event):
    stored_as = "heritage.registered"
    entry: Id
    seat: Seat
    description: Description
    level: Level


class EntryOpened(Event):
    """Starts an entry's own stream, so that a command can find the entry by its id."""

    stored_as = "heritage.entry_opened"
    game: Id
    move: int
    level: Level


class MoveReinstated(Event):
    """What a retracted move told or registered is back in the Register. It still does not count in the game."""

    stored_as = "heritage.reinstated"
    move: int


HERITAGE_EVENTS = (HeritageRegistered, EntryOpened, MoveReinstated)


class Telling(NamedTuple):
    text: Words
    prompt: str
    """A key of the game's prompts."""
    nature: Nature
    seat: Seat
    about: Id | None = None
    rewords: int | None = None
    """The earlier move whose telling this one words anew."""


class Told(Event):
    """An event in which somebody may have told something."""

    @abstractmethod
    def telling(self) -> Telling | None: ...


def item_id(game: Id, move: int) -> Id:
    """The id of what a move told or registered: the same in every archive that holds the game."""
    return str(uuid5(UUID(game), str(move)))


def item_texts(game: Id, events: Iterable[tuple[int, Event]]) -> dict[Id, list[Words]]:
    """The texts of each entry and telling among a game's events, which come with their moves."""
    texts: dict[Id, list[Words]] = {}
    for move, event in events:
        if isinstance(event, HeritageRegistered):
            texts[event.entry] = words_in(event.description)
        elif isinstance(event, Told) and (told := event.telling()):
            texts.setdefault(item_id(game, told.rewords or move), []).append(told.text)
    return texts
