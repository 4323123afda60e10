"""Putting pieces into a collection, moving them and taking them out, among those that the viewer sees."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, field_validator

from archive.register.collections import Collections
from domain import limits
from domain.errors import Malformed, NotFound, TooLarge
from domain.events import Event
from domain.input_types import Flag, Keyword, Name, Notation, OptionalText, Whole, between, not_withheld
from domain.play.views import View
from domain.privacy.levels import Level, Viewer
from domain.register.collections import MOST_PIECES, Collection, PiecesAdded, PiecesMoved, PiecesRemoved
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import Id
from projections.engine.projector import Projector
from projections.register.collected import Piece, pieces_of
from projections.register.picking import Picked, Picks, Typed, picked, read_pick


class Adding(Picks):
    skip_missing: Flag = False
    """Add the others if one is not to be had. Otherwise none is added."""


class NewCollection(Adding):
    title: Name
    introduction: OptionalText = None
    level: Keyword[Level] | None = None
    """By default `members`, or a researcher's own."""

    _written = field_validator("introduction")(not_withheld)


class PieceRemoval(Notation):
    pieces: Annotated[list[Typed], Field(min_length=1, max_length=MOST_PIECES, fail_fast=True)]
    """Their `key`s."""


class PieceMove(Notation):
    piece: Typed
    to: Annotated[Whole, between(1, limits.COUNT)]
    """Its new position, from 1. One beyond the end is the last."""


class Addition(View):
    id: Id
    added: int
    already: int
    """How many of them it held before. They stay where they were."""
    missing: int


class Collecting:
    def __init__(self, projector: Projector, viewer: Viewer) -> None:
        self._projector = projector
        self._viewer = viewer
        self._collections = Collections(projector.archive, viewer)

    def make(self, form: NewCollection) -> Addition:
        pieces, missing = self._picked(form)
        members = [each.member for each in pieces]
        _check_room(len(members))
        made = self._collections.make(form.title, form.introduction, form.level, members)
        return Addition(id=made, added=len(members), already=0, missing=len(missing))

    def add(self, typed: str, picks: Adding) -> Addition:
        """At its end."""
        self._collections.check_changeable(self._collections.find(typed).collection)
        if not (picks.items or picks.search):
            raise Malformed(_("Nothing was picked. Tick some results, or take a whole search."))
        (pieces, missing), new = self._picked(picks), list[Piece]()

        def decision(collection: Collection) -> Event | None:
            held = {each.member for each in self._pieces(collection)}
            new[:] = [each for each in pieces if each.member not in held]
            _check_room(len(held) + len(new))
            return PiecesAdded(members=tuple(each.member for each in new)) if new else None

        identifier = self._collections.decide(typed, decision)
        return Addition(id=identifier, added=len(new), already=len(pieces) - len(new), missing=len(missing))

    def remove(self, typed: str, keys: Sequence[str]) -> Id:
        def decision(collection: Collection) -> Event:
            pieces = _among(self._pieces(collection), keys)
            return PiecesRemoved(members=tuple(member for each in pieces for member in each.members))

        return self._collections.decide(typed, decision)

    def move(self, typed: str, move: PieceMove) -> Id:
        """Positions count only what the viewer sees. The others keep their order."""

        def decision(collection: Collection) -> Event | None:
            pieces = self._pieces(collection)
            (moved,) = _among(pieces, [move.piece])
            if pieces.index(moved) + 1 == min(move.to, len(pieces)):
                return None
            later = [each for each in pieces if each is not moved][move.to - 1 :]
            return PiecesMoved(members=moved.members, before=later[0].members[0] if later else None)

        return self._collections.decide(typed, decision)

    def _pieces(self, collection: Collection) -> list[Piece]:
        return pieces_of(self._projector, self._projector.archive.gate(self._viewer), collection.members)

    def _picked(self, picks: Adding) -> Picked:
        pieces, missing = picked(self._projector, self._viewer, picks)
        if missing and not picks.skip_missing:
            raise NotFound(
                _(
                    "The Register has no {typed}. It may have been withdrawn. Nothing was added.",
                    typed=quoted(missing[0]),
                )
            )
        return Picked(pieces, missing)


def _among(pieces: Sequence[Piece], keys: Sequence[str]) -> list[Piece]:
    by_member, found = {each.member: each for each in pieces}, {}
    for key in keys:
        pick = read_pick(key)
        if (piece := by_member.get(pick.excerpt or pick.id)) is None:
            raise NotFound(_("This collection does not hold {typed}.", typed=quoted(key)))
        found[piece.member] = piece
    return list(found.values())


def _check_room(pieces: int) -> None:
    if pieces > MOST_PIECES:
        raise TooLarge(_("A collection holds at most {most:,} pieces. Nothing was added.", most=MOST_PIECES))
