"""Mandarin, declared."""

from typing import get_args

from domain.mandarin import commands, narration, record_writer, rules, state, view
from domain.mandarin.events import MandarinEvent, MandarinOpened
from domain.mandarin.moves import MandarinMove, MandarinSetUp
from domain.play.game import Game
from domain.text.messages import _

MANDARIN: Game[state.Market, commands.Command] = Game(
    key="mandarin",
    title="Mandarin",
    credit=_("By Tom Kremer; published by Mattel."),
    set_up=MandarinSetUp,
    moves=get_args(MandarinMove),
    events=(MandarinOpened, *get_args(MandarinEvent)),
    view=view.MandarinState,
    open=rules.open_game,
    start=state.start,
    open_moves=rules.open_moves,
    turn=rules.turn,
    read=commands.read,
    decide=rules.decide,
    evolve=state.evolve,
    show=view.show,
    narrate=narration.narrate,
    write=record_writer.write,
    write_set_up=record_writer.write_set_up,
    secrets=state.secrets,
)
