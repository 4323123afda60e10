"""Quella Volta in Cui, declared."""

from typing import get_args

from domain.play.game import Game
from domain.quella_volta import commands, narration, record_writer, rules, state, view
from domain.quella_volta.events import QuellaVoltaOpened, TaleEvent
from domain.quella_volta.lost_stories import LOST_STORIES
from domain.quella_volta.moves import QuellaVoltaMove, QuellaVoltaSetUp
from domain.quella_volta.objective_cards import OBJECTIVE_WORDINGS
from domain.quella_volta.objectives import NEEDS
from domain.quella_volta.prompts import PROMPTS
from domain.text.messages import _
from domain.text.wording import Card

QUELLA_VOLTA: Game[state.Tale, commands.Command] = Game(
    key="quella_volta",
    title="Quella Volta in Cui",
    credit=_("By Daniele Beninato (2018)."),
    victory=_("with most Grams of Story"),
    set_up=QuellaVoltaSetUp,
    moves=get_args(QuellaVoltaMove),
    events=(QuellaVoltaOpened, *get_args(TaleEvent)),
    view=view.QuellaVoltaState,
    open=rules.open_game,
    start=state.start,
    open_moves=rules.open_moves,
    turn=lambda tale: tale.turn,
    read=commands.read,
    decide=rules.decide,
    evolve=state.evolve,
    show=view.show,
    narrate=narration.narrate,
    write=record_writer.write,
    write_set_up=record_writer.write_set_up,
    secrets=state.secrets,
    secret_deck="objectives",
    prompts=PROMPTS,
    decks={
        "objectives": [Card(OBJECTIVE_WORDINGS[card], needs=needs) for card, needs in NEEDS.items()],
        "lost_stories": LOST_STORIES,
    },
)
