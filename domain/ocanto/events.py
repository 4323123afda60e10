"""OCAnto's events: a storage contract."""

from typing import Annotated, Literal, Self

from pydantic import StringConstraints

from domain.events import Event
from domain.ocanto.board import Cause, Hold, HouseRules, Place
from domain.ocanto.moves import Difficulty, Outcome
from domain.play.events import Adjusted, DrawCorrected, DrawnBy, GameOpened, Prompted
from domain.register.heritage import Telling
from domain.text.wording import Nature
from domain.values import Id, Seat, Value, Words

PromptKey = Annotated[str, StringConstraints(pattern=r"^[a-z]{3,11}(\.([1-6]|easy|medium|hard))?$")]


class Task(Value):
    """A trial that is ready to be attempted."""

    prompt: PromptKey
    prize: int
    for_everyone: int = 0


class OcantoOpened(GameOpened):
    stored_as = "ocanto.game_opened"
    game = "ocanto"
    rules: HouseRules


class KeeperJoined(Event):
    """A player has brought their heritage to the Circle of Keepers."""

    stored_as = "ocanto.keeper_joined"
    seat: Seat


class TurnPassed(Event):
    stored_as = "ocanto.turn_passed"
    seat: Seat
    """Whose turn it now is."""


class DieRolled(Event):
    stored_as = "ocanto.die_rolled"
    seat: Seat
    dice: tuple[int, ...]
    purpose: Literal["move", "trial"]
    drawn_by: DrawnBy


class PawnMoved(Event):
    stored_as = "ocanto.pawn_moved"
    seat: Seat
    to: int
    cause: Cause
    bounced: bool = False


class PawnHeld(Event):
    stored_as = "ocanto.pawn_held"
    seat: Seat
    hold: Hold


class PawnFreed(Event):
    stored_as = "ocanto.pawn_freed"
    seat: Seat
    cause: Literal["swap", "missed_turn", "escape"]


class PlayerArrived(Event):
    stored_as = "ocanto.player_arrived"
    seat: Seat
    first: bool


class TrialCalled(Event):
    stored_as = "ocanto.trial_called"
    seat: Seat
    place: Place
    task: Task | None
    """What may be attempted at once, without the trial die."""


class PromptPicked(Event):
    stored_as = "ocanto.prompt_picked"
    task: Task


class EscapeBegun(Event):
    stored_as = "ocanto.escape_begun"
    seat: Seat
    level: Difficulty
    trials: int
    task: Task


class PrisonerWaited(Event):
    stored_as = "ocanto.prisoner_waited"
    seat: Seat


class TrialAttempted(Prompted):
    stored_as = "ocanto.trial_attempted"
    seat: Seat
    prompt: PromptKey
    nature: Nature
    outcome: Outcome
    helper: Seat | None
    donate: bool
    text: Words | None
    generated: tuple[Words, ...]
    about: Id | None
    trials_left: int

    def telling(self) -> Telling:
        seats = (self.seat,) if self.helper is None else (self.seat, self.helper)
        return Telling(
            self.text, self.prompt, self.nature, seats, self.about, drawn=self.generated, outcome=self.outcome
        )

    def redrawn(self, corrected: DrawCorrected) -> Self:
        return self.but(prompt=corrected.prompt, nature=corrected.nature, generated=corrected.drawn)


class SeedsEarned(Event):
    stored_as = "ocanto.seeds_earned"
    seat: Seat
    seeds: int


class PawnAdjusted(Adjusted):
    stored_as = "ocanto.pawn_adjusted"
    given: tuple[Literal["square", "seeds", "held"], ...]
    """The values that the table named. All three follow as they now are."""
    square: int
    seeds: int
    held: Hold | None


OcantoEvent = (
    KeeperJoined
    | TurnPassed
    | DieRolled
    | PawnMoved
    | PawnHeld
    | PawnFreed
    | PlayerArrived
    | TrialCalled
    | PromptPicked
    | EscapeBegun
    | PrisonerWaited
    | TrialAttempted
    | SeedsEarned
    | PawnAdjusted
)
