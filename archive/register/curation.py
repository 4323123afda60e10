"""What an archivist decides about a game or an entry once it is stored."""

from typing import NamedTuple

from archive.archive import Archive, retried
from archive.closed_values import follow_tellings
from archive.register.file_speakers import uncovered
from archive.register.replaced_wordings import close_earlier, close_replaced
from archive.state.any_stream import fold, with_parts
from archive.state.collections import find_collection
from archive.state.items import find_entry, find_recording
from archive.storage.envelope import Head
from domain import streams
from domain.errors import Conflict, NotFound
from domain.input_types import known_id
from domain.privacy.levels import RANK, Level, LevelSet, Viewer
from domain.register.heritage import HeritageRegistered, MoveReinstated, Told
from domain.stream_kinds import STREAM_KINDS
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import Id


class Levelled(NamedTuple):
    kind: str
    id: Id
    level: Level
    head: Head


@retried
def reinstate(archive: Archive, game: str, move: int, viewer: Viewer) -> None:
    """Put what a retracted move told or registered back in the Register."""
    viewer.require("archivist")
    play, head = archive.plays.visible(game, viewer)
    events = play.steps[move].events if 0 <= move <= play.move else ()
    if not any(isinstance(each, HeritageRegistered | Told) for each in events):
        raise Conflict(_("Move {move} of this game told and registered nothing.", move=move))
    if play.counts(move):
        raise Conflict(_("Move {move} of this game is not retracted.", move=move))
    if move not in play.reinstated:
        commit, reinstated = archive.commit(viewer), [MoveReinstated(move=move)]
        commit.add(head, reinstated)
        follow_tellings(archive.log, commit, archive.gate(viewer), play.curated(reinstated))
        archive.log.store(commit)


def kind_of(archive: Archive, typed: str) -> str:
    """Which of the things that have a level this id names."""
    for key, kind in STREAM_KINDS.items():
        if LevelSet in kind.events and archive.log.last(f"{key}-{known_id(typed)}"):
            return key
    raise NotFound(
        _("There is no game, entry or recording {typed}. A telling has its game's level.", typed=quoted(typed))
    )


@retried
def set_level(
    archive: Archive, owner: str, typed: str, level: Level, viewer: Viewer, *, parts: bool = False
) -> list[Wording]:
    """Of a `game`, an `entry` or a `recording`. A game's tellings follow it.

    Its entries and recordings, like an entry's recordings, have levels of their own and follow only with `parts`.
    """
    viewer.require("archivist")
    commit, gate, files = archive.commit(viewer), archive.gate(viewer), []
    for each in _levelled(archive, owner, typed, viewer, parts=parts):
        commit.add(each.head, [LevelSet(level=level)])
        if each.kind == "game":
            play = archive.plays.visible(each.id, viewer).play
            follow_tellings(archive.log, commit, gate, play.curated([LevelSet(level=level)]))
        elif each.kind == "entry" and RANK[level] < RANK[each.level]:
            stored = find_entry(archive.log, each.id)
            close_replaced(commit, gate, stored, stored.entry.description)
        elif each.kind == "recording" and RANK[level] < RANK[each.level]:
            files.append(find_recording(archive.log, each.id).recording)
            close_earlier(commit, gate, each.head, files[-1].replaced)
    warnings = viewer.heed(uncovered((each, level) for each in files if gate.unjudged(each.file)))
    archive.log.store(commit)
    return warnings


def parts_apart(archive: Archive, owner: str, typed: str, viewer: Viewer) -> list[Levelled]:
    """The entries and recordings of a `game` or an `entry` whose level is not its own."""
    viewer.require("archivist")
    whole, *parts = _levelled(archive, owner, typed, viewer, parts=True)
    gate = archive.gate(viewer)

    def stands(part: Levelled) -> bool:
        if part.kind == "entry":
            return gate.finds_entry(part.id)
        return gate.unjudged(find_recording(archive.log, part.id).recording.file) is not None

    return [each for each in parts if each.level != whole.level and stands(each)]


def _levelled(archive: Archive, owner: str, typed: str, viewer: Viewer, *, parts: bool) -> list[Levelled]:
    if owner == "game":
        head = archive.plays.visible(typed, viewer).head
    elif owner == "collection":
        head = find_collection(archive.log, archive.gate(viewer), typed).head
    else:
        head = (find_entry if owner == "entry" else find_recording)(archive.log, typed).head
    found = with_parts(archive.log, head.stream) if parts else [fold(archive.log, head.stream)]
    return [
        Levelled(streams.kind_of(stream), streams.id_of(stream), thing.level, history[-1].head)
        for stream, history, thing in found
    ]
