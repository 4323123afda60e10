"""Collections, folded from their streams, and who may see each."""

from collections.abc import Sequence
from typing import NamedTuple

from archive.storage.envelope import Head
from archive.storage.log import Log
from domain import streams
from domain.errors import NotFound
from domain.input_types import known_id
from domain.privacy.access_rule import Facts, audience
from domain.privacy.gate import Gate
from domain.register.collections import Collection, collection_from
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import Id, words_in


class StoredCollection(NamedTuple):
    collection: Collection
    head: Head


def read_collections(log: Log, gate: Gate, ids: Sequence[Id]) -> list[StoredCollection]:
    """Those that the viewer may see, in this order. The gate then reads their texts. One goes with its title."""
    found = log.streams([streams.collection(each) for each in ids])
    histories = ((each, found.get(streams.collection(each))) for each in ids)
    stored = [
        StoredCollection(collection_from(identifier, (each.event for each in history)), history[-1].head)
        for identifier, history in histories
        if history
    ]
    for collection, head in stored:
        level = audience(Facts(collection.level, withdrawn=collection.withdrawal is not None)).level
        gate.know(head.stream, gate.viewer.level if collection.is_kept_by(gate.viewer) else level)
    gate.fetch(words_in([(each.collection.title, each.collection.introduction) for each in stored]))
    return [each for each in stored if gate.opens(each.head.stream) and gate.unjudged(each.collection.title)]


def find_collection(log: Log, gate: Gate, typed: str) -> StoredCollection:
    """One that is not there, and one that is closed, are refused alike."""
    if found := read_collections(log, gate, [known_id(typed) or ""]):
        return found[0]
    raise NotFound(_("There is no collection {typed}.", typed=quoted(typed)))
