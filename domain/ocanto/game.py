"""OCAnto, declared."""

from typing import get_args

from domain.ocanto import commands, generator, generator_words, narration, record_writer, rules, state, view
from domain.ocanto.events import OcantoEvent, OcantoOpened
from domain.ocanto.moves import OcantoMove, OcantoSetUp
from domain.ocanto.prompts import PROMPTS
from domain.play.game import Game
from domain.text.messages import _
from domain.text.wording import Card

GENERATOR = {
    "words": generator_words.WORDS,
    "contrasts": generator.CONTRASTS,
    "themes": generator.THEMES,
    "easy": generator.EASY,
    "medium": generator.MEDIUM,
    "hard": generator.HARD,
}

OCANTO: Game[state.Table, commands.Command] = Game(
    key="ocanto",
    title="Il Gioco dell’OCAnto",
    credit=_("A storytelling Game of the Goose, which belongs to its authors."),
    victory=_("with most Seeds and the title of Keeper of Memory"),
    set_up=OcantoSetUp,
    moves=get_args(OcantoMove),
    events=(OcantoOpened, *get_args(OcantoEvent)),
    view=view.OcantoState,
    open=rules.open_game,
    start=state.start,
    open_moves=rules.open_moves,
    turn=lambda table: table.turn,
    read=commands.read,
    decide=rules.decide,
    evolve=state.evolve,
    show=view.show,
    narrate=narration.narrate,
    write=record_writer.write,
    write_set_up=record_writer.write_set_up,
    prompts=PROMPTS,
    decks={name: [Card(wording) for wording in deck] for name, deck in GENERATOR.items()},
)
