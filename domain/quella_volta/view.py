"""A Quella Volta table as a viewer sees it."""

from collections.abc import Sequence
from typing import Literal

from domain.input_types import Shown
from domain.play.history import Play
from domain.play.lens import Lens
from domain.play.views import PlayerView, Standing, StateView, View
from domain.quella_volta.heroes import blunting_cost
from domain.quella_volta.moves import Action, Character
from domain.quella_volta.state import ACTIONS, Hero, Sentence, Tale, Version
from domain.values import WITHHELD


class QuellaVoltaPlayer(PlayerView):
    character: Character
    sparks: int
    grams: int
    passed: bool
    credits: list[Action]
    """From this round's settled sentences."""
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
    """As it was spoken, and then after each blunting."""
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
        sentence=_sentence(tale.sentence, tale, standing["move"], lens) if tale.sentence else None,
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


def _written_down(sentence: Sentence, move: int, play: Play) -> Sequence[Version]:
    """A wording that was only recorded has no words for a correction to supersede, so those are found by its move."""
    if not play.corrections or all(each.text != WITHHELD for each in sentence.versions):
        return sentence.versions
    versions, move = [], next(step.move for step in reversed(play.line(move)) if step.telling)
    for each in reversed(list(sentence.versions)):
        versions.append(each.but(text=play.corrections[move]) if move in play.corrections else each)
        move = play.rewordings[move].earlier if move in play.rewordings else move
    return versions[::-1]


def _wordings(versions: Sequence[Version], lens: Lens) -> list[WordingView]:
    keys, made = [(each.seat, each.text, each.paid) for each in versions], lens.repeated
    new = [key for key in keys if key not in made]
    lens.gate.fetch(lens.play.superseded.get(text, text) for _seat, text, _paid in new)
    for seat, text, paid in new:
        made[seat, text, paid] = WordingView(player=lens.names[seat], text=lens.text(text), paid=paid)
    return [made[key] for key in keys]


def _sentence(sentence: Sentence, tale: Tale, move: int, lens: Lens) -> SentenceView:
    return SentenceView(
        move=sentence.move,
        action=sentence.action,
        wordings=_wordings(_written_down(sentence, move, lens.play), lens),
        mentions=[lens.element(element) for element in sentence.mentions],
        introduces=[lens.element(each.element) for each in sentence.newcomers],
        blunting_costs={
            name: blunting_cost(sentence, hero.character) for name, hero in zip(lens.names, tale.heroes, strict=True)
        },
    )
