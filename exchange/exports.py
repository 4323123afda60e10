"""The formats of `export`."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from archive.archive import Archive
from domain.access import Viewer
from domain.errors import Malformed
from exchange.events import event_lines
from exchange.records import write_record
from projections.disclosure import disclose
from projections.replays import Board


class Export(NamedTuple):
    file_name: str
    """Made of ids alone, never of anyone's text."""
    media_type: str
    chunks: Iterable[bytes]


def _record(archive: Archive, viewer: Viewer, game: str | None) -> Export:
    if game is None:
        raise Malformed("A record is of one game: say which, with `game`.")
    board = Board.open(archive, game, viewer)
    return Export(f"{board.play.evening.id}.json", "application/json", [write_record(board.record()).encode()])


def _events(archive: Archive, viewer: Viewer, game: str | None) -> Export:
    return Export("events.jsonl", "application/x-ndjson", event_lines(disclose(archive, viewer, game)))


EXPORTS: dict[str, Callable[[Archive, Viewer, str | None], Export]] = {"record": _record, "events": _events}
