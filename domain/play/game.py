"""The one interface of all games. A new game is a folder that declares a `Game`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from domain.events import Event
from domain.play.clerk import Clerk
from domain.play.events import Evening
from domain.play.history import Play
from domain.play.lens import Lens
from domain.play.moves import Move
from domain.play.set_up import SetUp
from domain.play.state import BaseGame, S
from domain.play.views import Standing, StateView
from domain.text.phrases import Phrase
from domain.text.wording import Wording
from domain.values import Seat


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


C = TypeVar("C")


@dataclass(frozen=True, kw_only=True)
class Game(BaseGame[S], Generic[S, C]):
    """A game over states `S` and commands `C`."""

    set_up: type[SetUp]
    moves: tuple[type[Move], ...]
    """Its own moves, with its form of `adjust`."""
    view: type[StateView]

    open: Callable[[Any, Evening], Iterable[Event]]
    """The events of move 0, for a `set_up`; the first is a `GameOpened`."""
    open_moves: Callable[[S], Sequence[OpenMove]]
    """The referee lets no other of the game's own moves through."""
    turn: Callable[[S], Seat | None]
    read: Callable[[Any, S, Clerk], C]
    """Turn one of its `moves` into a command: names to seats, texts to the vault, chance drawn."""
    decide: Callable[[S, C | Registered | Stop], Iterable[Event]]

    show: Callable[[S, Standing, Lens], StateView]
    narrate: Callable[[Any, Lens], Wording | Phrase | None]
    """One of its events as a sentence, if it is worth one."""
    write: Callable[[Any, Lens], Move | None]
    """The move that this event stands for. Exactly one event of each of its moves gives one."""
    write_set_up: Callable[[Any, Sequence[dict[str, object]]], dict[str, object]]
    """Its own fields of a record, from its `GameOpened` and the players' common fields."""


AnyGame = Game[Any, Any]


def game_of(play: Play) -> AnyGame:
    assert isinstance(play.game, Game)
    return play.game
