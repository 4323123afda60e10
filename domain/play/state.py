"""What every game's state holds, and as much of a game as it takes to fold its events."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from domain.events import Event
from domain.play.worlds import Element, Memory
from domain.text.wording import Card, Prompt, Wording
from domain.values import Seat, Status, Value, Words


class State(Value):
    status: Status = "playing"
    winners: tuple[Seat, ...] = ()

    def memory(self) -> Memory | None:
        """What the game would hand on to the next one in its world."""
        return None

    def elements(self) -> Iterable[Element]:
        """All the elements that a move could name now."""
        return ()


S = TypeVar("S", bound=State)


def _no_secrets(steps: Sequence[Any]) -> Mapping[Words, Seat | None]:
    return {}


@dataclass(frozen=True, kw_only=True)
class BaseGame(Generic[S]):
    """The half of a `Game` that needs nobody's names or words. History, the lens and the clerk know only this."""

    key: str
    title: str
    credit: Wording
    victory: Wording | None = None
    """What a win is for, to follow “Anna wins, …”."""
    events: tuple[type[Event], ...]
    start: Callable[[Any], S]
    """The state after its `GameOpened`."""
    evolve: Callable[[S, Any], S]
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
