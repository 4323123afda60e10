"""An OCAnto table as a viewer sees it."""

from typing import Literal

from domain.ocanto.board import Hold
from domain.ocanto.state import Table
from domain.play.lens import Lens
from domain.play.views import PlayerView, Standing, StateView, View


class OcantoPlayer(PlayerView):
    square: int
    seeds: int
    held: Hold | None


class DueTrial(View):
    place: str
    """The square that called for it, or `escape`."""
    prompt: str | None
    """A key of the game's prompts; `null` until the trial die picks one."""
    prize: int | None
    trials: int
    """How many must still be passed in a row."""


class OcantoState(StateView):
    game: Literal["ocanto"] = "ocanto"
    players: list[OcantoPlayer]
    wanderer: str | None
    trial: DueTrial | None
    dice: int | None
    """How many dice the awaited roll throws."""


def show(table: Table, standing: Standing, lens: Lens) -> OcantoState:
    trial = dice = None
    if table.status == "playing" and (due := table.due):
        prompt, prize = (due.task.prompt, due.task.prize) if due.task else (None, None)
        trial = DueTrial(place=due.place, prompt=prompt, prize=prize, trials=due.trials)
    if "roll" in standing["expects"] and table.turn is not None:
        dice = table.rules.dice_from(table.pawns[table.turn].square)
    return OcantoState(
        **standing,
        players=[
            OcantoPlayer(name=name, square=pawn.square, seeds=pawn.seeds, held=pawn.held)
            for name, pawn in zip(lens.names, table.pawns, strict=True)
        ],
        wanderer=lens.names[table.arrivals[0]] if table.arrivals else None,
        trial=trial,
        dice=dice,
    )
