"""OCAnto's events in sentences."""

from typing import assert_never

from domain.ocanto import events as happened
from domain.ocanto.events import OcantoEvent
from domain.ocanto.prompts import PROMPTS
from domain.play.lens import Lens
from domain.play.narrator import thrown_by
from domain.text.messages import Message, _
from domain.text.phrases import Quote, Said, Who, unit

SEEDS = unit("Seed", "Seeds")
AT_PLACE = {
    # Translators: This and its like are the {place} of “A trial is due {place}.”
    "bridge": _("at the Bridge"),
    "poet": _("at the Poet"),
    "inn": _("at the Inn"),
    "well": _("at the Well"),
    "mother": _("at the Singing Mother"),
    "maze": _("at the Maze"),
    "storyteller": _("at the Storyteller"),
    "prison": _("at the Prison"),
    "death": _("at Death"),
    "heritage": _("at a Heritage square"),
}
MOVED = {
    # Translators: {goes} is “goes” or “bounces back”.
    "dice": _("The pawn {goes} to {to}."),
    "goose": _("A goose takes it on, and it {goes} to {to}."),
    "nine": _("By the Rule of 9 the pawn goes straight to {to}."),
    "bridge": _("The Bridge leads to {to}."),
    "maze": _("The Maze leads to {to}."),
    "death": _("Death sends it back to the start."),
    "swap": _("{who} was there, and goes to {to}."),
}
FREED = {
    "swap": _("{who} is free."),
    "missed_turn": _("{who} misses a turn at the Inn."),
    "escape": _("{who} is out of Prison."),
}
ESCAPES = {
    "easy": unit("easy trial", "easy trials"),
    "medium": unit("medium trial", "medium trials"),
    "hard": unit("hard trial", "hard trials"),
}
THROWN = {"move": _("{who} throws {dice}{by}."), "trial": _("{who}’s trial die shows {dice}{by}.")}
OUTCOMES = {"passed": _("{who} passes the trial"), "failed": _("{who} declines the trial")}


def narrate(event: OcantoEvent, lens: Lens) -> Message | None:
    match event:
        case happened.KeeperJoined() | happened.TurnPassed():
            return None
        case happened.DieRolled():
            return THROWN[event.purpose].filled(who=Who(event.seat), dice=event.dice, by=thrown_by(event.drawn_by))
        case happened.PawnMoved():
            goes = _("bounces back") if event.bounced else _("goes")
            return MOVED[event.cause].filled(who=Who(event.seat), goes=goes, to=event.to)
        case happened.PawnHeld():
            return _("{who} is held {place}.", who=Who(event.seat), place=AT_PLACE[event.hold])
        case happened.PawnFreed():
            return FREED[event.cause].filled(who=Who(event.seat))
        case happened.PlayerArrived(first=True):
            return _("{who} arrives first, and is the Wanderer.", who=Who(event.seat))
        case happened.PlayerArrived():
            return _("{who} arrives.", who=Who(event.seat))
        case happened.TrialCalled():
            return _("A trial is due {place}.", place=AT_PLACE[event.place])
        case happened.PromptPicked(task=task):
            facts = {"prize": SEEDS.of(task.prize), "each": task.for_everyone, "prompt": PROMPTS[task.prompt].wording}
            if task.for_everyone:
                return _("For {prize}, and {each} for everyone: {prompt}", **facts)
            return _("For {prize}: {prompt}", **facts)
        case happened.EscapeBegun():
            trials = ESCAPES[event.level].of(event.trials)
            return _("{who} tries to escape by {trials}.", who=Who(event.seat), trials=trials)
        case happened.PrisonerWaited():
            return _("{who} waits in Prison.", who=Who(event.seat))
        case happened.TrialAttempted():
            return _attempt(event, lens)
        case happened.SeedsEarned():
            return _("{who} earns {seeds}.", who=Who(event.seat), seeds=SEEDS.of(event.seeds))
        case happened.PawnAdjusted():
            now = _("Outside the rules, {who} is now on {square} with {seeds}. The reason: {reason}")
            if event.held:
                now = _("Outside the rules, {who} is now on {square} with {seeds}, held {place}. The reason: {reason}")
            place, seeds = event.held and AT_PLACE[event.held], SEEDS.of(event.seeds)
            return now.filled(
                who=Who(event.seat), square=event.square, seeds=seeds, place=place, reason=Said(event.reason)
            )
    assert_never(event)


def _attempt(event: happened.TrialAttempted, lens: Lens) -> Message:
    said = OUTCOMES[event.outcome].filled(who=Who(event.seat))
    if event.helper is not None:
        # Translators: Here and in the next few, {attempt} is the sentence so far, such as “Anna passes the trial”.
        said = _("{attempt} with the help of {helper}", attempt=said, helper=Who(event.helper))
    if event.donate:
        said = _("{attempt}, to whom the prize goes", attempt=said)
    for _move, registered in lens.play.entries if event.about else ():
        if registered.entry == event.about:
            said = _("{attempt}, retelling {entry}", attempt=said, entry=Said(registered.description.title))
    if event.generated:
        said = _("{attempt}, given {cards}", attempt=said, cards=[Said(each) for each in event.generated])
    return _("{attempt}{text}", attempt=said, text=Quote(event.text))
