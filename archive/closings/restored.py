"""An archive in the midst of its restore, and the acts that it has still to undergo."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from archive.archive import Archive
from archive.state.any_stream import fold
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain import streams
from domain.privacy.closing_acts import Act, PeopleJoined
from domain.privacy.gate import Gate
from domain.privacy.levels import OPERATOR
from domain.stream_kinds import STREAM_KINDS
from domain.values import Id

A = TypeVar("A", bound=Act)


class Found(NamedTuple):
    thing: Any
    head: Head


class Restored:
    def __init__(self, archive: Archive, acts: Sequence[Act], erased: Collection[Id]) -> None:
        self.archive, self.log, self.erased = archive, archive.log, erased
        self._acts = acts

    def acts(self, kind: type[A], *owners: str) -> dict[str, list[A]]:
        """By what they are about, which is one of these kinds of `owners`."""
        found = defaultdict[str, list[A]](list)
        for act in self._acts:
            if isinstance(act, kind) and streams.kind_of(act.of) in owners:
                found[act.of].append(act)
        return dict(found)

    def held(self, kind: type[A], *owners: str) -> Iterator[tuple[Found, list[A]]]:
        """Those whose stream the backup has, each with that stream as it is when its turn comes."""
        for stream, acts in self.acts(kind, *owners).items():
            if found := self.find(stream):
                yield found, acts

    def find(self, stream: str) -> Found | None:
        if streams.kind_of(stream) not in STREAM_KINDS or not self.log.last(stream):
            return None
        _stream, history, thing = fold(self.log, stream)
        return Found(thing, history[-1].head)

    @contextmanager
    def changing(self) -> Iterator[tuple[Commit, Gate]]:
        commit = self.archive.commit(OPERATOR)
        yield commit, self.archive.gate(OPERATOR)
        if commit.events:
            self.log.store(commit)

    def same_person(self, person: Id) -> frozenset[Id]:
        """The ids that have since turned out to be one person's."""
        return self._joined.get(person, frozenset([person]))

    @cached_property
    def _joined(self) -> dict[Id, frozenset[Id]]:
        found: dict[Id, frozenset[Id]] = {}
        for stream, acts in self.acts(PeopleJoined, "person").items():
            ids = {streams.id_of(stream), *(each for act in acts for each in act.people)}
            everyone = frozenset(ids.union(*(found.get(each, ()) for each in ids)))
            found |= dict.fromkeys(everyone, everyone)
        return found
