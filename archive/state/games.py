"""Games folded from their streams. The cache holds ids and numbers only, and every read checks it against the log."""

from collections.abc import Sequence
from typing import NamedTuple

from eventsourcing.application import LRUCache

from archive.storage.envelope import Head, Recorded
from archive.storage.log import Log
from domain import streams
from domain.errors import NotFound
from domain.games import play_after
from domain.input_types import known_id
from domain.play.history import Play
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import Id


class StoredPlay(NamedTuple):
    play: Play
    head: Head


class Plays:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._cache: LRUCache[Id, StoredPlay] = LRUCache(maxsize=200)

    def cached(self, game: Id) -> StoredPlay | None:
        """As it last was, which may be behind the log."""
        try:
            return self._cache.get(game)
        except KeyError:
            return None

    def find(self, game: Id) -> StoredPlay | None:
        """The game whoever is looking, for a command to decide by."""
        known = self.cached(game)
        fresh = self._log.stream(streams.game(game), after=known.head.position if known else 0)
        return self.advance(known, fresh) if fresh else known

    def advance(self, known: StoredPlay | None, fresh: Sequence[Recorded]) -> StoredPlay:
        stored = StoredPlay(play_after(known.play if known else None, fresh), fresh[-1].head)
        self.remember(stored)
        return stored

    def visible(self, typed: str, viewer: Viewer) -> StoredPlay:
        game = known_id(typed)
        return visible(self.find(game) if game else None, typed, viewer)

    def remember(self, stored: StoredPlay) -> None:
        self._cache.put(stored.play.evening.id, stored)


def visible(stored: StoredPlay | None, typed: str, viewer: Viewer) -> StoredPlay:
    """The game, or `NotFound`: the same whether it is absent or closed to the viewer."""
    if stored is None or not viewer.sees(stored.play.level):
        raise NotFound(_("There is no game {typed}.", typed=quoted(typed)))
    return stored
