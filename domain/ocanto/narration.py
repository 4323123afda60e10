"""OCAnto's events in sentences."""

from typing import assert_never

from domain.ocanto import events as happened
from domain.ocanto.events import OcantoEvent
from domain.ocanto.prompts import PROMPTS
from domain.phrases import Phrase, Said, Who, counted
from domain.play.lens import Lens

PLACES = {
    "bridge": "the Bridge",
    "poet": "the Poet",
    "inn": "the Inn",
    "well": "the Well",
    "mother": "the Singing Mother",
    "maze": "the Maze",
    "storyteller": "the Storyteller",
    "prison": "the Prison",
    "death": "Death",
    "heritage": "a Heritage square",
}
MOVED = {
    "dice": "The pawn {goes} to {to}.",
    "goose": "A goose takes it on, and it {goes} to {to}.",
    "nine": "By the Rule of 9 the pawn goes straight to {to}.",
    "bridge": "The Bridge leads to {to}.",
    "maze": "The Maze leads to {to}.",
    "death": "Death sends it back to the start.",
    "swap": "{who} was there, and goes to {to}.",
}
FREED = {
    "swap": "{who} is free.",
    "missed_turn": "{who} misses a turn at the Inn.",
    "escape": "{who} is out of Prison.",
}


def narrate(event: OcantoEvent, lens: Lens) -> Phrase | None:
    match event:
        case happened.KeeperJoined() | happened.TurnPassed():
            return None
        case happened.DieRolled():
            template = "{who} throws {dice}{by}." if event.purpose == "move" else "{who}’s trial die shows {dice}{by}."
            by = " (thrown by the archive)" if event.drawn_by == "archive" else ""
            return Phrase(template, who=Who(event.seat), dice=event.dice, by=by)
        case happened.PawnMoved():
            goes = "bounces back" if event.bounced else "goes"
            return Phrase(MOVED[event.cause], who=Who(event.seat), goes=goes, to=event.to)
        case happened.PawnHeld():
            return Phrase("{who} is held at {place}.", who=Who(event.seat), place=PLACES[event.hold])
        case happened.PawnFreed():
            return Phrase(FREED[event.cause], who=Who(event.seat))
        case happened.PlayerArrived():
            template = "{who} arrives first, and is the Wanderer." if event.first else "{who} arrives."
            return Phrase(template, who=Who(event.seat))
        case happened.TrialCalled():
            return Phrase("A trial is due at {place}.", place=PLACES[event.place])
        case happened.PromptPicked(task=task):
            prompt = PROMPTS[task.prompt].wording.en
            more = f", and {task.for_everyone} for everyone" if task.for_everyone else ""
            return Phrase("For {prize}{more}: {prompt}", prize=counted(task.prize, "Seed"), more=more, prompt=prompt)
        case happened.EscapeBegun():
            trials = counted(event.trials, f"{event.level} trial")
            return Phrase("{who} tries to escape by {trials}.", who=Who(event.seat), trials=trials)
        case happened.PrisonerWaited():
            return Phrase("{who} waits in Prison.", who=Who(event.seat))
        case happened.TrialAttempted():
            return _attempt(event, lens)
        case happened.SeedsEarned():
            return Phrase("{who} earns {seeds}.", who=Who(event.seat), seeds=counted(event.seeds, "Seed"))
        case happened.PawnAdjusted():
            held = f", held at {PLACES[event.held]}" if event.held else ""
            return Phrase(
                "Outside the rules, {who} is now on {square} with {seeds}{held}. The reason: {reason}",
                who=Who(event.seat),
                square=event.square,
                seeds=counted(event.seeds, "Seed"),
                held=held,
                reason=Said(event.reason),
            )
    assert_never(event)


def _attempt(event: happened.TrialAttempted, lens: Lens) -> Phrase:
    template = "{who} passes the trial" if event.outcome == "passed" else "{who} declines the trial"
    facts: dict[str, object] = {"who": Who(event.seat)}
    if event.helper is not None:
        template += " with the help of {helper}"
        facts["helper"] = Who(event.helper)
    if event.donate:
        template += ", to whom the prize goes"
    for _, registered in lens.play.entries if event.about else ():
        if registered.entry == event.about:
            template += ", retelling {entry}"
            facts["entry"] = Said(registered.description.title)
    if event.generated:
        template += ", given {generated}"
        facts["generated"] = [Said(each) for each in event.generated]
    if event.text is None:
        return Phrase(template + ".", **facts)
    return Phrase(template + ": {text}", text=Said(event.text), **facts)
