"""Quella Volta's events in sentences."""

from collections.abc import Iterator
from typing import assert_never

from domain.phrases import Phrase, Said, Who, counted
from domain.play.lens import Lens
from domain.quella_volta import events as happened
from domain.quella_volta.events import TaleEvent
from domain.quella_volta.heroes import DWARF
from domain.quella_volta.objective_cards import OBJECTIVE_WORDINGS
from domain.worlds import ElementDecayed, ElementEntered, ElementForgotten, ElementRecalled, MemoryEvent

SPEAKS = {
    "plan": "recalls a plan",
    "relation": "recalls a bond",
    "introduce": "introduces",
    "twist": "adds a twist",
    "describe": "describes",
}


def narrate(event: TaleEvent | MemoryEvent, lens: Lens) -> Phrase | None:
    match event:
        case happened.TurnPassed() | happened.SentenceSettled():
            return None
        case happened.RoundOpened():
            return Phrase("Round {round} opens.", round=event.round)
        case happened.ObjectivesDealt():
            known = [
                Phrase("{who} gets {cards}", who=Who(seat), cards=[Said(card) for card in cards])
                for seat, cards in enumerate(event.cards)
                if all(map(lens.read, cards))
            ]
            return Phrase(
                "Objectives are dealt: {known}." if known else "Secret objectives are dealt.",
                known="; ".join(map(lens.say, known)),
            )
        case happened.StoryRead():
            return Phrase("{who} reads a Lost Story: {text}", who=Who(event.seat), text=Said(event.text))
        case happened.SentenceSpoken():
            return _wording(event, SPEAKS[event.action] + " at the elf’s raised cost" * event.raised)
        case happened.SentenceBlunted():
            opened = lens.play.opened
            by_dwarf = isinstance(opened, happened.QuellaVoltaOpened) and opened.characters[event.seat] == DWARF
            return _wording(event, "blunts it" + " at the dwarf’s price" * by_dwarf)
        case happened.TokenTaken():
            return Phrase("{who} takes the First Player token.", who=Who(event.seat))
        case happened.PlayerPassed():
            return Phrase("{who} passes.", who=Who(event.seat))
        case happened.RoundScored():
            return Phrase(
                "Scoring. {verdicts}", verdicts=" ".join(lens.say(_verdict(*each)) for each in enumerate(event.shown))
            )
        case happened.HeroAdjusted():
            return Phrase(
                "Outside the rules, {who} now {values}. The reason: {reason}",
                who=Who(event.seat),
                values=list(_new_values(event)),
                reason=Said(event.reason),
            )
        case ElementEntered():
            return Phrase("{it} enters the world with {links}.", it=event.element, links=counted(event.links, "link"))
        case ElementRecalled():
            return Phrase("{it} rises to {links}.", it=event.element, links=counted(event.links, "link"))
        case ElementDecayed():
            return Phrase("{it} fades to {links}.", it=event.element, links=counted(event.links, "link"))
        case ElementForgotten():
            return Phrase("{it} is forgotten.", it=event.element)
    assert_never(event)


def _wording(event: happened.SentenceSpoken | happened.SentenceBlunted, does: str) -> Phrase:
    paid = counted(event.paid, "Spark")
    return Phrase("{who} {does}, for {paid}: {text}", who=Who(event.seat), does=does, paid=paid, text=Said(event.text))


def _new_values(event: happened.HeroAdjusted) -> Iterator[str]:
    if event.sparks is not None:
        yield f"has {counted(event.sparks, 'Spark')}"
    if event.grams is not None:
        yield f"has {counted(event.grams, 'Gram')}"
    if event.passed is not None:
        yield "has passed" if event.passed else "may speak"


def _verdict(seat: int, shown: happened.Shown) -> Phrase:
    template = "{who} met card {card} for {grams}: “{aim}”" if shown.met else "{who} missed card {card}: “{aim}”"
    aim = OBJECTIVE_WORDINGS[shown.card].en
    return Phrase(template, who=Who(seat), card=shown.card, grams=counted(shown.grams, "Gram"), aim=aim)
