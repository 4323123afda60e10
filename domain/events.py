"""What an event is."""

from typing import ClassVar, Protocol

from pydantic import JsonValue

from domain.values import Value


class Event(Value):
    """A fact, in ids, numbers and enumerations alone.

    `stored_as`, `version` and the fields are a storage contract. To change the fields, raise `version` and
    teach `upcast` to read the older ones.
    """

    stored_as: ClassVar[str]
    version: ClassVar[int] = 1

    @classmethod
    def upcast(cls, data: dict[str, JsonValue], version: int) -> dict[str, JsonValue]:
        """Rewrite the fields of `version` as those of the next one."""
        raise LookupError(f"{cls.stored_as} has no version {version}")


class Logged(Protocol):
    """An event as its stream holds it, with its move and that move's time."""

    @property
    def event(self) -> Event: ...

    @property
    def move(self) -> int | None: ...

    @property
    def at(self) -> str | None: ...
