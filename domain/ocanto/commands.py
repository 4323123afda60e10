"""What a player asks of the rules, once names, texts and chance are settled."""

from typing import Literal, NamedTuple, assert_never

from domain.ocanto.board import Hold
from domain.ocanto.moves import Difficulty, Escape, OcantoAdjust, OcantoMove, OcantoRoll, Outcome, Trial, TrialDie, Wait
from domain.ocanto.state import Table
from domain.play.clerk import Clerk
from domain.play.events import DrawnBy
from domain.values import Id, Seat, Words


class Roll(NamedTuple):
    seat: Seat
    dice: tuple[int, ...]
    drawn_by: DrawnBy


class PickPrompt(NamedTuple):
    seat: Seat
    die: int
    drawn_by: DrawnBy


class Attempt(NamedTuple):
    seat: Seat
    outcome: Outcome
    helper: Seat | None
    donate: bool
    text: Words | None
    generated: tuple[Words, ...]
    about: Id | None


class StayInPrison(NamedTuple):
    seat: Seat


class BeginEscape(NamedTuple):
    seat: Seat
    level: Difficulty


class AdjustPawn(NamedTuple):
    seat: Seat
    reason: Words
    square: int | None
    seeds: int | None
    held: Hold | Literal["unsaid"] | None


Command = Roll | PickPrompt | Attempt | StayInPrison | BeginEscape | AdjustPawn


def read(move: OcantoMove, table: Table, clerk: Clerk) -> Command:
    seat = clerk.seat(move.player)
    match move:
        case OcantoRoll():
            return Roll(seat, *clerk.dice(move.dice, table.rules.dice_from(table.pawns[seat].square)))
        case TrialDie():
            (die,), drawn_by = clerk.dice(None if move.die is None else [move.die], 1, "die")
            return PickPrompt(seat, die, drawn_by)
        case Trial():
            helper = None if move.helper is None else clerk.seat(move.helper)
            speakers = [seat] if helper is None else [seat, helper]
            text = None if move.text is None else clerk.words(move.text, *speakers)
            generated = tuple(clerk.words(each, *speakers) for each in move.generated)
            about = clerk.entry(move.about) if isinstance(move.about, str) else None
            return Attempt(seat, move.outcome, helper, move.donate, text, generated, about)
        case Wait():
            return StayInPrison(seat)
        case Escape():
            return BeginEscape(seat, move.level)
        case OcantoAdjust(set=new):
            held: Hold | Literal["unsaid"] | None = new.held if "held" in new.model_fields_set else "unsaid"
            return AdjustPawn(seat, clerk.words(move.reason, seat), new.square, new.seeds, held)
    assert_never(move)
