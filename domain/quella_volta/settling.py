"""What a sentence does once nobody can blunt it any more."""

from collections.abc import Iterator
from functools import reduce

from domain.play.worlds import ElementEntered, ElementRecalled, MemoryEvent
from domain.quella_volta.events import Credit, SentenceSettled
from domain.quella_volta.state import Sentence, Tale, evolve

STRENGTHENING = frozenset({"plan", "relation", "twist"})


def settle(tale: Tale) -> Iterator[SentenceSettled | MemoryEvent]:
    if (sentence := tale.sentence) is None:
        return
    yield SentenceSettled(sentence=sentence.move, credits=tuple(_credits(sentence)))
    for newcomer in sentence.newcomers:
        yield ElementEntered(element=newcomer.element, links=1, seat=newcomer.seat)
    if sentence.action in STRENGTHENING:
        for element in sentence.mentions:
            yield ElementRecalled(element=element, links=tale.world.links(element) + 1)


def settled(tale: Tale) -> Tale:
    return reduce(evolve, settle(tale), tale)


def _credits(sentence: Sentence) -> Iterator[Credit]:
    """An introduction counts only if something new is left in it: for its speaker, and for whoever brought that."""
    if sentence.action != "introduce":
        yield Credit(seat=sentence.speaker, action=sentence.action)
    if sentence.newcomers:
        for seat in dict.fromkeys([sentence.speaker, *(each.seat for each in sentence.newcomers)]):
            yield Credit(seat=seat, action="introduce")
