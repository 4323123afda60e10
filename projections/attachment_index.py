"""The table of which recording belongs to which game, telling or entry."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from archive.database import Parameter
from archive.envelope import Recorded
from domain import streams
from domain.games import GAMES
from domain.recordings import RecordingAttached
from domain.values import Id, Words
from domain.words import Kept
from projections.tables import Projection, Tables


class AttachmentIndex(Projection):
    version = 1

    def create(self, tables: Tables) -> None:
        tables.create("attachments", "key BIGINT NOT NULL, recording TEXT NOT NULL, owner TEXT NOT NULL, move INTEGER")

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        rows: list[Sequence[Parameter]] = [
            (each.order, event.recording, streams.id_of(each.stream), event.move)
            for each in batch
            if each.kind is RecordingAttached and isinstance(event := each.event, RecordingAttached)
        ]
        tables.run_many("INSERT INTO #attachments VALUES (?, ?, ?, ?)", rows)


class Attached(NamedTuple):
    recording: Id
    owner: Id
    item: Id | None
    """The entry or telling; None for a whole game."""
    invented: bool


def attachments(tables: Tables) -> list[Attached]:
    """All of them, whoever is looking, the oldest first."""
    rows = tables.run(
        """SELECT a.recording, a.owner, COALESCE(t.id, e.id), g.game, d.description
        FROM #attachments a LEFT JOIN #games g ON g.id = a.owner LEFT JOIN #items e ON e.id = a.owner
        LEFT JOIN #items t ON t.game = a.owner AND t.move = a.move AND t.kind = 'telling'
        LEFT JOIN #descriptions d ON d.item = COALESCE(t.key, e.key) ORDER BY a.key"""
    )
    return [
        Attached(recording, owner, item, '"invented"' in description if description else GAMES[game].is_fiction)
        for recording, owner, item, game, description in rows
    ]


def fiction(tables: Tables) -> set[Id]:
    """The recordings that were added to something invented. A later attachment is only a stretch, and says nothing."""
    first = {each.recording: each.invented for each in reversed(attachments(tables))}
    return {recording for recording, invented in first.items() if invented}
