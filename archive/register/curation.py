"""What an archivist decides about a game or an entry once it is stored."""

from collections.abc import Iterator
from typing import NamedTuple

from archive.archive import Archive, persistently
from archive.state.items import duplicates_of, find_entry, find_recording
from archive.storage.envelope import Head
from domain import streams
from domain.errors import Conflict, NotFound
from domain.input_types import known_id
from domain.media.recordings import RecordingAttached
from domain.privacy.levels import Level, LevelSet, Viewer
from domain.register.heritage import HeritageRegistered, MoveReinstated, TellingPromoted, Told
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import Id


class Levelled(NamedTuple):
    kind: str
    id: Id
    level: Level
    head: Head


def reinstate(archive: Archive, game: str, move: int, viewer: Viewer) -> None:
    """Put what a retracted move told or registered back in the Register."""
    viewer.require("archivist")

    def attempt() -> None:
        play, head = archive.plays.visible(game, viewer)
        events = play.steps[move].events if 0 <= move <= play.move else ()
        if not any(isinstance(each, HeritageRegistered | Told) for each in events):
            raise Conflict(
                Wording(
                    f"Alla mossa {move} di questa partita non è stato raccontato né registrato nulla.",
                    f"Move {move} of this game told and registered nothing.",
                )
            )
        if play.counts(move):
            raise Conflict(
                Wording(
                    f"La mossa {move} di questa partita non è stata annullata.",
                    f"Move {move} of this game is not retracted.",
                )
            )
        if move not in play.reinstated:
            commit = archive.commit(viewer)
            commit.add(head, [MoveReinstated(move=move)])
            archive.log.store(commit)

    persistently(attempt)


def kind_of(archive: Archive, typed: str) -> str:
    """Which of the things that have a level this id names."""
    identifier = known_id(typed) or ""
    for stream in (streams.game(identifier), streams.entry(identifier), streams.recording(identifier)):
        if archive.log.last(stream):
            return streams.kind_of(stream)
    raise NotFound(
        Wording(
            f"Non c’è nessuna partita, voce o registrazione {quoted(typed)}. "
            "Un racconto lo vede chi può vedere la sua partita.",
            f"There is no game, entry or recording {quoted(typed)}. A telling has its game's level.",
        )
    )


def set_level(archive: Archive, owner: str, typed: str, level: Level, viewer: Viewer, *, parts: bool = False) -> None:
    """Of a `game`, an `entry` or a `recording`. A game's tellings follow it.

    Its entries and recordings, like an entry's recordings, have levels of their own and follow only with `parts`.
    """
    viewer.require("archivist")

    def attempt() -> None:
        commit = archive.commit(viewer)
        for head in dict.fromkeys(each.head for each in _levelled(archive, owner, typed, viewer, parts=parts)):
            commit.add(head, [LevelSet(level=level)])
        archive.log.store(commit)

    persistently(attempt)


def parts_apart(archive: Archive, owner: str, typed: str, viewer: Viewer) -> list[Levelled]:
    """The entries and recordings of a `game` or an `entry` whose level is not its own."""
    viewer.require("archivist")
    whole, *parts = dict.fromkeys(_levelled(archive, owner, typed, viewer, parts=True))
    gate = archive.gate(viewer)

    def stands(part: Levelled) -> bool:
        if part.kind == "entry":
            return gate.finds_entry(part.id)
        return gate.unjudged(find_recording(archive.log, part.id).recording.added.file) is not None

    return [each for each in parts if each.level != whole.level and stands(each)]


def _levelled(archive: Archive, owner: str, typed: str, viewer: Viewer, *, parts: bool) -> Iterator[Levelled]:
    inner: list[tuple[str, Id]] = []
    if owner == "recording":
        found = find_recording(archive.log, typed)
        yield Levelled(owner, found.recording.id, found.recording.level, found.head)
    elif owner == "entry":
        stored = find_entry(archive.log, typed)
        yield Levelled(owner, stored.entry.id, stored.entry.level, stored.head)
        inner = [("recording", each.recording) for each in stored.entry.attached]
        inner += [("entry", each.id) for each in duplicates_of(archive.log, stored.entry)]
    else:
        play, head = archive.plays.visible(typed, viewer)
        yield Levelled(owner, play.evening.id, play.level, head)
        inner = [("entry", registered.entry) for _, registered in play.entries]
        inner += [("entry", each.entry) for each in play.curation if isinstance(each, TellingPromoted)]
        inner += [
            ("recording", each.recording)
            for each in play.curation
            if isinstance(each, RecordingAttached) and not each.stretch_ms
        ]
    for kind, identifier in inner if parts else ():
        yield from _levelled(archive, kind, identifier, viewer, parts=True)
