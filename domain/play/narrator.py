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
from domain.text.phrases import Phrase, Quote, Said, Who
from domain.text.wording import Wording

_ENDINGS = {
    "finished": Wording("La partita è finita.", "The game is over."),
    "stopped": Wording("Il tavolo si ferma qui.", "The table stops early."),
}
_WINS = Wording("{ending} Vince {who}{how}.", "{ending} {who} wins{how}.")
_SHARE = Wording("{ending} Vincono a pari merito {who}{how}.", "{ending} {who} share the win{how}.")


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
    return Wording(" (ha tirato l’archivio)", " (thrown by the archive)") if drawn_by == "archive" else ""


def adjustment(event: Adjusted, values: Sequence[Phrase]) -> Phrase:
    return Phrase(
        "Fuori dalle regole, {who} ora {values}. Il motivo: {reason}",
        "Outside the rules, {who} now {values}. The reason: {reason}",
        who=Who(event.seat),
        values=values,
        reason=Said(event.reason),
    )


def departs_from_rules(step: Step) -> bool:
    return any(isinstance(event, Adjusted) for event in step.events)


def _phrase(event: Event, lens: Lens) -> Phrase | None:
    match event:
        case GameOpened():
            return _opening(event.evening, lens)
        case HeritageRegistered(seat=int(seat), description=entry):
            facts = {"who": Who(seat), "title": Said(entry.title), "text": Quote(entry.text)}
            return Phrase("{who} registra {title}{text}", "{who} registers {title}{text}", **facts)
        case MovesRetracted(to=0):
            return Phrase("Il tavolo torna all’inizio.", "The table goes back to the set-up.")
        case MovesRetracted():
            return Phrase("Il tavolo torna alla mossa {to}.", "The table goes back to move {to}.", to=event.to)
        case GameEnded():
            ending = _ENDINGS[event.status]
            if not event.winners:
                return Phrase(*ending)
            victory = lens.play.game.victory
            how = Phrase(", {victory}", ", {victory}", victory=victory) if victory else ""
            template = _WINS if len(event.winners) == 1 else _SHARE
            return Phrase(*template, ending=ending, who=[Who(seat) for seat in event.winners], how=how)
    return game_of(lens.play).narrate(event, lens)


def _opening(evening: Evening, lens: Lens) -> Phrase:
    players = [
        Phrase(
            "{team} ({members})",
            "{team} ({members})",
            team=Who(seat),
            members=[lens.gate.name(each.person, each.name) for each in seated.members],
        )
        if seated.team
        else Who(seat)
        for seat, seated in enumerate(evening.seats)
    ]
    inherited = evening.inherits.memory.elements if evening.inherits else ()
    memory = Phrase(" Il mondo ricorda {them}.", " The world remembers {them}.", them=inherited) if inherited else ""
    return Phrase(
        "{players} si siedono al tavolo: si gioca a «{game}».{memory}",
        "{players} sit down to {game}.{memory}",
        players=players,
        game=lens.play.game.title,
        memory=memory,
    )
