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
from domain.text.phrases import Phrase, Quote, Said, Who
from domain.text.wording import Wording

SPEAKS = {
    "plan": Wording("ricorda un piano", "recalls a plan"),
    "relation": Wording("ricorda una relazione", "recalls a bond"),
    "introduce": Wording("introduce una novità", "introduces"),
    "twist": Wording("aggiunge un colpo di scena", "adds a twist"),
    "describe": Wording("descrive", "describes"),
}
RAISED = Wording(" al costo rialzato dell’elfo", " at the elf’s raised cost")
LOWERED = Wording(" al prezzo del nano", " at the dwarf’s price")
CHANGES = {
    ElementEntered: Wording("{it} entra nel mondo con {links}.", "{it} enters the world with {links}."),
    ElementRecalled: Wording("{it} sale a {links}.", "{it} rises to {links}."),
    ElementDecayed: Wording("{it} scende a {links}.", "{it} fades to {links}."),
    ElementForgotten: Wording("{it} cade nell’oblio.", "{it} is forgotten."),
}
VERDICTS = {
    True: Wording(
        "{who} ha realizzato la carta {card}, per {grams}: «{aim}»", "{who} met card {card} for {grams}: “{aim}”"
    ),
    False: Wording("{who} ha mancato la carta {card}: «{aim}»", "{who} missed card {card}: “{aim}”"),
}


def narrate(event: TaleEvent | MemoryEvent, lens: Lens) -> Phrase | None:
    match event:
        case happened.TurnPassed() | happened.SentenceSettled():
            return None
        case happened.RoundOpened():
            return Phrase("Si apre il round {round}.", "Round {round} opens.", round=event.round)
        case happened.ObjectivesDealt():
            known = "; ".join(
                lens.say(Phrase("{who} riceve {cards}", "{who} gets {cards}", who=Who(seat), cards=map(Said, cards)))
                for seat, cards in enumerate(event.cards)
                if all(map(lens.read, cards))
            )
            if known:
                return Phrase(
                    "Si distribuiscono gli obiettivi: {known}.", "Objectives are dealt: {known}.", known=known
                )
            return Phrase("Si distribuiscono gli obiettivi segreti.", "Secret objectives are dealt.")
        case happened.StoryRead():
            return Phrase(
                "{who} legge una Storia Perduta{text}",
                "{who} reads a Lost Story{text}",
                who=Who(event.seat),
                text=Quote(event.text),
            )
        case happened.SentenceSpoken():
            return _wording(event, SPEAKS[event.action], RAISED if event.raised else "")
        case happened.SentenceBlunted():
            opened = lens.play.opened
            by_dwarf = isinstance(opened, happened.QuellaVoltaOpened) and opened.characters[event.seat] == DWARF
            return _wording(event, Wording("smussa la frase", "blunts it"), LOWERED if by_dwarf else "")
        case happened.TokenTaken():
            return Phrase(
                "{who} prende il segnalino di Primo Giocatore.",
                "{who} takes the First Player token.",
                who=Who(event.seat),
            )
        case happened.PlayerPassed():
            return Phrase("{who} passa.", "{who} passes.", who=Who(event.seat))
        case happened.RoundScored():
            verdicts = "\n".join(lens.say(_verdict(*each)) for each in enumerate(event.shown))
            return Phrase("Si contano i punti. {verdicts}", "Scoring. {verdicts}", verdicts=verdicts)
        case happened.HeroAdjusted():
            return adjustment(event, list(_new_values(event)))
        case ElementEntered() | ElementRecalled() | ElementDecayed() | ElementForgotten():
            return Phrase(*CHANGES[type(event)], it=event.element, links=LINKS.of(event.links))
    assert_never(event)


def _wording(event: happened.SentenceSpoken | happened.SentenceBlunted, does: Wording, power: Wording | str) -> Phrase:
    return Phrase(
        "{who} {does}{power}, per {paid}{text}",
        "{who} {does}{power}, for {paid}{text}",
        who=Who(event.seat),
        does=does,
        power=power,
        paid=SPARKS.of(event.paid),
        text=Quote(event.text),
    )


def _new_values(event: happened.HeroAdjusted) -> Iterator[Phrase]:
    for unit, amount in ((SPARKS, event.sparks), (GRAMS_OF_STORY, event.grams)):
        if amount is not None:
            yield Phrase("ha {amount}", "has {amount}", amount=unit.of(amount))
    if event.passed is not None:
        yield Phrase("ha passato", "has passed") if event.passed else Phrase("può parlare", "may speak")


def _verdict(seat: int, shown: happened.Shown) -> Phrase:
    grams, aim = GRAMS_OF_STORY.of(shown.grams), OBJECTIVE_WORDINGS[shown.card]
    return Phrase(*VERDICTS[shown.met], who=Who(seat), card=shown.card, grams=grams, aim=aim)
