"""Levels of access, and who is looking."""

from dataclasses import dataclass
from typing import Literal, get_args

from domain.events import Event
from domain.values import Id, Seat

Level = Literal["public", "researchers", "members", "archivists"]
LEVELS: tuple[Level, ...] = get_args(Level)
"""From open to closed."""
RANK: dict[Level, int] = {level: rank for rank, level in enumerate(LEVELS)}
DEFAULT_LEVEL: Level = "members"


def strictest(*levels: Level) -> Level:
    return max(levels, key=RANK.__getitem__)


@dataclass(frozen=True)
class Viewer:
    """Whoever a query is answered for."""

    level: Level
    operator: bool = False
    """The command line on the archive's own machine, which also sees the secrets of play."""
    account: Id | None = None
    seat: tuple[Id, Seat] | None = None
    """A game, and the place in it whose secrets this viewer holds."""

    @property
    def recorder(self) -> str:
        """How an event says who recorded it."""
        return self.account or ("operator" if self.operator else "seat" if self.seat else "local")

    def sees(self, level: Level) -> bool:
        return RANK[level] <= RANK[self.level]


OPERATOR = Viewer("archivists", operator=True)
PUBLIC = Viewer("public")


class LevelSet(Event):
    """An archivist changed the level of the game or entry in whose stream this stands."""

    stored_as = "access.level_set"
    level: Level
