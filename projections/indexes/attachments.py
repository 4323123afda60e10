"""The table of which recording belongs to which game, telling or entry."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from archive.db.interface import Parameter, in_lists
from archive.storage.envelope import Recorded
from domain import streams
from domain.games import GAMES
from domain.media.descriptions import RecordingDetached
from domain.media.recordings import RecordingAttached
from domain.privacy.vault_values import Kept
from domain.values import Id, Words
from projections.engine.tables import Projection, Tables


class AttachmentIndex(Projection):
    version = 2

    def create(self, tables: Tables) -> None:
        columns = (
            "key BIGINT NOT NULL, recording TEXT NOT NULL, owner TEXT NOT NULL, move INTEGER, stretch INTEGER NOT NULL"
        )
        tables.create("attachments", columns, "recording")

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        for recorded in (each for each in batch if each.kind in (RecordingAttached, RecordingDetached)):
            event, owner = recorded.event, streams.id_of(recorded.stream)
            if isinstance(event, RecordingAttached):
                row = (recorded.order, event.recording, owner, event.move, int(event.stretch_ms is not None))
                tables.run("INSERT INTO #attachments VALUES (?, ?, ?, ?, ?)", row)
            elif isinstance(event, RecordingDetached):
                tables.run("DELETE FROM #attachments WHERE recording = ? AND owner = ?", (event.recording, owner))


class Attached(NamedTuple):
    recording: Id
    owner: Id
    item: Id | None
    """The entry or telling; None for a whole game."""
    invented: bool


def attachments(tables: Tables, condition: str = "1 = 1", parameters: Sequence[Parameter] = ()) -> list[Attached]:
    """All of them, whoever is looking, the oldest first."""
    rows = tables.run(
        f"""SELECT a.recording, a.owner, COALESCE(t.id, e.id), g.game, d.description
        FROM #attachments a LEFT JOIN #games g ON g.id = a.owner LEFT JOIN #items e ON e.id = a.owner
        LEFT JOIN #items t ON t.game = a.owner AND t.move = a.move AND t.kind = 'telling'
        LEFT JOIN #descriptions d ON d.item = COALESCE(t.key, e.key) WHERE {condition} ORDER BY a.key""",
        parameters,
    )
    return [
        Attached(recording, owner, item, '"invented"' in description if description else GAMES[game].is_fiction)
        for recording, owner, item, game, description in rows
    ]


def fiction(tables: Tables, among: Collection[Id]) -> set[Id]:
    """Those that belong to something invented. A stretch that points into one says nothing."""
    own = "a.stretch = 0 AND a.recording IN ({})"
    found = (each for marks, ids in in_lists(among) for each in attachments(tables, own.format(marks), ids))
    return {each.recording for each in found if each.invented}
