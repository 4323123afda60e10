"""What somebody has picked from the Register: ticked results, excerpts, or all that a search finds."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from archive.db.interface import in_lists
from archive.state.items import find_recording
from domain import limits
from domain.errors import Malformed, NotFound, TooLarge
from domain.input_types import FAIL_FAST, Flag, Notation, known_id
from domain.media.excerpts import Excerpt
from domain.privacy.levels import Viewer
from domain.register.collections import MOST_PIECES, Member
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import UUID_PATTERN, Id
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.indexes.visible_items import Selection as Visible
from projections.register.collected import Piece, pieces_of
from projections.register.excerpts import Excerpts, Selection
from projections.register.facets import FACETS
from projections.register.searching import search

_PICK = re.compile(
    rf"(?:.*/(?:register|recordings)/|urn:uuid:)?(?P<id>{UUID_PATTERN})"
    r"(?:(?::|/excerpts/|\?=excerpt=)(?P<code>[0-9.-]+)|\+(?P<more>[0-9]{1,3}))?(?:[?#].*)?"
)
Typed = Annotated[str, Field(max_length=limits.QUERY_CHARACTERS)]
_Value = Annotated[str, Field(max_length=limits.TEXT_CHARACTERS)]


class Search(Notation):
    q: Typed = ""
    filters: Annotated[dict[str, _Value | Annotated[list[_Value], FAIL_FAST]], FAIL_FAST] = {}  # noqa: RUF012
    withdrawn: Flag = False


class Picks(Notation):
    items: Annotated[list[Typed], Field(max_length=MOST_PIECES, fail_fast=True)] = []  # noqa: RUF012
    """Each an item's id or address, or an excerpt's address. `ID+2` is a passage with the two after it."""
    search: Search | None = None
    """All that it finds, in its order."""


class Pick(NamedTuple):
    id: Id
    excerpt: Excerpt | None = None
    more: int = 0


def read_pick(typed: str) -> Pick:
    if identifier := known_id(typed):
        return Pick(identifier)
    if match := _PICK.fullmatch(typed.strip()):
        if not match["code"]:
            return Pick(match["id"], None, int(match["more"] or 0))
        if excerpt := Excerpt.read(match["id"], match["code"]):
            return Pick(excerpt.recording, excerpt)
    raise Malformed(_("{typed} is neither an id nor the address of an item or an excerpt.", typed=quoted(typed)))


class Picked(NamedTuple):
    pieces: list[Piece]
    """A passage has become an excerpt."""
    missing: list[str]
    """What is not there, or is closed to the viewer, as it was typed."""


def picked(projector: Projector, viewer: Viewer, picks: Picks) -> Picked:
    typed = [*picks.items, *(_found(projector, viewer, picks.search) if picks.search else ())]
    asked = {each: read_pick(each) for each in typed}
    members = _members(projector, viewer, list(asked.values()))
    pieces = pieces_of(projector, projector.archive.gate(viewer), list(dict.fromkeys(members.values())))
    seen = {member for piece in pieces for member in piece.members}
    return Picked(pieces, [each for each, pick in asked.items() if members.get(pick) not in seen])


def _found(projector: Projector, viewer: Viewer, asked: Search) -> list[str]:
    if unknown := asked.filters.keys() - set(FACETS):
        raise Malformed(_("There is no filter {name}.", name=quoted(min(unknown))))
    total = search(projector, viewer, asked.q, asked.filters, Page(0), withdrawn=asked.withdrawn).total
    if total > MOST_PIECES:
        raise TooLarge(
            _(
                "This search finds {n:,} things, and at most {most:,} can be taken. Narrow it.",
                n=total,
                most=MOST_PIECES,
            )
        )
    found = search(projector, viewer, asked.q, asked.filters, Page(MOST_PIECES), withdrawn=asked.withdrawn)
    return [each.pick for each in found.items]


def _members(projector: Projector, viewer: Viewer, picks: Sequence[Pick]) -> dict[Pick, Member]:
    """In their order, and without the excerpts that the viewer could not have made."""
    visible, recording_of = Visible.visible(projector.archive.gate(viewer)), dict[Id, Id]()
    with projector.reading() as tables:
        for marks, ids in in_lists({each.id for each in picks}):
            passages = visible.where(f"i.kind = 'passage' AND i.id IN ({marks})", *ids)
            recording_of.update(tables.run(passages.select("i.id, i.recording"), passages.parameters))
    found: dict[Pick, Member | None] = {each: each.id for each in picks}
    quoting = defaultdict[Id, list[Pick]](list)
    for pick in picks:
        if pick.excerpt or pick.id in recording_of:
            quoting[recording_of.get(pick.id, pick.id)].append(pick)
    for recording, own in quoting.items():
        found |= dict.fromkeys(own) | _excerpts(projector, viewer, recording, own)
    return {pick: member for pick, member in found.items() if member}


def _excerpts(projector: Projector, viewer: Viewer, identifier: Id, picks: Sequence[Pick]) -> dict[Pick, Excerpt]:
    try:
        excerpts = Excerpts(projector, viewer, identifier)
    except NotFound:
        return {}
    recording, found = find_recording(projector.archive.log, identifier).recording, {}
    cues = recording.cues
    places = {recording.passage_id(cue): place for place, cue in enumerate(cues)}
    excerpts.expect(cues[places[each.id]] for each in picks if each.id in places)
    for pick in picks:
        if given := pick.excerpt:
            chosen = Selection(given.first, given.last, given.start, given.end, given.version)
        elif (place := places.get(pick.id)) is not None:
            chosen = Selection(cues[place].key, cues[min(place + pick.more, len(cues) - 1)].key)
        else:
            continue
        try:
            found[pick] = excerpts.of(chosen)
        except NotFound:
            continue
    return found
