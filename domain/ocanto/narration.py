"""OCAnto's events in sentences."""

from typing import assert_never

from domain.ocanto import events as happened
from domain.ocanto.events import OcantoEvent
from domain.ocanto.prompts import PROMPTS
from domain.play.lens import Lens
from domain.play.narrator import thrown_by
from domain.text.phrases import Phrase, Quote, Said, Unit, Who
from domain.text.wording import Wording

SEEDS = Unit(Wording("Seme", "Seed"), Wording("Semi", "Seeds"))
AT_PLACE = {
    "bridge": Wording("al Ponte", "at the Bridge"),
    "poet": Wording("dal Poeta", "at the Poet"),
    "inn": Wording("all’Osteria", "at the Inn"),
    "well": Wording("al Pozzo", "at the Well"),
    "mother": Wording("dalla Mamma che Canta", "at the Singing Mother"),
    "maze": Wording("al Labirinto", "at the Maze"),
    "storyteller": Wording("dal Cantastorie", "at the Storyteller"),
    "prison": Wording("in Prigione", "at the Prison"),
    "death": Wording("davanti alla Morte", "at Death"),
    "heritage": Wording("sulla casella del Patrimonio", "at a Heritage square"),
}
MOVED = {
    "dice": Wording("La pedina {goes} alla casella {to}.", "The pawn {goes} to {to}."),
    "goose": Wording(
        "Un’oca la porta con sé, e la pedina {goes} alla casella {to}.", "A goose takes it on, and it {goes} to {to}."
    ),
    "nine": Wording(
        "Per la Regola del 9 la pedina vola alla casella {to}.", "By the Rule of 9 the pawn goes straight to {to}."
    ),
    "bridge": Wording("Il Ponte porta alla casella {to}.", "The Bridge leads to {to}."),
    "maze": Wording("Il Labirinto riporta alla casella {to}.", "The Maze leads to {to}."),
    "death": Wording("La Morte la rimanda alla partenza.", "Death sends it back to the start."),
    "swap": Wording("Lì c’era {who}, che va alla casella {to}.", "{who} was there, and goes to {to}."),
}
FREED = {
    "swap": Wording("{who} torna in gioco.", "{who} is free."),
    "missed_turn": Wording("{who} salta un turno all’Osteria.", "{who} misses a turn at the Inn."),
    "escape": Wording("{who} esce di Prigione.", "{who} is out of Prison."),
}
ESCAPES = {
    "easy": Unit(Wording("prova facile", "easy trial"), Wording("prove facili", "easy trials")),
    "medium": Unit(Wording("prova media", "medium trial"), Wording("prove medie", "medium trials")),
    "hard": Unit(Wording("prova difficile", "hard trial"), Wording("prove difficili", "hard trials")),
}
THROWN = {
    "move": Wording("{who} tira {dice}{by}.", "{who} throws {dice}{by}."),
    "trial": Wording("Il dado della prova di {who} segna {dice}{by}.", "{who}’s trial die shows {dice}{by}."),
}
OUTCOMES = {
    "passed": Wording("{who} supera la prova", "{who} passes the trial"),
    "failed": Wording("{who} rinuncia alla prova", "{who} declines the trial"),
}


def narrate(event: OcantoEvent, lens: Lens) -> Phrase | None:
    match event:
        case happened.KeeperJoined() | happened.TurnPassed():
            return None
        case happened.DieRolled():
            return Phrase(*THROWN[event.purpose], who=Who(event.seat), dice=event.dice, by=thrown_by(event.drawn_by))
        case happened.PawnMoved():
            goes = Wording("rimbalza", "bounces back") if event.bounced else Wording("va", "goes")
            return Phrase(*MOVED[event.cause], who=Who(event.seat), goes=goes, to=event.to)
        case happened.PawnHeld():
            return Phrase(
                "{who} si ferma {place}.", "{who} is held {place}.", who=Who(event.seat), place=AT_PLACE[event.hold]
            )
        case happened.PawnFreed():
            return Phrase(*FREED[event.cause], who=Who(event.seat))
        case happened.PlayerArrived(first=True):
            return Phrase(
                "{who} arriva prima di tutti, ed è Viandante dell’OCAnto.",
                "{who} arrives first, and is the Wanderer.",
                who=Who(event.seat),
            )
        case happened.PlayerArrived():
            return Phrase("{who} arriva.", "{who} arrives.", who=Who(event.seat))
        case happened.TrialCalled():
            return Phrase("C’è una prova {place}.", "A trial is due {place}.", place=AT_PLACE[event.place])
        case happened.PromptPicked(task=task):
            more = Phrase(", e {each} a tutti", ", and {each} for everyone", each=task.for_everyone)
            return Phrase(
                "Per {prize}{more}: {prompt}",
                "For {prize}{more}: {prompt}",
                prize=SEEDS.of(task.prize),
                more=more if task.for_everyone else "",
                prompt=PROMPTS[task.prompt].wording,
            )
        case happened.EscapeBegun():
            trials = ESCAPES[event.level].of(event.trials)
            return Phrase(
                "{who} tenta la fuga con {trials}.",
                "{who} tries to escape by {trials}.",
                who=Who(event.seat),
                trials=trials,
            )
        case happened.PrisonerWaited():
            return Phrase("{who} aspetta in Prigione.", "{who} waits in Prison.", who=Who(event.seat))
        case happened.TrialAttempted():
            return _attempt(event, lens)
        case happened.SeedsEarned():
            return Phrase(
                "{who} guadagna {seeds}.", "{who} earns {seeds}.", who=Who(event.seat), seeds=SEEDS.of(event.seeds)
            )
        case happened.PawnAdjusted():
            return Phrase(
                "Fuori dalle regole, {who} ora è alla casella {square} con {seeds}{held}. Il motivo: {reason}",
                "Outside the rules, {who} is now on {square} with {seeds}{held}. The reason: {reason}",
                who=Who(event.seat),
                square=event.square,
                seeds=SEEDS.of(event.seeds),
                held=Phrase(", e resta {place}", ", held {place}", place=AT_PLACE[event.held]) if event.held else "",
                reason=Said(event.reason),
            )
    assert_never(event)


def _attempt(event: happened.TrialAttempted, lens: Lens) -> Phrase:
    parts = [OUTCOMES[event.outcome]]
    facts: dict[str, object] = {"who": Who(event.seat), "text": Quote(event.text)}
    if event.helper is not None:
        parts.append(Wording(" con l’aiuto di {helper}", " with the help of {helper}"))
        facts["helper"] = Who(event.helper)
    if event.donate:
        parts.append(Wording(", a cui va il premio", ", to whom the prize goes"))
    for _, registered in lens.play.entries if event.about else ():
        if registered.entry == event.about:
            parts.append(Wording(", riprendendo {entry}", ", retelling {entry}"))
            facts["entry"] = Said(registered.description.title)
    if event.generated:
        parts.append(Wording(", a partire da {generated}", ", given {generated}"))
        facts["generated"] = [Said(each) for each in event.generated]
    return Phrase("".join(each.it for each in parts) + "{text}", "".join(each.en for each in parts) + "{text}", **facts)
