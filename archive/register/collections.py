"""The commands that make and change collections. Their callers say which pieces the viewer sees."""

from collections.abc import Callable, Sequence

from archive.archive import Archive, retried
from archive.state.collections import StoredCollection, find_collection
from archive.storage.envelope import Head
from domain import streams
from domain.errors import Forbidden
from domain.events import Event
from domain.input_types import Shown
from domain.privacy.levels import DEFAULT_LEVEL, Level, LevelSet, Viewer
from domain.register.collections import (
    Collection,
    CollectionChanges,
    CollectionDescribed,
    CollectionMade,
    CollectionRestored,
    CollectionWithdrawn,
    Member,
    PiecesAdded,
    PiecesRemoved,
    levels_for,
)
from domain.text.messages import _
from domain.values import Id, Words, words_in


def first_level(viewer: Viewer) -> Level:
    return DEFAULT_LEVEL if viewer.sees(DEFAULT_LEVEL) else viewer.level


class Collections:
    def __init__(self, archive: Archive, viewer: Viewer) -> None:
        viewer.require("researcher")
        self._archive = archive
        self._viewer = viewer

    def make(
        self, title: str, introduction: Shown | None = None, level: Level | None = None, members: Sequence[Member] = ()
    ) -> Id:
        viewer, level = self._viewer, level or first_level(self._viewer)
        self._check_level(level)
        identifier, deposit = self._archive.new_id(), self._archive.deposit(viewer)
        stream = streams.collection(identifier)
        made = CollectionMade(
            title=deposit.keep(title, "note", stream, None),
            introduction=deposit.keep(introduction, "note", stream, None) if introduction else None,
            level=level,
            maker=None if viewer.may("archivist") else viewer.account,
        )
        commit = self._archive.commit(viewer, deposit)
        commit.add(Head(stream), [made, PiecesAdded(members=tuple(members))] if members else [made])
        self._archive.log.store(commit)
        return identifier

    @retried
    def describe(self, typed: str, changes: CollectionChanges) -> Id:
        """What it said before is kept for archivists alone."""
        deposit = self._archive.deposit(self._viewer)
        stored = find_collection(self._archive.log, deposit.gate, typed)
        before, head = stored
        self._check_keeper(before)

        def kept(name: str) -> Words | None:
            words: Words | None = getattr(before, name)
            if name not in changes.model_fields_set:
                return words
            text, was = getattr(changes, name), deposit.gate.read(words) if words else None
            if was and was.value == text and was.closed_to == "public":
                return words
            return deposit.keep(text, "note", head.stream, None) if text else None

        level = changes.level or before.level
        described = CollectionDescribed(title=kept("title") or before.title, introduction=kept("introduction"))
        events: list[Event] = []
        if level != before.level:
            self._check_level(level)
            events.append(LevelSet(level=level))
        if (described.title, described.introduction) != (before.title, before.introduction):
            self.check_changeable(before.but(level=level))
            events.append(described)
        commit = self._archive.commit(self._viewer, deposit)
        commit.add(head, events)
        replaced = [each for each in words_in((before.title, before.introduction)) if each not in words_in(described)]
        commit.close(head, [each for each in replaced if deposit.gate.unjudged(each)], "archivists")
        if events:
            self._archive.log.store(commit)
        return before.id

    def withdraw(self, typed: str) -> Id:
        """It stays, for archivists, and for a maker who withdrew it themselves."""
        withdrawn = CollectionWithdrawn(by_maker=not self._viewer.may("archivist"))
        return self.decide(typed, lambda collection: None if collection.withdrawal == withdrawn else withdrawn)

    def restore(self, typed: str) -> Id:
        return self.decide(typed, lambda collection: CollectionRestored() if collection.withdrawal else None)

    @retried
    def decide(self, typed: str, decision: Callable[[Collection], Event | None]) -> Id:
        collection, head = self.find(typed)
        if event := decision(collection):
            if not isinstance(event, CollectionWithdrawn | PiecesRemoved):
                self.check_changeable(collection)
            self._archive.append(self._viewer, head, event)
        return collection.id

    def find(self, typed: str) -> StoredCollection:
        """One that is the viewer's to look after."""
        stored = find_collection(self._archive.log, self._archive.gate(self._viewer), typed)
        self._check_keeper(stored.collection)
        return stored

    def check_changeable(self, collection: Collection) -> None:
        if not collection.may_change(self._viewer):
            raise Forbidden(
                _(
                    "An archivist has opened this collection to more readers than you may write for. Ask them to "
                    "change it, or set its level back first."
                )
            )

    def _check_keeper(self, collection: Collection) -> None:
        if not collection.may_close(self._viewer):
            raise Forbidden(_("Only whoever made this collection, or an archivist, may change it."))

    def _check_level(self, level: Level) -> None:
        if level not in levels_for(self._viewer):
            raise Forbidden(_("Only an archivist may open a collection beyond your own level."))
