"""What an archivist decides about a game or an entry once it is stored."""

from archive.archive import Archive, persistently
from domain import streams
from domain.access import Level, LevelSet, Viewer
from domain.errors import Conflict, NotFound
from domain.heritage import HeritageRegistered, MoveReinstated, Told
from domain.notation import known_id
from domain.phrases import quoted


def reinstate(archive: Archive, game: str, move: int, viewer: Viewer) -> None:
    """Put what a retracted move told or registered back in the Register."""
    viewer.require("archivist")

    def attempt() -> None:
        play, head = archive.plays.visible(game, viewer)
        events = play.steps[move].events if 0 <= move <= play.move else ()
        if not any(
            isinstance(each, HeritageRegistered) or (isinstance(each, Told) and each.telling()) for each in events
        ):
            raise Conflict(f"Move {move} of this game told and registered nothing.")
        if play.counts(move):
            raise Conflict(f"Move {move} of this game is not retracted.")
        if move not in play.reinstated:
            commit = archive.commit(viewer)
            commit.add(head, [MoveReinstated(move=move)])
            archive.log.store(commit)

    persistently(attempt)


def set_game_level(archive: Archive, game: str, level: Level, viewer: Viewer, *, entries: bool = False) -> None:
    """Its tellings follow it. Its entries have levels of their own, and follow only with `entries`."""
    viewer.require("archivist")

    def attempt() -> None:
        play, head = archive.plays.visible(game, viewer)
        commit = archive.commit(viewer)
        commit.add(head, [LevelSet(level=level)])
        for _, registered in play.entries if entries else ():
            commit.add(archive.log.head(streams.entry(registered.entry)), [LevelSet(level=level)])
        archive.log.store(commit)

    persistently(attempt)


def set_entry_level(archive: Archive, entry: str, level: Level, viewer: Viewer) -> None:
    viewer.require("archivist")

    def attempt() -> None:
        head = archive.log.head(streams.entry(known_id(entry) or ""))
        if not head.position:
            raise NotFound(f"There is no game or entry {quoted(entry)}. A telling has its game's level.")
        commit = archive.commit(viewer)
        commit.add(head, [LevelSet(level=level)])
        archive.log.store(commit)

    persistently(attempt)
