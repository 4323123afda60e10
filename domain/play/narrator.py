"""Shows a game's states, and tells its moves in sentences."""

from collections.abc import Sequence

from domain.events import Event
from domain.play.events import Adjusted, DrawnBy, Evening, GameEnded, GameOpened, MovesRetracted
from domain.play.game import game_of
from domain.play.history import Step
from domain.play.lens import Lens
from domain.play.referee import expected, open_moves
from domain.play.views import OpenMoveView, Standing, StateView
from domain.register.heritage import HeritageRegistered
from domain.text.messages import Message, _, ngettext
from domain.text.phrases import Phrase, Quote, Said, Who
from domain.text.wording import Wording
from domain.values import Seat

_ENDINGS = {"finished": _("The game is over."), "stopped": _("The table stops early.")}


def show(step: Step, lens: Lens) -> StateView:
    game, state, names = game_of(lens.play), step.state, lens.names
    moves = open_moves(game, state)
    turn = game.turn(state) if state.status == "playing" else None
    standing = Standing(
        move=step.move,
        status=state.status,
        turn=None if turn is None else names[turn],
        expects=expected(game, state),
        winners=[names[seat] for seat in state.winners],
        open_moves=[
            OpenMoveView(move=each.move, player=None if each.seat is None else names[each.seat]) for each in moves
        ],
    )
    return game.show(state, standing, lens)


def tell(step: Step, lens: Lens, *, quotes: bool = True) -> list[str]:
    events = lens.play.corrected(step).events
    return [lens.say(phrase, quotes=quotes) for event in events if (phrase := _phrase(event, lens))]


def thrown_by(drawn_by: DrawnBy) -> Wording | str:
    # Translators: This is the {by} of the sentences about dice.
    return _(" (thrown by the archive)") if drawn_by == "archive" else ""


def adjustment(event: Adjusted, values: Sequence[Wording | Phrase]) -> Message:
    who, reason = Who(event.seat), Said(event.reason)
    # Translators: {values} lists clauses such as “has passed” and “stands on 12”.
    return _("Outside the rules, {who} now {values}. The reason: {reason}", who=who, values=values, reason=reason)


def departs_from_rules(step: Step) -> bool:
    return any(isinstance(event, Adjusted) for event in step.events)


def _phrase(event: Event, lens: Lens) -> Wording | Phrase | None:
    match event:
        case GameOpened():
            return _opening(event.evening, lens)
        case HeritageRegistered(seat=int(seat), description=entry):
            facts = {"who": Who(seat), "title": Said(entry.title), "text": Quote(entry.text)}
            return _("{who} registers {title}{text}", **facts)
        case MovesRetracted(to=0):
            return _("The table goes back to the set-up.")
        case MovesRetracted():
            return _("The table goes back to move {to}.", to=event.to)
        case GameEnded():
            return _ENDINGS[event.status].then(_winners(event.winners, lens.play.game.victory))
    return game_of(lens.play).narrate(event, lens)


def _winners(seats: Sequence[Seat], how: Wording | None) -> Message | None:
    who = [Who(seat) for seat in seats]
    if not who:
        return None
    if not how:
        return ngettext("{who} wins.", "{who} share the win.", len(who), who=who)
    # Translators: {how} is, for instance, “with most Grams of Story”.
    return ngettext("{who} wins, {how}.", "{who} share the win, {how}.", len(who), who=who, how=how)


def _opening(evening: Evening, lens: Lens) -> Message:
    players: list[Message | Who] = []
    for seat, seated in enumerate(evening.seats):
        if seated.team:
            members = [lens.gate.name(each.person, each.name) for each in seated.members]
            players.append(_("{team} ({members})", team=Who(seat), members=members))
        else:
            players.append(Who(seat))
    inherited = evening.inherits.memory.elements if evening.inherits else ()
    opening = _("{players} sit down to {game}.", players=players, game=lens.play.game.title)
    return opening.then(_("The world remembers {them}.", them=inherited) if inherited else None)
