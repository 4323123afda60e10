"""The table at one moment, and how each event changes it. No rule is applied here."""

from typing import Any, Literal, assert_never

from domain.ocanto import events as happened
from domain.ocanto.board import GOAL, START, Hold, HouseRules, Place
from domain.ocanto.events import OcantoEvent, OcantoOpened, Task
from domain.play.state import State
from domain.values import Seat, Value, replaced


class Pawn(Value):
    square: int = START
    seeds: int = 0
    held: Hold | None = None
    has_rolled: bool = False


class Due(Value):
    """The trial that the player in turn owes."""

    place: Place | Literal["escape"]
    task: Task | None
    die_open: bool
    trials: int = 1


class Table(State):
    rules: HouseRules
    pawns: tuple[Pawn, ...]
    circle: tuple[Seat, ...]
    """Who has yet to register a heritage."""
    turn: Seat | None = None
    due: Due | None = None
    arrivals: tuple[Seat, ...] = ()

    def with_pawn(self, seat: Seat, **changes: Any) -> "Table":
        return self.but(pawns=replaced(self.pawns, seat, self.pawns[seat].but(**changes)))

    def pawn_on(self, square: int, *, other_than: Seat) -> Seat | None:
        """Who is in the way. The start and the goal have room for all."""
        if square in (START, GOAL):
            return None
        return next(
            (seat for seat, pawn in enumerate(self.pawns) if pawn.square == square and seat != other_than), None
        )


def start(opened: OcantoOpened) -> Table:
    seats = range(len(opened.evening.seats))
    circle = tuple(seats) if opened.rules.circle else ()
    return Table(rules=opened.rules, pawns=tuple(Pawn() for _ in seats), circle=circle)


def evolve(table: Table, event: OcantoEvent) -> Table:
    match event:
        case happened.TurnPassed():
            return table.but(turn=event.seat)
        case happened.DieRolled():
            return table if table.pawns[event.seat].has_rolled else table.with_pawn(event.seat, has_rolled=True)
        case happened.PawnMoved():
            return table.with_pawn(event.seat, square=event.to)
        case happened.TrialCalled():
            return table.but(due=Due(place=event.place, task=event.task, die_open=True))
        case happened.PromptPicked():
            return table.but(due=table.due and table.due.but(task=event.task, die_open=False))
        case happened.TrialAttempted():
            return table.but(due=table.due.but(trials=event.trials_left) if table.due and event.trials_left else None)
        case happened.SeedsEarned():
            return table.with_pawn(event.seat, seeds=table.pawns[event.seat].seeds + event.seeds)
        case happened.PawnHeld():
            return table.with_pawn(event.seat, held=event.hold)
        case happened.PawnFreed():
            return table.with_pawn(event.seat, held=None)
        case happened.PlayerArrived():
            return table.but(arrivals=(*table.arrivals, event.seat))
        case happened.KeeperJoined():
            return table.but(circle=tuple(seat for seat in table.circle if seat != event.seat))
        case happened.EscapeBegun():
            return table.but(due=Due(place="escape", task=event.task, die_open=False, trials=event.trials))
        case happened.PrisonerWaited():
            return table
        case happened.PawnAdjusted():
            table = table.with_pawn(event.seat, square=event.square, seeds=event.seeds, held=event.held)
            return table.but(arrivals=tuple(seat for seat in table.arrivals if table.pawns[seat].square == GOAL))
    assert_never(event)
