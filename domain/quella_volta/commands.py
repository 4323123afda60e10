"""What a player asks of the rules, once names, texts and chance are settled."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.play.clerk import Clerk
from domain.play.events import DrawnBy
from domain.play.set_up import NewElement
from domain.play.worlds import Element
from domain.quella_volta import moves
from domain.quella_volta.heroes import cards_due
from domain.quella_volta.moves import Action, HeroValues, QuellaVoltaMove, Verdict
from domain.quella_volta.objectives import NEEDS
from domain.quella_volta.settling import settled
from domain.quella_volta.state import Tale
from domain.quella_volta.terms import IN_THE_SENTENCE, IN_THE_WORLD
from domain.text.messages import _
from domain.text.names import fold, tidy
from domain.text.phrases import BrokenRule, quoted
from domain.values import Seat, Words

Hand = dict[Words, int]
"""Secret cards, opened for the rules alone."""


class DealCards(NamedTuple):
    new: list[Hand]
    held: list[Hand]
    drawn_by: DrawnBy


class ReadStory(NamedTuple):
    seat: Seat
    text: Words
    elements: tuple[Element, ...]


class Speak(NamedTuple):
    sentence: int
    seat: Seat
    action: Action
    text: Words
    mentions: tuple[Element, ...]
    introduces: Element | None
    raised: bool


class BluntSentence(NamedTuple):
    seat: Seat
    text: Words
    replaces: Element | None
    mentions: Element | None
    introduces: Element | None


class PassTurn(NamedTuple):
    seat: Seat


class ScoreRound(NamedTuple):
    verdicts: list[Verdict]
    held: list[Hand]
    discreet: bool
    """Whether a refusal must not help its reader to guess who holds what."""


class AdjustHero(NamedTuple):
    seat: Seat
    reason: Words
    values: HeroValues


Command = DealCards | ReadStory | Speak | BluntSentence | PassTurn | ScoreRound | AdjustHero


def read(move: QuellaVoltaMove, tale: Tale, clerk: Clerk) -> Command:
    match move:
        case moves.Deal():
            return _deal(move, tale, clerk)
        case moves.Story():
            return _story(move, tale, clerk)
        case moves.Act():
            seat, tale = clerk.seat(move.player), settled(tale)
            mentions = dict.fromkeys(clerk.element(name, tale.world.elements, IN_THE_WORLD) for name in move.mentions)
            introduces = _introduce(move.introduces, seat, tale, clerk)
            text = clerk.words(move.text, seat)
            return Speak(clerk.move, seat, move.action, text, tuple(mentions), introduces, move.raise_cost)
        case moves.Blunt():
            return _blunt(move, tale, clerk)
        case moves.Pass():
            return PassTurn(clerk.seat(move.player))
        case moves.Score():
            may_not_know = clerk.lens.play.from_paper and tale.rules.objectives == "table"
            if not may_not_know and any(each.card is None for each in move.results.values()):
                why = _("A card can be unknown only in an evening from paper that was played with real cards.")
                raise Malformed(why, move=clerk.move)
            discreet = clerk.live and not clerk.lens.gate.viewer.operator
            return ScoreRound(clerk.for_each_player(move.results, "results"), _held(tale, clerk), discreet)
        case moves.QuellaVoltaAdjust():
            seat = clerk.seat(move.player)
            return AdjustHero(seat, clerk.words(move.reason, seat), move.set)
    assert_never(move)


def _held(tale: Tale, clerk: Clerk) -> list[Hand]:
    return [{card: int(clerk.opened(card)) for card in hero.hand} for hero in tale.heroes]


def _deal(move: moves.Deal, tale: Tale, clerk: Clerk) -> DealCards:
    held = _held(tale, clerk)
    if move.cards is None:
        out = {*(each.card for each in tale.shown), *(card for hand in held for card in hand.values())}
        deck, chance = [card for card in NEEDS if card not in out], clerk.chance("cards")
        due = [cards_due(hero.character, tale.round) for hero in tale.heroes]
        hands = [[deck.pop(chance.choice(range(len(deck)))) for _ in range(count)] for count in due]
    else:
        hands = clerk.for_each_player(move.cards, "cards")
    new = [{clerk.secret(str(card)): card for card in hand} for hand in hands]
    return DealCards(new, held, "archive" if move.cards is None else "table")


def _story(move: moves.Story, tale: Tale, clerk: Clerk) -> ReadStory:
    seat = clerk.seat(move.player)
    highlighted: dict[str, Element] = {}
    present = list(tale.world.elements)
    for given in move.elements:
        if fold(given.name) not in highlighted:
            known = clerk.find_element(given.name, tale.world.elements)
            highlighted[fold(given.name)] = known or _new_element(given, seat, tale, present, clerk)
            present += [] if known else [highlighted[fold(given.name)]]
    return ReadStory(seat, clerk.words(move.text, seat), tuple(highlighted.values()))


def _blunt(move: moves.Blunt, tale: Tale, clerk: Clerk) -> BluntSentence:
    assert tale.sentence
    seat, sentence = clerk.seat(move.player), tale.sentence
    if clerk.is_new and len(sentence.versions) > limits.BLUNTINGS:
        why = _("A sentence takes at most {most} bluntings.", most=limits.BLUNTINGS)
        advice = "" if clerk.live else "To import an older record with more, give it an `id`: any new UUID."
        raise TooLarge(why, move=clerk.move, advice=advice)
    latest = clerk.lens.text(sentence.versions[-1].text)
    if isinstance(latest, str) and isinstance(move.text, str) and tidy(latest) == tidy(move.text):
        raise BrokenRule("blunting", _("A blunting's `text` must differ from the sentence's latest wording."))
    return BluntSentence(
        seat,
        # The new wording still holds the words of everyone who worded it before.
        clerk.words(move.text, *sentence.seats, seat),
        replaces=clerk.element(move.replace, sentence.elements, IN_THE_SENTENCE) if move.replace else None,
        mentions=clerk.element(move.with_, tale.world.elements, IN_THE_WORLD) if move.with_ else None,
        introduces=_introduce(move.introduces, seat, tale, clerk),
    )


def _introduce(given: NewElement | None, seat: Seat, tale: Tale, clerk: Clerk) -> Element | None:
    if given is None:
        return None
    present = list(tale.elements())
    if known := clerk.find_element(given.name, present):
        where = IN_THE_WORLD if tale.world.links(known) else IN_THE_SENTENCE
        why = _("{name} is already in {where}, so it cannot be introduced.", name=quoted(given.name), where=where)
        raise BrokenRule("elements", why)
    return _new_element(given, seat, tale, present, clerk)


def _new_element(given: NewElement, seat: Seat, tale: Tale, present: Sequence[Element], clerk: Clerk) -> Element:
    if len(present) >= limits.ELEMENTS:
        raise BrokenRule("elements", _("A world remembers at most {most} elements at a time.", most=limits.ELEMENTS))
    number = 1 + max([tale.world.numbered, *(element.number for element in present)])
    return Element(number=number, name=clerk.words(given.name, seat), kind=given.kind)
