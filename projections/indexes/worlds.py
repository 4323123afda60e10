"""The table of everything that ever happened to an element of a world."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from archive.db.interface import Parameter
from archive.storage.envelope import Recorded, among
from domain import streams
from domain.play import worlds
from domain.play.events import GameOpened
from domain.privacy.vault_values import Kept
from domain.values import Words
from projections.engine.tables import Projection, Tables

Change = Literal["inherited", "entered", "introduced_again", "recalled", "decayed", "forgotten"]

_CHANGES: dict[type, Change] = {
    worlds.ElementEntered: "entered",
    worlds.ElementRecalled: "recalled",
    worlds.ElementDecayed: "decayed",
    worlds.ElementForgotten: "forgotten",
}


class WorldIndex(Projection):
    version = 1

    def create(self, tables: Tables) -> None:
        tables.create(
            "changes",
            "key BIGINT NOT NULL, game TEXT NOT NULL, move INTEGER NOT NULL, change TEXT NOT NULL, "
            "number INTEGER NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL, links INTEGER NOT NULL",
            "game, change",
        )

    def prepare(self, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> Callable[[Tables], None]:
        rows = list(_rows(batch))
        return lambda tables: tables.run_many("INSERT INTO #changes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


def _rows(batch: Sequence[Recorded]) -> Iterator[Sequence[Parameter]]:
    for recorded in among(batch, (worlds.ElementChanged, GameOpened)):
        event = recorded.event
        if isinstance(event, worlds.ElementChanged):
            yield _row(recorded, _CHANGES[type(event)], event.element, event.links)
        elif isinstance(event, GameOpened) and (inherits := event.evening.inherits) and inherits.founds:
            yield from (_row(recorded, "inherited", each.element, each.links) for each in inherits.memory.linked)


def _row(recorded: Recorded, change: Change, element: worlds.Element, links: int) -> Sequence[Parameter]:
    game = streams.id_of(recorded.stream)
    return recorded.order, game, recorded.move, change, element.number, element.name, element.kind, links
