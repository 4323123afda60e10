"""OCAnto's events as the moves of a record."""

from collections.abc import Sequence

from domain.ocanto import events as happened
from domain.ocanto.events import OcantoEvent, OcantoOpened
from domain.ocanto.moves import Escape, OcantoAdjust, OcantoMove, OcantoRoll, PawnValues, Trial, TrialDie, Wait
from domain.play.lens import Lens


def write_set_up(opened: OcantoOpened, players: Sequence[dict[str, object]]) -> dict[str, object]:
    return {"rules": opened.rules}


def write(event: OcantoEvent, lens: Lens) -> OcantoMove | None:
    names = lens.names
    match event:
        case happened.DieRolled(purpose="move"):
            return OcantoRoll(move="roll", player=names[event.seat], dice=list(event.dice))
        case happened.DieRolled():
            return TrialDie(move="trial_die", player=names[event.seat], die=event.dice[0])
        case happened.TrialAttempted():
            return Trial(
                move="trial",
                player=names[event.seat],
                outcome=event.outcome,
                helper=None if event.helper is None else names[event.helper],
                donate=event.donate,
                text=lens.optional(event.text),
                generated=[lens.text(each) for each in event.generated],
                about=event.about,
            )
        case happened.PrisonerWaited():
            return Wait(move="wait", player=names[event.seat])
        case happened.EscapeBegun():
            return Escape(move="escape", player=names[event.seat], level=event.level)
        case happened.PawnAdjusted():
            values = PawnValues.model_validate({field: getattr(event, field) for field in event.given})
            return OcantoAdjust(move="adjust", player=names[event.seat], reason=lens.text(event.reason), set=values)
    return None
