"""Judges one move: whose turn it is, the moves of every game, and then the game's own rules."""

from collections.abc import Iterable, Sequence
from functools import partial

from domain import limits
from domain.errors import Forbidden, IllegalMove, TooLarge
from domain.events import Event
from domain.play.clerk import Clerk
from domain.play.events import MovesRetracted
from domain.play.game import AnyGame, OpenMove, Registered, Stop, game_of
from domain.play.history import Made, Play
from domain.play.moves import Adjust, End, Move, PlayerMove, Register, Retract
from domain.play.state import State
from domain.play.undoing import undoes_own_move
from domain.register.heritage import HeritageRegistered, item_id
from domain.text.messages import _, verbatim
from domain.text.phrases import BrokenRule, Who, listed


def judge(move: Move, clerk: Clerk) -> Made:
    """The events of the next move of the clerk's game. Raises `IllegalMove`, and then nothing has happened."""
    play = clerk.lens.play
    # A game can always be stopped, or it would hold its world for ever.
    if clerk.move > limits.MOVES + isinstance(move, End):
        raise TooLarge(
            _("A game holds at most {most:,} moves, and then only `end`.", most=limits.MOVES), move=clerk.move
        )
    try:
        _check_own(move, clerk)
        return Made(tuple(_events(play, move, clerk)), move.at)
    except BrokenRule as broken:
        why = verbatim(partial(clerk.lens.say, broken.why))
        advice = expectation(game_of(play), play.state, clerk.lens.names)
        expects = tuple(expected(game_of(play), play.state))
        raise IllegalMove(why, move=clerk.move, rule=broken.rule, expects=expects, advice=advice) from None


def _check_own(move: Move, clerk: Clerk) -> None:
    held = clerk.lens.gate.viewer.seat
    if held and isinstance(move, Retract):
        if not undoes_own_move(clerk.lens.play, held[1], move.to):
            why = _("A seat can undo only its own player's move, and only while that is the last.")
            raise Forbidden(why, move=clerk.move)
    elif held:
        own = isinstance(move, PlayerMove) and not isinstance(move, Adjust) and clerk.seat(move.player) == held[1]
        if not own:
            raise Forbidden(_("A seat link makes only its own player's moves."), move=clerk.move)


def _events(play: Play, move: Move, clerk: Clerk) -> Iterable[Event]:
    game, state = game_of(play), play.state
    if isinstance(move, Retract):
        if move.to > play.move:
            raise BrokenRule("retract", _("`to` must be 0 or an earlier move, at most {last}.", last=play.move))
        return [MovesRetracted(to=move.to, status=play.steps[move.to].state.status)]
    if state.status != "playing":
        raise BrokenRule(
            "over", _("The game has {status}, so `{move}` comes too late.", status=state.status, move=move.move)
        )
    if isinstance(move, End):
        return game.decide(state, Stop())
    if isinstance(move, Register):
        seat, entry = clerk.seat(move.player), item_id(play.evening.id, clerk.move)
        description = clerk.describe(move, seat, entry)
        keepers = play.evening.seats[seat].people
        registered = HeritageRegistered(
            entry=entry, description=description, keepers=keepers, level=play.level, seat=seat
        )
        return [registered, *game.decide(state, Registered(seat))]
    if not isinstance(move, Adjust):
        _check_open(game, state, move, clerk)
    return game.decide(state, game.read(move, state, clerk))


def _check_open(game: AnyGame, state: State, move: Move, clerk: Clerk) -> None:
    seat = clerk.seat(move.player) if isinstance(move, PlayerMove) else None
    seats = [each.seat for each in game.open_moves(state) if each.move == move.move]
    if not seats:
        raise BrokenRule("sequence", _("`{move}` is not open now.", move=move.move))
    if seat is not None and seat not in seats:
        raise BrokenRule("turn", _("It is not {who}'s turn to `{move}`.", who=Who(seat), move=move.move))


def open_moves(game: AnyGame, state: State) -> list[OpenMove]:
    return list(game.open_moves(state)) if state.status == "playing" else []


def expected(game: AnyGame, state: State) -> list[str]:
    return sorted({each.move for each in open_moves(game, state) if each.awaited})


def expectation(game: AnyGame, state: State, names: Sequence[str]) -> str:
    """What the game waits for, in the words of its notation."""
    if state.status != "playing":
        return "The game expects no more moves; only `retract` is open."
    moves = listed([f"`{move}`" for move in expected(game, state)], "or")
    seats = sorted({each.seat for each in game.open_moves(state) if each.awaited and each.seat is not None})
    return f"The game expects {moves} from {listed([names[seat] for seat in seats]) or 'the table'}."
