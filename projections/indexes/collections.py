"""The table by which collections are listed. What each holds is read from its stream."""

from collections.abc import Mapping, Sequence

from archive.storage.envelope import Recorded
from domain import streams
from domain.privacy.erasure import Erased
from domain.privacy.levels import RANK, LevelSet
from domain.privacy.vault_values import Kept
from domain.register.collections import CollectionDescribed, CollectionMade, CollectionRestored, CollectionWithdrawn
from domain.values import Words, words_in
from projections.engine.tables import Projection, Tables


class CollectionIndex(Projection):
    version = 1

    def create(self, tables: Tables) -> None:
        # `anchor` is its title. `dismissed` is for one that an archivist withdrew.
        flags = ", ".join(f"{each} INTEGER NOT NULL DEFAULT 0" for each in ("withdrawn", "dismissed"))
        columns = f"id TEXT PRIMARY KEY, key BIGINT NOT NULL, level INTEGER NOT NULL, maker TEXT, anchor TEXT, {flags}"
        tables.create("collections", columns)

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        for recorded in batch:
            if streams.kind_of(recorded.stream) == "collection":
                _change(tables, recorded)
            elif recorded.is_of(Erased):
                tables.run_in("DELETE FROM #collections WHERE anchor IN ({})", words_in(recorded.event))


def _change(tables: Tables, recorded: Recorded) -> None:
    collection = streams.id_of(recorded.stream)
    match event := recorded.event:
        case CollectionMade():
            row = (collection, recorded.order, RANK[event.level], event.maker, event.title)
            tables.run("INSERT INTO #collections (id, key, level, maker, anchor) VALUES (?, ?, ?, ?, ?)", row)
        case CollectionDescribed():
            tables.run("UPDATE #collections SET anchor = ? WHERE id = ?", (event.title, collection))
        case LevelSet():
            tables.run("UPDATE #collections SET level = ? WHERE id = ?", (RANK[event.level], collection))
        case CollectionWithdrawn():
            dismissed = int(not event.by_maker)
            tables.run("UPDATE #collections SET withdrawn = 1, dismissed = ? WHERE id = ?", (dismissed, collection))
        case CollectionRestored():
            tables.run("UPDATE #collections SET withdrawn = 0, dismissed = 0 WHERE id = ?", [collection])
