"""The placed names, folded from their stream."""

from typing import NamedTuple

from archive.storage.envelope import Head
from archive.storage.log import Log
from domain import streams
from domain.privacy.gate import Gate
from domain.register.places import Place, place_key, places_from


class StoredPlaces(NamedTuple):
    by_key: dict[str, Place]
    """Without the erased ones. A key is for matching, and is never shown."""
    head: Head

    def named(self, name: str) -> Place | None:
        return self.by_key.get(place_key(name))


def read_places(log: Log, gate: Gate) -> StoredPlaces:
    history = log.stream(streams.PLACES)
    places = places_from(each.event for each in history).values()
    gate.fetch(words for each in places for words in (each.name, each.position, each.rounded) if words)
    by_key = {place_key(kept.value): each for each in places if (kept := gate.unjudged(each.name))}
    return StoredPlaces(by_key, history[-1].head if history else Head(streams.PLACES))
