"""OCAnto's rules: which moves are open, and what comes of each."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Literal, assert_never

from domain.events import Event
from domain.ocanto import events as happened
from domain.ocanto.board import GOAL, HOLDS, JUMPS, journey
from domain.ocanto.commands import AdjustPawn, Attempt, BeginEscape, Command, PickPrompt, Roll, StayInPrison
from domain.ocanto.events import OcantoEvent, Task
from domain.ocanto.moves import OcantoSetUp
from domain.ocanto.prompts import PROMPTS
from domain.ocanto.state import Table, evolve
from domain.ocanto.trials import ESCAPE_TRIALS, check_help, earnings, escape_task, task_for
from domain.play.events import Evening, GameEnded
from domain.play.game import OpenMove, Registered, Stop
from domain.text.messages import _, ngettext
from domain.text.phrases import BrokenRule, Who
from domain.values import Seat, highest, seats_after

RULES_VERSION = 1


def open_game(set_up: OcantoSetUp, evening: Evening) -> Iterator[Event]:
    yield happened.OcantoOpened(evening=evening, rules_version=RULES_VERSION, rules=set_up.rules)
    if not set_up.rules.circle:
        yield happened.TurnPassed(seat=0)


def open_moves(table: Table) -> list[OpenMove]:
    if table.turn is None:
        return [OpenMove("register", seat) for seat in table.circle]
    if table.due:
        moves = ["trial"] * (table.due.task is not None) + ["trial_die"] * table.due.die_open
    else:
        moves = ["escape", "wait"] if table.pawns[table.turn].held == "prison" else ["roll"]
    return [OpenMove(move, table.turn) for move in moves]


def decide(table: Table, command: Command | Registered | Stop) -> Iterable[Event]:
    match command:
        case Roll():
            return _roll(table, command)
        case PickPrompt(seat, die, drawn_by):
            assert table.due
            return [
                happened.DieRolled(seat=seat, dice=(die,), purpose="trial", drawn_by=drawn_by),
                happened.PromptPicked(task=task_for(table.due.place, die)),
            ]
        case Attempt():
            return _attempt(table, command)
        case StayInPrison(seat):
            return [happened.PrisonerWaited(seat=seat), *_pass_turn(table, seat)]
        case BeginEscape(seat, level):
            return [happened.EscapeBegun(seat=seat, level=level, trials=ESCAPE_TRIALS[level], task=escape_task(level))]
        case AdjustPawn():
            return _adjust(table, command)
        case Registered(seat):
            return _join_circle(table, seat)
        case Stop():
            return [_ending(table, "stopped")]
    assert_never(command)


def _after(table: Table, events: Iterable[OcantoEvent]) -> Table:
    return reduce(evolve, events, table)


def _join_circle(table: Table, seat: Seat) -> Iterator[Event]:
    if seat in table.circle:
        yield happened.KeeperJoined(seat=seat)
        if table.circle == (seat,):
            yield from _pass_turn(table, len(table.pawns) - 1)


def _roll(table: Table, roll: Roll) -> Iterator[Event]:
    seat, pawn = roll.seat, table.pawns[roll.seat]
    if len(roll.dice) != (dice := table.rules.dice_from(pawn.square)):
        why = ngettext(
            "From square {square} a pawn throws one die.",
            "From square {square} a pawn throws two dice.",
            dice,
            square=pawn.square,
        )
        raise BrokenRule("dice", why)
    events: list[OcantoEvent] = [happened.DieRolled(seat=seat, dice=roll.dice, purpose="move", drawn_by=roll.drawn_by)]
    legs = list(journey(pawn.square, roll.dice, table.rules, first_roll=not pawn.has_rolled))
    events += [happened.PawnMoved(seat=seat, to=leg.to, cause=leg.cause, bounced=leg.bounced) for leg in legs]

    rests = legs[-1].to
    place = table.rules.place(rests)
    if place in JUMPS:
        rests = JUMPS[place]
        events.append(happened.PawnMoved(seat=seat, to=rests, cause=place))
    if place in HOLDS:
        events.append(happened.PawnHeld(seat=seat, hold=place))
    if (other := table.pawn_on(rests, other_than=seat)) is not None:
        events.append(happened.PawnMoved(seat=other, to=pawn.square, cause="swap"))
        if table.pawns[other].held:
            events.append(happened.PawnFreed(seat=other, cause="swap"))
    if rests == GOAL:
        events.append(happened.PlayerArrived(seat=seat, first=not table.arrivals))

    yield from events
    if place is None:
        yield from _pass_turn(_after(table, events), seat)
    else:
        at_once = Task(prompt="heritage", prize=table.rules.heritage_seeds) if place == "heritage" else None
        yield happened.TrialCalled(seat=seat, place=place, task=at_once)


def _attempt(table: Table, attempt: Attempt) -> Iterator[Event]:
    assert table.due
    assert table.due.task
    task, passed = table.due.task, attempt.outcome == "passed"
    check_help(attempt, task)
    left = table.due.trials - 1 if passed else 0
    nature = PROMPTS[task.prompt].nature
    events: list[OcantoEvent] = [
        happened.TrialAttempted(**attempt._asdict(), prompt=task.prompt, nature=nature, trials_left=left),
        *earnings(attempt, task, len(table.pawns)),
    ]
    if table.due.place == "escape" and passed and not left and table.pawns[attempt.seat].held == "prison":
        events.append(happened.PawnFreed(seat=attempt.seat, cause="escape"))
    yield from events
    if not left:
        yield from _pass_turn(_after(table, events), attempt.seat)


def _pass_turn(table: Table, seat: Seat) -> Iterator[Event]:
    if _is_over(table):
        yield _ending(table, "finished")
        return
    # Those at the Inn are passed over once, so the turn may have to go round twice.
    round_the_table = [each for each in seats_after(seat, len(table.pawns)) if _still_races(table, each)]
    for each in round_the_table:
        if table.pawns[each].held != "inn":
            yield happened.TurnPassed(seat=each)
            return
        yield happened.PawnFreed(seat=each, cause="missed_turn")
    yield happened.TurnPassed(seat=round_the_table[0])


def _still_races(table: Table, seat: Seat) -> bool:
    return table.pawns[seat].square != GOAL and table.pawns[seat].held != "well"


def _is_over(table: Table) -> bool:
    if table.rules.ending == "first":
        return bool(table.arrivals)
    return not any(_still_races(table, seat) for seat in range(len(table.pawns)))


def _ending(table: Table, status: Literal["finished", "stopped"]) -> GameEnded:
    return GameEnded(status=status, winners=highest(pawn.seeds for pawn in table.pawns))


def _adjust(table: Table, new: AdjustPawn) -> Iterator[Event]:
    seat, pawn = new.seat, table.pawns[new.seat]
    square = pawn.square if new.square is None else new.square
    held = new.held if new.held != "unsaid" else pawn.held if square == pawn.square else None
    if (other := table.pawn_on(square, other_than=seat)) is not None:
        raise BrokenRule(
            "adjust", _("A square holds one pawn, and {who} is on {square}.", who=Who(other), square=square)
        )
    if held and table.rules.place(square) != held:
        lies = getattr(table.rules.squares, held)
        raise BrokenRule(
            "adjust", _("Only a pawn on square {lies} can have `held` set to `{held}`.", lies=lies, held=held)
        )

    given: dict[Literal["square", "seeds", "held"], bool] = {
        "square": new.square is not None,
        "seeds": new.seeds is not None,
        "held": new.held != "unsaid",
    }
    events: list[OcantoEvent] = [
        happened.PawnAdjusted(
            seat=seat,
            reason=new.reason,
            given=tuple(field for field, said in given.items() if said),
            square=square,
            seeds=pawn.seeds if new.seeds is None else new.seeds,
            held=held,
        )
    ]
    if square == GOAL and seat not in table.arrivals:
        events.append(happened.PlayerArrived(seat=seat, first=not table.arrivals))
    yield from events

    table = _after(table, events)
    cannot_roll = table.turn == seat and not table.due and (held == "inn" or not _still_races(table, seat))
    if cannot_roll or (table.rules.ending == "first" and table.arrivals):
        yield from _pass_turn(table, seat)
