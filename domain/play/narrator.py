"""Shows a game's states, and tells its moves in sentences."""

from domain.events import Event
from domain.heritage import HeritageRegistered
from domain.phrases import Phrase, Said, Who
from domain.play.events import Adjusted, Evening, GameEnded, GameOpened, MovesRetracted
from domain.play.history import Step
from domain.play.lens import Lens
from domain.play.referee import expected, open_moves
from domain.play.views import OpenMoveView, Standing, StateView


def show(step: Step, lens: Lens) -> StateView:
    game, state, names = lens.play.game, step.state, lens.names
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


def tell(step: Step, lens: Lens) -> list[str]:
    return [lens.say(phrase) for event in lens.play.corrected(step).events if (phrase := _phrase(event, lens))]


def departs_from_rules(step: Step) -> bool:
    return any(isinstance(event, Adjusted) for event in step.events)


def _phrase(event: Event, lens: Lens) -> Phrase | None:
    match event:
        case GameOpened():
            return _opening(event.evening, lens)
        case HeritageRegistered(seat=int(seat), description=entry):
            if entry.text is None:
                return Phrase("{who} registers {title}.", who=Who(seat), title=Said(entry.title))
            return Phrase(
                "{who} registers {title}: {text}", who=Who(seat), title=Said(entry.title), text=Said(entry.text)
            )
        case MovesRetracted(to=0):
            return Phrase("The table goes back to the set-up.")
        case MovesRetracted():
            return Phrase("The table goes back to move {to}.", to=event.to)
        case GameEnded():
            ending = Phrase("The game is over." if event.status == "finished" else "The table stops early.")
            if not event.winners:
                return ending
            template = "{ending} {who} wins{how}." if len(event.winners) == 1 else "{ending} {who} share the win{how}."
            how = f", {lens.play.game.victory}" if lens.play.game.victory else ""
            return Phrase(template, ending=ending, who=[Who(seat) for seat in event.winners], how=how)
    return lens.play.game.narrate(event, lens)


def _opening(evening: Evening, lens: Lens) -> Phrase:
    players = [
        Phrase(
            "{team} ({members})",
            team=Who(seat),
            members=[lens.gate.name(each.person, each.name) for each in seated.members],
        )
        if seated.team
        else Who(seat)
        for seat, seated in enumerate(evening.seats)
    ]
    inherited = evening.inherits.memory.elements if evening.inherits else ()
    template = "{players} sit down to {game}." + " The world remembers {inherited}." * bool(inherited)
    return Phrase(template, players=players, game=lens.play.game.title, inherited=inherited)
