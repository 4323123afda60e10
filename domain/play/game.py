"""The one interface of all games. A new game is a folder that declares a `Game`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from domain.events import Event
from domain.play.events import Evening
from domain.play.moves import Move
from domain.play.set_up import SetUp
from domain.play.views import Standing, StateView
from domain.play.worlds import Element, Memory
from domain.text.phrases import Phrase
from domain.text.wording import Card, Prompt, Wording
from domain.values import Seat, Status, Value, Words

if TYPE_CHECKING:
    from domain.play.clerk import Clerk
    from domain.play.lens import Lens


class State(Value):
    """What every game's state holds."""

    status: Status = "playing"
    winners: tuple[Seat, ...] = ()

    def memory(self) -> Memory | None:
        """What the game would hand on to the next one in its world."""
        return None

    def elements(self) -> Iterable[Element]:
        """All the elements that a move could name now."""
        return ()


class OpenMove(NamedTuple):
    move: str
    seat: Seat | None
    """Who may make it; None for the table as a whole."""
    awaited: bool = True
    """False for a move that is open, but that the game does not wait for."""


class Registered(NamedTuple):
    """Tells a game that a player has registered a heritage."""

    seat: Seat


class Stop(NamedTuple):
    """Asks a game to end early."""


S = TypeVar("S", bound=State)
C = TypeVar("C")


def _no_secrets(steps: Sequence[Any]) -> Mapping[Words, Seat | None]:
    return {}


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S, C]):
    """A game over states `S` and commands `C`."""

    key: str
    title: str
    credit: Wording
    victory: Wording | None = None
    """What a win is for, to follow “Anna wins, …”."""
    set_up: type[SetUp]
    moves: tuple[type[Move], ...]
    """Its own moves, with its form of `adjust`."""
    events: tuple[type[Event], ...]
    view: type[StateView]

    open: Callable[[Any, Evening], Iterable[Event]]
    """The events of move 0, for a `set_up`; the first is a `GameOpened`."""
    start: Callable[[Any], S]
    """The state after that first event."""
    open_moves: Callable[[S], Sequence[OpenMove]]
    """The referee lets no other of the game's own moves through."""
    turn: Callable[[S], Seat | None]
    read: Callable[[Any, S, Clerk], C]
    """Turn one of its `moves` into a command: names to seats, texts to the vault, chance drawn."""
    decide: Callable[[S, C | Registered | Stop], Iterable[Event]]
    evolve: Callable[[S, Any], S]

    show: Callable[[S, Standing, Lens], StateView]
    narrate: Callable[[Any, Lens], Phrase | None]
    """One of its events as a sentence, if it is worth one."""
    write: Callable[[Any, Lens], Move | None]
    """The move that this event stands for. Exactly one event of each of its moves gives one."""
    write_set_up: Callable[[Any, Sequence[dict[str, object]]], dict[str, object]]
    """Its own fields of a record, from its `GameOpened` and the players' common fields."""
    secrets: Callable[[Sequence[S]], Mapping[Words, Seat | None]] = _no_secrets
    """From every state that the game has had, retracted ones too: what is still secret, and who may see it."""

    prompts: Mapping[str, Prompt] = field(default_factory=dict)
    decks: Mapping[str, Sequence[Card]] = field(default_factory=dict)
    secret_deck: str | None = None
    """The deck whose cards, by their numbers from 1, are the secrets that players hold."""

    @property
    def is_fiction(self) -> bool:
        """Whether all that it asks for is invented."""
        return {prompt.nature for prompt in self.prompts.values()} == {"invented"}


AnyGame = Game[Any, Any]
