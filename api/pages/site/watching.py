"""An archive that tells of every value that its gates disclose."""

from collections.abc import Callable
from copy import copy

from api.wiring import Custode
from archive.archive import Archive
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.privacy.vault_values import Kept
from domain.values import Words
from projections.engine.projector import Projector
from projections.indexes.registry import PROJECTIONS

Watcher = Callable[[Kept], None]


class _WatchedGate(Gate):
    def __init__(self, gate: Gate, watcher: Watcher) -> None:
        super().__init__(gate.viewer, gate.holdings, gate.today)
        self._watcher = watcher

    def read(self, words: Words) -> Kept | None:
        if kept := super().read(words):
            self._watcher(kept)
        return kept

    def licence(self, speaker: str, words: Words) -> str | None:
        if (terms := super().licence(speaker, words)) and (kept := self.unjudged(words)):
            self._watcher(kept)
        return terms


class _WatchedArchive(Archive):
    is_for_site = True

    def __init__(self, archive: Archive, watcher: Watcher) -> None:
        vars(self).update(vars(archive))
        self._watcher = watcher

    def gate(self, viewer: Viewer) -> Gate:
        gate = super().gate(viewer)
        return _WatchedGate(gate, self._watcher) if viewer.level == "public" else gate


def watched(custode: Custode, watcher: Watcher) -> Custode:
    """The same open archive. Whoever else reads it meanwhile is not watched."""
    twin = copy(custode)
    twin.archive = _WatchedArchive(custode.archive, watcher)
    twin.projector = Projector(twin.archive, PROJECTIONS)
    return twin
