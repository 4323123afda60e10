"""The small types that every rule is written in."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints

T = TypeVar("T")

Seat = int
"""A player's place in the order of play, from 0."""

Status = Literal["playing", "finished", "stopped"]

UUID_PATTERN = "[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}"
Id = Annotated[str, StringConstraints(pattern=f"^{UUID_PATTERN}$")]

Words = Annotated[str, StringConstraints(pattern="^(vault:[0-9a-f]{64}|withheld)$")]
"""How an event refers to a name, a text or a secret: by its salted hash."""

VAULT = "vault:"
WITHHELD: Words = "withheld"
"""A text that was already missing from the record that brought it."""

_set = object.__setattr__


class Value(BaseModel):
    """An immutable value."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """As `model_copy`, in a third of its time: folding a game is mostly this."""
        other = object.__new__(type(self))
        _set(other, "__dict__", self.__dict__ | changes)
        _set(other, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(changes))
        _set(other, "__pydantic_extra__", None)
        _set(other, "__pydantic_private__", None)
        return other


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def words_in(value: object) -> list[Words]:
    """Every reference to the vault, however deep in the value, in order."""
    found: list[Words] = []
    _collect((value,), found)
    return found


def _collect(values: Iterable[object], found: list[Words]) -> None:
    for value in values:
        if value is None or isinstance(value, int):
            continue
        if isinstance(value, str):
            if value.startswith(VAULT):
                found.append(value)
        elif isinstance(value, (tuple, list)):
            _collect(value, found)
        elif isinstance(value, BaseModel):
            _collect(value.__dict__.values(), found)


def seats_after(seat: Seat, seats: int) -> Iterable[Seat]:
    """Once round the table, ending with the seat itself."""
    return ((seat + step) % seats for step in range(1, seats + 1))


def highest(scores: Iterable[int]) -> tuple[Seat, ...]:
    """The seats with the best score; ties share."""
    scores = list(scores)
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)
