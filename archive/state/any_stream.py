"""A stream of any kind, folded as its kind declares."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from archive.state.items import stands
from archive.storage.envelope import Recorded
from archive.storage.log import Log
from domain import streams
from domain.register.entries import Entry
from domain.stream_kinds import stream_kind


class Folded(NamedTuple):
    stream: str
    history: list[Recorded]
    thing: Any


def fold(log: Log, stream: str) -> Folded:
    history = log.stream(stream)
    return Folded(stream, history, stream_kind(stream).fold(streams.id_of(stream), history))


def with_parts(log: Log, stream: str) -> Iterator[Folded]:
    """The stream, and then each that belongs to it or to one of those, once."""
    waiting = [stream]
    for each in waiting:
        yield (whole := fold(log, each))
        if isinstance(thing := whole.thing, Entry) and thing.absorbed and not stands(log, thing):
            thing = thing.but(absorbed=())
        parts = stream_kind(each).parts(thing, lambda other: fold(log, other).thing)
        waiting += [part for part in dict.fromkeys(parts) if part not in waiting]
