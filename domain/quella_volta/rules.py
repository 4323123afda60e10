"""Quella Volta's rules: which moves are open, and what comes of each."""

from collections.abc import Iterable, Iterator
from typing import Literal, assert_never

from domain.events import Event
from domain.play.events import Evening, GameEnded
from domain.play.game import OpenMove, Registered, Stop
from domain.play.worlds import ElementEntered, ElementRecalled, decay
from domain.quella_volta import commands
from domain.quella_volta import events as happened
from domain.quella_volta.heroes import DWARF, ELF, HUMAN, blunting_cost, cards_due, new_sparks
from domain.quella_volta.moves import QuellaVoltaSetUp
from domain.quella_volta.objectives import GRAMS, NEEDS, lacking
from domain.quella_volta.settling import settle
from domain.quella_volta.state import Tale, evolve, start
from domain.quella_volta.terms import ACTION_NAMES, CARDS, SPARKS
from domain.text.messages import _
from domain.text.phrases import BrokenRule, Who
from domain.text.wording import Wording
from domain.values import Seat, highest, seats_after

RULES_VERSION = 1
ROUNDS = 3
STORY_LINKS = 3


def open_game(set_up: QuellaVoltaSetUp, evening: Evening) -> Iterator[Event]:
    characters = tuple(player.character for player in set_up.players)
    opened = happened.QuellaVoltaOpened(
        evening=evening,
        rules_version=RULES_VERSION,
        rules=set_up.rules,
        characters=characters,
        first_player=characters.index(DWARF),
    )
    yield opened
    yield from _open_round(start(opened))


def open_moves(tale: Tale) -> list[OpenMove]:
    if tale.phase != "talk":
        return [OpenMove(tale.phase, tale.turn)]
    bluntings = [OpenMove("blunt", seat, awaited=False) for seat in range(len(tale.heroes)) if tale.sentence]
    return [OpenMove("act", tale.turn), OpenMove("pass", tale.turn), *bluntings]


def decide(tale: Tale, command: commands.Command | Registered | Stop) -> Iterable[Event]:
    match command:
        case commands.DealCards():
            return _deal(tale, command)
        case commands.ReadStory():
            return _story(tale, command)
        case commands.Speak():
            return _speak(tale, command)
        case commands.BluntSentence():
            return [_blunt(tale, command)]
        case commands.PassTurn(seat):
            passed = happened.PlayerPassed(seat=seat)
            return [passed, *_pass_turn(evolve(tale, passed), seat)]
        case commands.ScoreRound():
            return _score(tale, command)
        case commands.AdjustHero():
            return _adjust(tale, command)
        case Registered():
            return []
        case Stop():
            return [*settle(tale), _ending(tale, "stopped")]
    assert_never(command)


def _open_round(tale: Tale) -> Iterator[Event]:
    sparks = tuple(hero.sparks + new_sparks(hero.character) for hero in tale.heroes)
    yield happened.RoundOpened(round=tale.round + 1, sparks=sparks, cost=1)
    if tale.rules.objectives == "dealt":
        yield happened.TurnPassed(phase="deal", seat=None)
    else:
        yield happened.TurnPassed(phase="story", seat=tale.first_player)


def _deal(tale: Tale, deal: commands.DealCards) -> Iterator[Event]:
    for seat, (hero, hand) in enumerate(zip(tale.heroes, deal.new, strict=True)):
        if len(hand) != (due := cards_due(hero.character, tale.round)):
            raise BrokenRule("deal", _("{who} gets {cards} in this round.", who=Who(seat), cards=CARDS.of(due)))
    cards = [*(each.card for each in tale.shown), *(card for hand in deal.held + deal.new for card in hand.values())]
    if len(set(cards)) < len(cards):
        raise BrokenRule("deal", _("No card is dealt twice in a game, and one of these would be."))
    yield happened.ObjectivesDealt(cards=tuple(tuple(hand) for hand in deal.new), drawn_by=deal.drawn_by)
    yield happened.TurnPassed(phase="story", seat=tale.first_player)


def _story(tale: Tale, story: commands.ReadStory) -> Iterator[Event]:
    yield happened.StoryRead(seat=story.seat, text=story.text, elements=story.elements)
    for element in story.elements:
        if (links := tale.world.links(element)) == 0:
            yield ElementEntered(element=element, links=STORY_LINKS, seat=story.seat)
        elif links < STORY_LINKS:
            yield ElementRecalled(element=element, links=STORY_LINKS)
    yield happened.TurnPassed(phase="talk", seat=tale.first_player)


