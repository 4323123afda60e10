"""The events of every game."""

from datetime import date
from typing import ClassVar, Literal

from domain.events import Event
from domain.play.worlds import Inheritance
from domain.privacy.levels import Level
from domain.values import Id, Seat, Status, Value, Words

DrawnBy = Literal["table", "archive"]


class Member(Value):
    person: Id
    name: Words
    """The name that they gave at this table."""
    known: bool = False
    """Whether the record picked a person whom the archive already had."""


class Seated(Value):
    """One player: a person, or a team."""

    members: tuple[Member, ...]
    team: Words | None = None

    @property
    def people(self) -> tuple[Id, ...]:
        return tuple(member.person for member in self.members)


class Evening(Value):
    """What every game's set-up holds."""

    id: Id
    seats: tuple[Seated, ...]
    level: Level
    title: Words | None = None
    played_on: date | None = None
    place: Words | None = None
    inherits: Inheritance | None = None

    @property
    def people(self) -> tuple[Id, ...]:
        return tuple([member.person for seated in self.seats for member in seated.members])

    @property
    def names(self) -> list[Words]:
        """What each seat is called."""
        return [seated.team or seated.members[0].name for seated in self.seats]


class GameOpened(Event):
    """A game's first event. Each game adds all its house rules, defaults included."""

    game: ClassVar[str]
    evening: Evening
    rules_version: int


class GameEnded(Event):
    stored_as = "game.ended"
    status: Literal["finished", "stopped"]
    winners: tuple[Seat, ...]


class MovesRetracted(Event):
    """The state is again what it was after move `to`."""

    stored_as = "game.moves_retracted"
    to: int
    status: Status


class Adjusted(Event):
    """The table departed from the rules. Each game adds the player's new values."""

    seat: Seat
    reason: Words


class OutlineSeen(Event):
    """Stands in the stream of all games with one outline, where an import looks for its own content."""

    stored_as = "game.outline_seen"
    game: Id
    labels: tuple[Words | None, ...]
    """The title and the players' names: enough to tell most such games apart without replaying them."""


PLAY_EVENTS = (GameEnded, MovesRetracted, OutlineSeen)
