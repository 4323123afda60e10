"""What an archivist decides about a game after it was played."""

from archive.archive import Archive, persistently
from domain.access import Viewer
from domain.errors import Conflict, Forbidden
from domain.heritage import HeritageRegistered, MoveReinstated, Told


def reinstate(archive: Archive, game: str, move: int, viewer: Viewer) -> None:
    """Put what a retracted move told or registered back in the Register."""

    def attempt() -> None:
        play, head = archive.plays.visible(game, viewer)
        if not viewer.sees("archivists"):
            raise Forbidden("Only an archivist can restore what was retracted.")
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