def _speak(tale: Tale, speak: commands.Speak) -> Iterator[Event]:
    if speak.raised and tale.heroes[speak.seat].character != ELF:
        raise BrokenRule("power", _("Only the elf, Dieb, may `raise_cost`."))
    counter = tale.cost(speak.action)
    # Translators: A sentence, as the {what} of “This {what} costs {price}”.
    paid = _afford(tale, speak.seat, counter + speak.raised, _("`{action}`", action=speak.action))
    yield from settle(tale)
    yield happened.SentenceSpoken(**speak._asdict(), paid=paid, next_cost=counter + 1)
    if speak.action == "describe":
        yield happened.TokenTaken(seat=speak.seat)
    yield from _pass_turn(tale, speak.seat)


def _blunt(tale: Tale, blunt: commands.BluntSentence) -> Event:
    assert tale.sentence
    sentence, character = tale.sentence, tale.heroes[blunt.seat].character
    if blunt.introduces and character != HUMAN:
        raise BrokenRule("power", _("Only the human, Duilar, may bring in a new element while blunting."))
    if blunt.mentions in sentence.mentions:
        raise BrokenRule("blunting", _("{element} is already in the sentence.", element=blunt.mentions))
    paid = _afford(tale, blunt.seat, blunting_cost(sentence, character), _("blunting"))
    return happened.SentenceBlunted(**blunt._asdict(), sentence=sentence.move, action=sentence.action, paid=paid)


def _afford(tale: Tale, seat: Seat, price: int, what: Wording) -> int:
    if price > (sparks := tale.heroes[seat].sparks):
        facts = {"what": what, "price": SPARKS.of(price), "who": Who(seat), "sparks": sparks}
        why = _("This {what} costs {price}, and {who} has only {sparks}.", **facts)
        raise BrokenRule("sparks", why)
    return price


def _pass_turn(tale: Tale, seat: Seat) -> Iterator[Event]:
    talker = next((each for each in seats_after(seat, len(tale.heroes)) if not tale.heroes[each].passed), None)
    if talker is None:
        yield from settle(tale)
    yield happened.TurnPassed(phase="score" if talker is None else "talk", seat=talker)


def _score(tale: Tale, score: commands.ScoreRound) -> Iterator[Event]:
    # Credits are checked before hands, so that this refusal says nothing about who holds the card.
    for seat, (hero, verdict) in enumerate(zip(tale.heroes, score.verdicts, strict=True)):
        if verdict.met and verdict.card and (missing := lacking(verdict.card, hero.credits)):
            why = _(
                "Card {card} needs {needs}, and {who} lacks a credit for {missing} in this round.",
                card=verdict.card,
                needs=[ACTION_NAMES[each] for each in NEEDS[verdict.card]],
                who=Who(seat),
                missing=[ACTION_NAMES[each] for each in missing],
            )
            raise BrokenRule("objective", why)
    dealt = [_card_in_hand(tale, score, seat) for seat in range(len(tale.heroes))]
    cards = [*(each.card for each in tale.shown), *(verdict.card for verdict in score.verdicts)]
    if twice := [card for card in set(cards) if card and cards.count(card) > 1]:
        raise BrokenRule(
            "objective", _("No card is scored twice in a game, and card {card} would be.", card=min(twice))
        )

    prize = GRAMS.get(sum(verdict.met for verdict in score.verdicts), 0)
    scored = happened.RoundScored(
        shown=tuple(
            happened.Shown(card=verdict.card, met=verdict.met, grams=prize * verdict.met, dealt=secret)
            for verdict, secret in zip(score.verdicts, dealt, strict=True)
        )
    )
    yield scored
    yield from decay(tale.world)
    yield from _open_round(tale) if tale.round < ROUNDS else [_ending(evolve(tale, scored), "finished")]


def _card_in_hand(tale: Tale, score: commands.ScoreRound, seat: Seat) -> str | None:
    if tale.rules.objectives == "table":
        return None
    for secret, card in score.held[seat].items():
        if card == score.verdicts[seat].card:
            return secret
    why = _("{who} shows a card from outside their hand.", who=_("A player") if score.discreet else Who(seat))
    raise BrokenRule("objective", why)


def _ending(tale: Tale, status: Literal["finished", "stopped"]) -> GameEnded:
    return GameEnded(status=status, winners=highest(hero.grams for hero in tale.heroes))


def _adjust(tale: Tale, adjust: commands.AdjustHero) -> Iterator[Event]:
    seat, values = adjust.seat, adjust.values
    if tale.phase != "talk" and values.passed not in (None, tale.heroes[seat].passed):
        raise BrokenRule("adjust", _("`passed` can change only while the heroes are talking. To go back, `retract`."))
    adjusted = happened.HeroAdjusted(seat=seat, reason=adjust.reason, **dict(values))
    yield adjusted
    if values.passed and tale.phase == "talk" and tale.turn == seat:
        yield from _pass_turn(evolve(tale, adjusted), seat)
