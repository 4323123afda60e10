"""A collection: pieces of the archive in a chosen order, under a title. It holds their addresses, and no words."""

from collections.abc import Iterable

from pydantic import model_validator

from domain.errors import Unfit
from domain.events import Event
from domain.input_types import Keyword, Name, Notation, OptionalText, not_withheld
from domain.media.excerpts import Excerpt
from domain.privacy.closing import WordsClosed
from domain.privacy.levels import LEVELS, Level, LevelSet, Viewer
from domain.text.messages import _
from domain.values import Id, Value, Words, words_in

MOST_PIECES = 2_000

Member = Id | Excerpt
"""An entry, a telling, a recording, a photograph or a document by its id, or some words of a transcript."""


def key_of(member: Member) -> str:
    return f"{member.recording}:{member.code}" if isinstance(member, Excerpt) else member


class CollectionChanges(Notation):
    """The fields to change. `null` empties the introduction."""

    title: Name | None = None
    introduction: OptionalText = None
    level: Keyword[Level] | None = None

    @classmethod
    def nullable(cls) -> frozenset[str]:
        return frozenset({"introduction"})

    @model_validator(mode="after")
    def _says_something(self) -> "CollectionChanges":
        not_withheld(self.introduction)
        if not self.model_fields_set:
            raise Unfit(_("must name at least one field to change"))
        return self


class CollectionMade(Event):
    stored_as = "collection.made"
    title: Words
    introduction: Words | None
    level: Level
    maker: Id | None
    """The account of a researcher or a member. An archivist makes it for the association."""


class CollectionDescribed(Event):
    stored_as = "collection.described"
    title: Words
    introduction: Words | None


class PiecesAdded(Event):
    stored_as = "collection.pieces_added"
    members: tuple[Member, ...]


class PiecesRemoved(Event):
    stored_as = "collection.pieces_removed"
    members: tuple[Member, ...]


class PiecesMoved(Event):
    stored_as = "collection.pieces_moved"
    members: tuple[Member, ...]
    before: Member | None
    """None for the end."""


class CollectionWithdrawn(Event):
    stored_as = "collection.withdrawn"
    by_maker: bool
    """If so, they may bring it back."""


class CollectionRestored(Event):
    stored_as = "collection.restored"


COLLECTION_EVENTS = (
    CollectionMade,
    CollectionDescribed,
    PiecesAdded,
    PiecesRemoved,
    PiecesMoved,
    CollectionWithdrawn,
    CollectionRestored,
)


class Collection(Value):
    id: Id
    title: Words
    introduction: Words | None
    level: Level
    maker: Id | None
    members: tuple[Member, ...] = ()
    withdrawal: CollectionWithdrawn | None = None
    replaced: tuple[Words, ...] = ()
    """Its earlier titles and introductions."""

    @property
    def texts(self) -> list[Words]:
        return words_in((self.title, self.introduction, self.replaced))

    def is_kept_by(self, viewer: Viewer) -> bool:
        """Its maker sees it at any level, unless an archivist has withdrawn it."""
        is_maker = self.maker is not None and viewer.account == self.maker and viewer.may("researcher")
        return is_maker and (self.withdrawal is None or self.withdrawal.by_maker)

    def may_close(self, viewer: Viewer) -> bool:
        """To take pieces out, to withdraw it, or to give it one of the viewer's own `levels_for`."""
        return viewer.may("archivist") or self.is_kept_by(viewer)

    def may_change(self, viewer: Viewer) -> bool:
        """Once an archivist has opened it beyond its maker's level, a change of theirs would be published there."""
        return self.may_close(viewer) and self.level in levels_for(viewer)

    def after(self, event: Event) -> "Collection":
        match event:
            case CollectionDescribed():
                gone = [each for each in words_in((self.title, self.introduction)) if each not in words_in(event)]
                return self.but(title=event.title, introduction=event.introduction, replaced=(*self.replaced, *gone))
            case PiecesAdded():
                return self.but(members=(*self.members, *event.members))
            case PiecesRemoved():
                return self.but(members=self._without(event.members))
            case PiecesMoved():
                others = self._without(event.members)
                at = len(others) if event.before is None else others.index(event.before)
                return self.but(members=(*others[:at], *event.members, *others[at:]))
            case CollectionWithdrawn():
                return self.but(withdrawal=event)
            case CollectionRestored():
                return self.but(withdrawal=None)
            case LevelSet():
                return self.but(level=event.level)
            case WordsClosed():
                return self
        raise TypeError(f"{event.stored_as} does not belong in a collection's stream")

    def _without(self, members: Iterable[Member]) -> tuple[Member, ...]:
        gone = set(members)
        return tuple(each for each in self.members if each not in gone)


def collection_from(identifier: Id, events: Iterable[Event]) -> Collection:
    made, *later = events
    assert isinstance(made, CollectionMade)
    collection = Collection(id=identifier, **dict(made))
    for event in later:
        collection = collection.after(event)
    return collection


def levels_for(viewer: Viewer) -> tuple[Level, ...]:
    """Those that they may give a collection. Only an archivist opens one beyond their own."""
    return LEVELS if viewer.may("archivist") else LEVELS[viewer.rank :]
