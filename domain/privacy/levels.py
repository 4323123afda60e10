"""Levels of access, and who is looking."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from domain.errors import Forbidden, NotFound, Question, Unauthenticated
from domain.events import Event
from domain.text.messages import _, joined
from domain.text.wording import Wording
from domain.values import Id, Seat

Level = Literal["public", "researchers", "members", "archivists"]
LEVELS: tuple[Level, ...] = get_args(Level)
"""From open to closed."""
RANK: dict[Level, int] = {level: rank for rank, level in enumerate(LEVELS)}
DEFAULT_LEVEL: Level = "members"


def strictest(*levels: Level) -> Level:
    return max(levels, key=RANK.__getitem__)


Role = Literal["researcher", "member", "archivist", "admin"]
ROLE_LEVELS: dict[Role, Level] = {
    "researcher": "researchers",
    "member": "members",
    "archivist": "archivists",
    "admin": "archivists",
}


@dataclass(frozen=True)
class Viewer:
    """Whoever a query is answered for, or a command carried out for."""

    level: Level
    operator: bool = False
    """The command line on the archive's own machine, which also sees the secrets of play."""
    account: Id | None = None
    admin: bool = False
    seat: tuple[Id, Seat] | None = None
    """A game, and the place in it that this viewer holds a link to."""
    language: str = field(default="en", compare=False)
    """A catalogue's tag. Of pseudonyms, placeholders, narrated moves and warnings."""
    narrator: Id | None = None
    """The person whose own page this viewer holds a link to."""
    asks_first: bool = field(default=False, compare=False)
    """Whether a command with something doubtful in it stops to ask, as on a page, or goes ahead with a warning."""
    readable_names: bool = field(default=False, compare=False)
    """Whether a pseudonym is the readable one, as on a page, or the code by which exports and JSON are joined."""

    @property
    def rank(self) -> int:
        return RANK[self.level]

    @property
    def recorder(self) -> str:
        """How an event says who recorded it."""
        return self.account or (f"seat-{self.seat[1]}" if self.seat else "narrator" if self.narrator else "operator")

    def heed(self, doubts: Sequence[Wording]) -> list[Wording]:
        """Call it before anything is stored. It gives the doubts back as warnings."""
        if doubts and self.asks_first:
            raise Question(joined(doubts))
        return list(doubts)

    def sees(self, level: Level) -> bool:
        return RANK[level] <= RANK[self.level]

    def hears(self, wording: Wording) -> str:
        return wording.spoken(self.language)

    def sits_in(self, game: Id | None) -> bool:
        return self.seat is not None and self.seat[0] == game

    def at_table(self, game: Id | None) -> "Viewer":
        """At their own table a player hears what a member would. Anywhere else a seat link is worth nothing."""
        return replace(self, level="members") if self.sits_in(game) else replace(self, seat=None)

    def at_level(self, level: Level | None) -> "Viewer":
        """The same viewer at a more open level, to export what others may see. By default, at their own."""
        if level and not self.sees(level):
            self.require(next(role for role, reach in ROLE_LEVELS.items() if reach == level))
        return (
            replace(self, seat=None, readable_names=False)
            if level in (None, self.level)
            else Viewer(level or self.level, language=self.language)
        )

    def may(self, role: Role) -> bool:
        if role == "admin":
            return self.admin
        return self.seat is None and self.sees(ROLE_LEVELS[role])

    def require(self, role: Role) -> None:
        if not self.may(role):
            if self == PUBLIC:
                raise Unauthenticated(_("Sign in first, or send a token."))
            raise Forbidden(
                _("This needs the role `{role}`.", role=role)
                if role == "admin"
                else _("This needs the role `{role}` or a higher one.", role=role)
            )

    def require_to_add(self, *levels: Level) -> None:
        """A member adds things at the default level. Any other level is an archivist's choice."""
        self.require("member" if set(levels) <= {DEFAULT_LEVEL} else "archivist")

    def require_to_see(self, role: Role) -> None:
        if not self.may(role):
            raise NotFound(_("There is nothing here for you. It needs the role `{role}`.", role=role))


OPERATOR = Viewer("archivists", operator=True, admin=True)
PUBLIC = Viewer("public")


class LevelSet(Event):
    """An archivist changed the level of the game or entry in whose stream this stands."""

    stored_as = "access.level_set"
    level: Level
