"""An event as it is stored: canonical JSON under a stable name, chained to the one before it in its stream."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

import orjson
from eventsourcing.persistence import StoredEvent
from pydantic import ValidationError

from domain.errors import Unavailable
from domain.event_types import EVENTS
from domain.events import Event
from domain.values import Words, words_in


def canonical(envelope: object) -> bytes:
    """Events hold no floats and only ASCII keys, and for those this is RFC 8785."""
    return orjson.dumps(envelope, option=orjson.OPT_SORT_KEYS)


class DamagedEvent(Unavailable):
    """Unlike an outage, it does not pass, and it touches only its own stream."""


class Head(NamedTuple):
    """The end of a stream."""

    stream: str
    position: int = 0
    digest: str | None = None


class Stamp(NamedTuple):
    recorded_at: str
    recorded_by: str


def enclose(event: Event, head: Head, stamp: Stamp, move: int | None, at: str | None) -> tuple[StoredEvent, Head]:
    """The event as the next of its stream, and the stream's new head."""
    position = head.position + 1
    envelope = {
        "type": event.stored_as,
        "version": event.version,
        "stream": head.stream,
        "position": position,
        "previous": head.digest,
        "recorded_at": stamp.recorded_at,
        "recorded_by": stamp.recorded_by,
        "move": move,
        "at": at,
        "data": event.model_dump(mode="json"),
    }
    state = _witnessed(canonical(envelope))
    stored = StoredEvent(head.stream, position, topic_of(type(event)), state)
    return stored, Head(head.stream, position, sha256(state).hexdigest())


def _witnessed(plain: bytes) -> bytes:
    """With a checksum of its own, since no chain covers a stream's last event. Its key sorts last."""
    return b'%b,"witness":"%b"}' % (plain[:-1], sha256(plain).hexdigest()[:32].encode())


def is_intact(stored: bytes) -> bool:
    return stored == _witnessed(stored.rpartition(b',"witness":')[0] + b"}")


def topic_of(kind: type[Event], version: int | None = None) -> str:
    return f"{kind.stored_as}.v{version or kind.version}"


@cache
def _kind_of(topic: str) -> type[Event]:
    name, _, version = topic.rpartition(".v")
    kind = EVENTS.get(name)
    if kind is None or not version.isdigit() or not 1 <= int(version) <= kind.version:
        raise Unavailable(
            f"The log holds an event of a kind that this release does not know, {topic}. Upgrade Custode."
        )
    return kind


_is_of = cache(issubclass)
"""For pydantic's classes that check is slow, and a rebuild makes millions."""


class Recorded:
    """An event read back. Its JSON is parsed only when asked for, but an unknown kind is refused at once."""

    __slots__ = ("_envelope", "_event", "_words", "kind", "order", "position", "stored", "stream")

    def __init__(self, stream: str, position: int, topic: str, stored: bytes, order: int = 0) -> None:
        self.stream = stream
        self.position = position
        self.kind = _kind_of(topic)
        self.stored = stored
        self.order = order
        """Its place in the whole log, where that is how it was read. Places have gaps."""
        self._envelope: dict[str, Any] | None = None
        self._event: Event | None = None
        self._words: list[Words] | None = None

    @property
    def envelope(self) -> dict[str, Any]:
        if self._envelope is None:
            try:
                self._envelope = orjson.loads(self.stored)
            except ValueError as error:
                raise self._damaged() from error
        return self._envelope

    @property
    def event(self) -> Event:
        if self._event is None:
            try:
                envelope, kind = self.envelope, self.kind
                data = envelope["data"]
                for version in range(envelope["version"], kind.version):
                    data = kind.upcast(data, version)
                self._event = kind.__pydantic_validator__.validate_python(data)
            except (LookupError, TypeError, ValidationError) as error:
                raise self._damaged() from error
        return self._event

    @property
    def words(self) -> list[Words]:
        """Its references to the vault, in order. Most events have none."""
        if self._words is None:
            self._words = words_in(self.event) if b'"vault:' in self.stored else []
        return self._words

    @property
    def move(self) -> int | None:
        move: int | None = self._field("move")
        return move

    @property
    def at(self) -> str | None:
        at: str | None = self._field("at")
        return at

    @property
    def second(self) -> str:
        """When it was recorded, in UTC and without a zone. Canonical bytes tell that without being parsed."""
        found = self.stored.rfind(b',"recorded_at":"') + 16
        return self.stored[found : found + 19].decode(errors="replace") if found > 16 else self.stamp.recorded_at[:19]

    @property
    def stamp(self) -> Stamp:
        return Stamp(self._field("recorded_at"), self._field("recorded_by"))

    @property
    def head(self) -> Head:
        return Head(self.stream, self.position, sha256(self.stored).hexdigest())

    def is_of(self, kinds: type | tuple[type, ...]) -> bool:
        return _is_of(self.kind, kinds)

    def _field(self, name: str) -> Any:
        try:
            return (self._envelope or self.envelope)[name]
        except (LookupError, TypeError) as error:
            raise self._damaged() from error

    def _damaged(self) -> DamagedEvent:
        return DamagedEvent(f"Event {self.position} of the stream {self.stream} is damaged and cannot be read.")


def among(events: Iterable[Recorded], kinds: type | tuple[type, ...]) -> list[Recorded]:
    """Those of these kinds. None is parsed."""
    wanted = _kinds_of(kinds)
    return [each for each in events if each.kind in wanted]


@cache
def _kinds_of(kinds: type | tuple[type, ...]) -> frozenset[type[Event]]:
    return frozenset(each for each in EVENTS.values() if issubclass(each, kinds))
