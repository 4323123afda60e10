"""The events of every game."""

from abc import abstractmethod
from datetime import date
from typing import Annotated, ClassVar, Literal, Self

from pydantic import StringConstraints

from domain.events import Event
from domain.play.worlds import Inheritance
from domain.privacy.levels import Level
from domain.register.heritage import Told
from domain.text.wording import Nature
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


class EnteredFromPaper(Event):
    """The evening is copied from notes, so the archive draws nothing for it."""

    stored_as = "game.entered_from_paper"


class EveningCorrected(Event):
    """All three, as they now are."""

    stored_as = "game.evening_corrected"
    title: Words | None
    played_on: date | None
    place: Words | None

    def of(self, evening: Evening) -> Evening:
        return evening.but(**dict(self))


class DrawCorrected(Event):
    """What a move's teller was really given."""

    stored_as = "game.draw_corrected"
    move: int
    prompt: Annotated[str, StringConstraints(pattern=r"^[a-z]{3,11}(\.[a-z0-9]{1,6})?$")]
    nature: Nature
    drawn: tuple[Words, ...]


class Prompted(Told):
    """A telling whose prompt, or whose cards, chance gave."""

    @abstractmethod
    def redrawn(self, corrected: DrawCorrected) -> Self: ...


class Restated(Value):
    move: int
    keeps: tuple[int | None, ...]
    """Its events from now on: the place of one that it had, or `null` for the next new one."""


class MovesRestated(Event):
    """A throw or a draw was corrected, and these moves came out otherwise. Their new events follow it."""

    stored_as = "game.moves_restated"
    moves: tuple[Restated, ...]


class OutlineSeen(Event):
    """Stands in the stream of all games with one outline, where an import looks for its own content."""

    stored_as = "game.outline_seen"
    game: Id
    labels: tuple[Words | None, ...]
    """The title and the players' names: enough to tell most such games apart without replaying them."""


CORRECTIONS = (EveningCorrected, DrawCorrected, MovesRestated)
PLAY_EVENTS = (GameEnded, MovesRetracted, EnteredFromPaper, *CORRECTIONS, OutlineSeen)
