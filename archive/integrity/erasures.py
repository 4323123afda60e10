"""What an archive has erased, in ids alone, as a restore must know it."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from archive.db.interface import Database, Session
from archive.storage.envelope import Recorded
from domain import streams
from domain.media.stretches import CutConfirmed, OriginalReplaced, StretchErased
from domain.privacy.erasure import Erased, PersonErased
from domain.privacy.people import PersonMerged
from domain.values import Id, Words

ErasedStretch = tuple[Id, StretchErased | CutConfirmed]
"""With its recording."""


class Erasures(NamedTuple):
    people: frozenset[Id] = frozenset()
    words: frozenset[Words] = frozenset()
    stretches: frozenset[ErasedStretch] = frozenset()
    replaced: frozenset[tuple[Words, Words]] = frozenset()
    """Each original from which a stretch was cut, and the file that took its place."""

    def plus(self, other: "Erasures") -> "Erasures":
        return Erasures(
            self.people | other.people,
            self.words | other.words,
            self.stretches | other.stretches,
            self.replaced | other.replaced,
        )

    def minus(self, other: "Erasures") -> "Erasures":
        return Erasures(
            self.people - other.people,
            self.words - other.words,
            self.stretches - other.stretches,
            self.replaced - other.replaced,
        )

    def only_replaced(self) -> set[Words]:
        """The erased originals whose recordings live on. A backup that holds one keeps it, to be cut again."""
        earlier = defaultdict[Words, set[Words]](set)
        for old, new in self.replaced:
            earlier[new].add(old)
        spared = {old for old, _new in self.replaced}
        lost = [each for each in earlier if each in self.words and each not in spared]
        for file in lost:
            lost += earlier[file] & spared
            spared -= earlier[file]
        return spared


def erasures_in(events: Iterable[Recorded]) -> Erasures:
    """A person is listed under every id that they had."""
    people, words, merged = set[Id](), set[Words](), dict[Id, Id]()
    stretches, replaced = set[ErasedStretch](), set[tuple[Words, Words]]()
    for recorded in events:
        owner = streams.id_of(recorded.stream)
        match event := recorded.event:
            case Erased():
                words.update(event.words)
                people.update([owner] * isinstance(event, PersonErased))
            case StretchErased() | CutConfirmed():
                stretches.add((owner, event))
            case OriginalReplaced():
                replaced.add((event.replaces, event.file))
            case PersonMerged():
                merged[owner] = event.into
    people |= {each for each, into in merged.items() if into in people}
    return Erasures(frozenset(people), frozenset(words), frozenset(stretches), frozenset(replaced))


def carry(session: Session, erasures: Erasures) -> None:
    """Those that a restore was told of, and that took nothing from its backup. Another backup may still hold that."""
    if any(erasures):
        session.run("INSERT INTO erasures_carried VALUES (?)", [TypeAdapter(Erasures).dump_json(erasures).decode()])


def carried_erasures(database: Database) -> Erasures:
    found = Erasures()
    for (saved,) in database.query("SELECT erasures FROM erasures_carried"):
        with suppress(ValidationError):
            found = found.plus(TypeAdapter(Erasures).validate_json(saved))
    return found
