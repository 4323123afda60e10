"""The table of which recordings are given to whom to transcribe."""

from collections.abc import Mapping, Sequence

from archive.storage.envelope import Recorded
from domain import streams
from domain.media.transcribers import TRANSCRIBER_EVENTS, TranscriberAssigned, TranscriberDismissed
from domain.privacy.vault_values import Kept
from domain.values import Words
from projections.engine.tables import Projection, Tables


class TranscriberIndex(Projection):
    version = 1

    def create(self, tables: Tables) -> None:
        tables.create("transcribers", "key BIGINT NOT NULL, recording TEXT NOT NULL, account TEXT NOT NULL", "account")

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        for recorded in (each for each in batch if each.is_of(TRANSCRIBER_EVENTS)):
            recording = streams.id_of(recorded.stream)
            match recorded.event:
                case TranscriberAssigned(account=account):
                    tables.run("INSERT INTO #transcribers VALUES (?, ?, ?)", (recorded.order, recording, account))
                case TranscriberDismissed(account=account):
                    tables.run("DELETE FROM #transcribers WHERE recording = ? AND account = ?", (recording, account))
