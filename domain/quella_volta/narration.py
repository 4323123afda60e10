"""Quella Volta's events in sentences."""

from collections.abc import Iterator
from typing import assert_never

from domain.play.lens import Lens
from domain.play.narrator import adjustment
from domain.play.worlds import ElementDecayed, ElementEntered, ElementForgotten, ElementRecalled, MemoryEvent
from domain.quella_volta import events as happened
from domain.quella_volta.events import TaleEvent
from domain.quella_volta.heroes import DWARF
from domain.quella_volta.objective_cards import OBJECTIVE_WORDINGS
from domain.quella_volta.terms import GRAMS_OF_STORY, LINKS, SPARKS
from domain.text.messages import Message, _
from domain.text.phrases import Quote, Said, Who
from domain.text.wording import Wording

SPEAKS = {
    "plan": _("recalls a plan"),
    "relation": _("recalls a bond"),
    "introduce": _("introduces"),
    "twist": _("adds a twist"),
    "describe": _("describes"),
}
RAISED = _(" at the elf’s raised cost")
LOWERED = _(" at the dwarf’s price")
CHANGES = {
    ElementEntered: _("{it} enters the world with {links}."),
    ElementRecalled: _("{it} rises to {links}."),
    ElementDecayed: _("{it} fades to {links}."),
    ElementForgotten: _("{it} is forgotten."),
}
UNKNOWN_CARD = {
    True: _("{who} met a card that the notes do not name, for {grams}."),
    False: _("{who} missed a card that the notes do not name."),
}
VERDICTS = {
    True: _("{who} met card {card} for {grams}: “{aim}”"),
    False: _("{who} missed card {card}: “{aim}”"),
}


def narrate(event: TaleEvent | MemoryEvent, lens: Lens) -> Message | None:
    match event:
        case happened.TurnPassed() | happened.SentenceSettled():
            return None
        case happened.RoundOpened():
            return _("Round {round} opens.", round=event.round)
        case happened.ObjectivesDealt():
            known = "; ".join(
                lens.say(_("{who} gets {cards}", who=Who(seat), cards=map(Said, cards)))
                for seat, cards in enumerate(event.cards)
                if all(map(lens.read, cards))
            )
            if known:
                return _("Objectives are dealt: {known}.", known=known)
            return _("Secret objectives are dealt.")
        case happened.StoryRead():
            return _("{who} reads a Lost Story{text}", who=Who(event.seat), text=Quote(event.text))
        case happened.SentenceSpoken():
            return _wording(event, SPEAKS[event.action], RAISED if event.raised else "")
        case happened.SentenceBlunted():
            opened = lens.play.opened
            by_dwarf = isinstance(opened, happened.QuellaVoltaOpened) and opened.characters[event.seat] == DWARF
            return _wording(event, _("blunts it"), LOWERED if by_dwarf else "")
        case happened.TokenTaken():
            return _("{who} takes the First Player token.", who=Who(event.seat))
        case happened.PlayerPassed():
            return _("{who} passes.", who=Who(event.seat))
        case happened.RoundScored():
            verdicts = "\n".join(lens.say(_verdict(*each)) for each in enumerate(event.shown))
            return _("Scoring. {verdicts}", verdicts=verdicts)
        case happened.HeroAdjusted():
            return adjustment(event, list(_new_values(event)))
        case ElementEntered() | ElementRecalled() | ElementDecayed() | ElementForgotten():
            return CHANGES[type(event)].filled(it=event.element, links=LINKS.of(event.links))
    assert_never(event)


def _wording(event: happened.SentenceSpoken | happened.SentenceBlunted, does: Wording, power: Wording | str) -> Message:
    facts = {"who": Who(event.seat), "paid": SPARKS.of(event.paid), "text": Quote(event.text)}
    # Translators: {does} is a verb such as “recalls a plan”; {power} is empty, or like “ at the dwarf’s price”.
    return _("{who} {does}{power}, for {paid}{text}", does=does, power=power, **facts)


def _new_values(event: happened.HeroAdjusted) -> Iterator[Message]:
    for unit, amount in ((SPARKS, event.sparks), (GRAMS_OF_STORY, event.grams)):
        if amount is not None:
            yield _("has {amount}", amount=unit.of(amount))
    if event.passed is not None:
        yield _("has passed") if event.passed else _("may speak")


def _verdict(seat: int, shown: happened.Shown) -> Message:
    if shown.card is None:
        return UNKNOWN_CARD[shown.met].filled(who=Who(seat), grams=GRAMS_OF_STORY.of(shown.grams))
    grams, aim = GRAMS_OF_STORY.of(shown.grams), OBJECTIVE_WORDINGS[shown.card]
    return VERDICTS[shown.met].filled(who=Who(seat), card=shown.card, grams=grams, aim=aim)
