"""The tale at one moment, and how each event changes it. No rule is applied here."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, assert_never, get_args

from domain.play.state import State
from domain.play.trails import appended
from domain.play.worlds import Element, ElementChanged, Memory, MemoryEvent, remember
from domain.quella_volta import events as happened
from domain.quella_volta.events import Phase, QuellaVoltaOpened, TaleEvent
from domain.quella_volta.moves import Action, Character, QuellaVoltaRules
from domain.values import Seat, Value, Words, replaced

ACTIONS: tuple[Action, ...] = get_args(Action)


class Hero(Value):
    character: Character
    sparks: int = 0
    grams: int = 0
    passed: bool = False
    hand: tuple[Words, ...] = ()
    credits: Sequence[Action] = ()


class Version(Value):
    """One wording of a sentence."""

    seat: Seat
    text: Words
    paid: int


class Newcomer(Value):
    """An element that will enter the world if it is still in the sentence when that is settled."""

    element: Element
    seat: Seat


class Sentence(Value):
    move: int
    action: Action
    versions: Sequence[Version]
    mentions: tuple[Element, ...]
    newcomers: tuple[Newcomer, ...]
    seats: tuple[Seat, ...] = ()
    """All who have worded it."""

    @property
    def speaker(self) -> Seat:
        return self.versions[0].seat

    @property
    def elements(self) -> tuple[Element, ...]:
        return (*self.mentions, *(each.element for each in self.newcomers))


class Tale(State):
    rules: QuellaVoltaRules
    heroes: tuple[Hero, ...]
    world: Memory
    first_player: Seat
    round: int = 0
    phase: Phase = "deal"
    turn: Seat | None = None
    costs: tuple[int, ...] = ()
    sentence: Sentence | None = None
    shown: tuple[happened.Shown, ...] = ()

    def memory(self) -> Memory:
        return self.world

    def elements(self) -> Iterable[Element]:
        return (*self.world.elements, *(each.element for each in (self.sentence.newcomers if self.sentence else ())))

    def cost(self, action: Action) -> int:
        return self.costs[ACTIONS.index(action)]

    def with_hero(self, seat: Seat, **changes: Any) -> "Tale":
        return self.but(heroes=replaced(self.heroes, seat, self.heroes[seat].but(**changes)))


def start(opened: QuellaVoltaOpened) -> Tale:
    assert opened.evening.inherits
    heroes = tuple(Hero(character=character) for character in opened.characters)
    return Tale(
        rules=opened.rules, heroes=heroes, world=opened.evening.inherits.memory, first_player=opened.first_player
    )


def evolve(tale: Tale, event: TaleEvent | MemoryEvent) -> Tale:
    match event:
        case ElementChanged():
            return tale.but(world=remember(tale.world, event))
        case happened.TurnPassed():
            return tale.but(phase=event.phase, turn=event.seat)
        case happened.RoundOpened():
            pairs = zip(tale.heroes, event.sparks, strict=True)
            heroes = tuple(hero.but(sparks=sparks, passed=False, credits=()) for hero, sparks in pairs)
            return tale.but(round=event.round, heroes=heroes, costs=(event.cost,) * len(ACTIONS))
        case happened.ObjectivesDealt():
            hands = zip(tale.heroes, event.cards, strict=True)
            return tale.but(heroes=tuple(hero.but(hand=hero.hand + cards) for hero, cards in hands))
        case happened.StoryRead():
            return tale
        case happened.SentenceSpoken():
            empty = Sentence(
                move=event.sentence, action=event.action, versions=(), mentions=event.mentions, newcomers=()
            )
            costs = replaced(tale.costs, ACTIONS.index(event.action), event.next_cost)
            return _worded(tale.but(costs=costs), empty, event)
        case happened.SentenceBlunted():
            assert tale.sentence
            mentions = tuple(
                each for each in (*tale.sentence.mentions, event.mentions) if each and each != event.replaces
            )
            newcomers = tuple(each for each in tale.sentence.newcomers if each.element != event.replaces)
            return _worded(tale, tale.sentence.but(mentions=mentions, newcomers=newcomers), event)
        case happened.SentenceSettled():
            for credit in event.credits:
                tale = tale.with_hero(credit.seat, credits=appended(tale.heroes[credit.seat].credits, credit.action))
            return tale.but(sentence=None)
        case happened.TokenTaken():
            return tale.but(first_player=event.seat)
        case happened.PlayerPassed():
            return tale.with_hero(event.seat, passed=True)
        case happened.RoundScored():
            heroes = tuple(
                hero.but(grams=hero.grams + shown.grams, hand=tuple(card for card in hero.hand if card != shown.dealt))
                for hero, shown in zip(tale.heroes, event.shown, strict=True)
            )
            return tale.but(heroes=heroes, shown=tale.shown + event.shown)
        case happened.HeroAdjusted():
            return tale.with_hero(
                event.seat, **event.model_dump(include={"sparks", "grams", "passed"}, exclude_none=True)
            )
    assert_never(event)


def _worded(tale: Tale, sentence: Sentence, event: happened.SentenceSpoken | happened.SentenceBlunted) -> Tale:
    version = Version(seat=event.seat, text=event.text, paid=event.paid)
    newcomers = (Newcomer(element=event.introduces, seat=event.seat),) if event.introduces else ()
    sentence = sentence.but(
        versions=appended(sentence.versions, version),
        newcomers=sentence.newcomers + newcomers,
        seats=tuple(dict.fromkeys((*sentence.seats, event.seat))),
    )
    return tale.with_hero(event.seat, sparks=tale.heroes[event.seat].sparks - event.paid).but(sentence=sentence)


def secrets(tales: Sequence[Tale]) -> Mapping[Words, Seat | None]:
    """A dealt card is its holder's alone until it is shown at a scoring or the game is over."""
    if tales[-1].status != "playing":
        return {}
    shown = {each.dealt for tale in tales for each in tale.shown}
    held = ((card, seat) for tale in tales for seat, hero in enumerate(tale.heroes) for card in hero.hand)
    return {card: seat for card, seat in held if card not in shown}
