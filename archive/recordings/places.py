"""What a recording is attached to, and what it takes from there."""

from collections.abc import Sequence
from typing import NamedTuple

from archive.archive import Archive
from archive.register.tellings import closures_of, told_in
from archive.state.any_stream import fold
from archive.state.items import StoredEntry, find_entry, no_entry, stands
from archive.storage.envelope import Head
from domain.errors import Malformed
from domain.media.recordings import RecordingAttached
from domain.privacy.closing import Closures
from domain.privacy.gate import Gate
from domain.privacy.levels import DEFAULT_LEVEL, Level
from domain.text.messages import _
from domain.values import Id


class Target(NamedTuple):
    """A game, one telling of a game, or an entry. With none, the recording stands alone."""

    game: str | None = None
    move: int | None = None
    entry: str | None = None


class Place(NamedTuple):
    head: Head
    level: Level
    speakers: tuple[Id, ...]
    game: Id | None = None
    entry: Id | None = None
    closures: Closures = ()
    relied_on: Sequence[Head] = ()
    """Other streams from which it has its speakers."""


ALONE = Place(Head(""), DEFAULT_LEVEL, ())
"""Of what belongs to nothing, and so takes nothing from anywhere."""


def place_for(archive: Archive, gate: Gate, target: Target) -> Place:
    return ALONE if target == Target() else find_place(archive, gate, target)


def find_place(archive: Archive, gate: Gate, target: Target) -> Place:
    if (target.game is None) == (target.entry is None) or (target.game is None and target.move is not None):
        raise Malformed(_("A recording belongs to an entry, to a game, or to one move of a game: name just one."))
    if target.game is None:
        stored = find_entry(archive.log, target.entry or "")
        if not gate.finds_entry(stored.entry.id):
            raise no_entry(target.entry or "")
        return entry_place(archive, stored)
    play, head = archive.plays.visible(target.game, gate.viewer)
    if target.move is None:
        return Place(head, play.level, play.evening.people, game=play.evening.id)
    spoken = told_in(play, target.move)
    # The gate must have met its words, so that their erasure meanwhile stops the command.
    gate.fetch(filter(None, [spoken.telling.text]))
    return Place(head, play.level, spoken.speakers, game=play.evening.id, closures=closures_of(play, spoken.id))


def tellers_in(archive: Archive, recording: Id) -> list[Id]:
    """The speakers of the tellings that point to a stretch of it. Only their games say so."""
    log, tellers = archive.log, list[Id]()
    for recorded in log.of_kinds([RecordingAttached], 0, log.end()):
        if isinstance(event := recorded.event, RecordingAttached) and event.recording == recording and event.stretch_ms:
            tellers += told_in(fold(log, recorded.stream).thing, event.move or 0).speakers
    return tellers


def entry_place(archive: Archive, stored: StoredEntry) -> Place:
    """A duplicate with no keepers has those of the entry that shows its files."""
    entry = stored.entry
    place = Place(stored.head, entry.level, entry.keepers, entry=entry.id, closures=entry.closures)
    if entry.keepers or not entry.merged_into:
        return place
    survivor = find_entry(archive.log, entry.merged_into)
    if not stands(archive.log, survivor.entry):
        return place
    return place._replace(speakers=survivor.entry.keepers, relied_on=[survivor.head])
