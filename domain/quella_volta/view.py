"""A Quella Volta table as a viewer sees it."""

from typing import Literal

from domain.input_types import Shown
from domain.play.lens import Lens
from domain.play.views import PlayerView, Standing, StateView, View
from domain.quella_volta.heroes import blunting_cost
from domain.quella_volta.moves import Action, Character
from domain.quella_volta.state import ACTIONS, Hero, Sentence, Tale


class QuellaVoltaPlayer(PlayerView):
    character: Character
    sparks: int
    grams: int
    passed: bool
    credits: list[Action]
    """From this round's settled sentences: up to 30 of each action."""
    hand: list[int]
    """The objectives in hand, without those that are secret from this viewer."""


class WordingView(View):
    player: str
    text: Shown
    paid: int


class SentenceView(View):
    move: int
    action: Action
    wordings: list[WordingView]
    """As it was spoken, and then after each of the latest 29 bluntings."""
    mentions: list[str]
    introduces: list[str]
    blunting_costs: dict[str, int]


class QuellaVoltaState(StateView):
    game: Literal["quella_volta"] = "quella_volta"
    players: list[QuellaVoltaPlayer]
    round: int
    first_player: str
    costs: dict[Action, int]
    world: dict[str, int]
    fading: list[str]
    """The elements that the next scoring will forget, unless they are recalled first."""
    sentence: SentenceView | None
    """The open one."""


def show(tale: Tale, standing: Standing, lens: Lens) -> QuellaVoltaState:
    world = {lens.element(each.element): each.links for each in tale.world.linked}
    return QuellaVoltaState(
        **standing,
        players=[_player(name, hero, lens) for name, hero in zip(lens.names, tale.heroes, strict=True)],
        round=tale.round,
        first_player=lens.names[tale.first_player],
        costs=dict(zip(ACTIONS, tale.costs, strict=True)),
        world=world,
        fading=[name for name, links in world.items() if links == 1],
        sentence=_sentence(tale.sentence, tale, lens) if tale.sentence else None,
    )


def _player(name: str, hero: Hero, lens: Lens) -> QuellaVoltaPlayer:
    return QuellaVoltaPlayer(
        name=name,
        character=hero.character,
        sparks=hero.sparks,
        grams=hero.grams,
        passed=hero.passed,
        credits=list(hero.credits),
        hand=[int(kept.value) for card in hero.hand if (kept := lens.read(card))],
    )


def _sentence(sentence: Sentence, tale: Tale, lens: Lens) -> SentenceView:
    return SentenceView(
        move=sentence.move,
        action=sentence.action,
        wordings=[
            WordingView(player=lens.names[each.seat], text=lens.text(each.text), paid=each.paid)
            for each in sentence.versions
        ],
        mentions=[lens.element(element) for element in sentence.mentions],
        introduces=[lens.element(each.element) for each in sentence.newcomers],
        blunting_costs={
            name: blunting_cost(sentence, hero.character) for name, hero in zip(lens.names, tale.heroes, strict=True)
        },
    )
