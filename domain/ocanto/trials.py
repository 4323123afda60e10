"""What a trial asks, and what it earns."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.ocanto.commands import Attempt
from domain.ocanto.events import SeedsEarned, Task
from domain.ocanto.moves import Difficulty
from domain.text.messages import _
from domain.text.phrases import BrokenRule

DIFFICULTY: dict[int, Difficulty] = {1: "easy", 2: "medium", 3: "hard"}
"""By prize."""
ESCAPE_TRIALS: dict[Difficulty, int] = {"easy": 3, "medium": 2, "hard": 1}


def task_for(place: str, die: int) -> Task:
    prize = (die + 1) // 2
    if place == "heritage":
        return Task(prompt=f"challenge.{DIFFICULTY[prize]}", prize=prize)
    if place == "mother" and die == 6:
        return Task(prompt="mother.6", prize=2, for_everyone=1)
    return Task(prompt=f"{place}.{die}", prize=prize)


def escape_task(level: Difficulty) -> Task:
    return Task(prompt=f"escape.{level}", prize=next(prize for prize, each in DIFFICULTY.items() if each == level))


class Shares(NamedTuple):
    asker: int
    helper: int


def share(prize: int, *, donate: bool) -> Shares:
    """Help halves a prize, rounding down. A prize of one cannot be halved, and goes where the asker says."""
    if prize == 1:
        return Shares(0, 1) if donate else Shares(1, 0)
    return Shares(prize // 2, prize // 2)


def check_help(attempt: Attempt, task: Task) -> None:
    if attempt.helper == attempt.seat:
        raise BrokenRule("help", _("The `helper` must be another player."))
    if attempt.helper is not None and attempt.outcome != "passed":
        raise BrokenRule("help", _("A trial with a `helper` must have the outcome `passed`."))
    if attempt.donate and attempt.helper is None:
        raise BrokenRule("help", _("`donate` needs a `helper` to give the Seed to."))
    if attempt.donate and task.prize != 1:
        raise BrokenRule("help", _("`donate` needs a prize of 1 Seed, and this trial's is {prize}.", prize=task.prize))


def earnings(attempt: Attempt, task: Task, seats: int) -> Iterator[SeedsEarned]:
    if attempt.outcome == "failed":
        return
    seeds = [task.for_everyone] * seats
    if attempt.helper is None:
        seeds[attempt.seat] += task.prize
    else:
        shares = share(task.prize, donate=attempt.donate)
        seeds[attempt.seat] += shares.asker
        seeds[attempt.helper] += shares.helper
    yield from (SeedsEarned(seat=seat, seeds=earned) for seat, earned in enumerate(seeds) if earned)
