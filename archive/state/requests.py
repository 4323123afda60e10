"""Narrators' requests, folded from their one stream, and the stories that they are about."""

from typing import NamedTuple

from archive.state.any_stream import fold
from archive.storage import vault
from archive.storage.envelope import Head
from archive.storage.log import Log
from domain import streams
from domain.play import tellings
from domain.privacy.requests import RequestAnswered, RequestMade, StoryPlace
from domain.privacy.vault_values import Kept
from domain.values import Id


class Request(NamedTuple):
    made: RequestMade
    made_at: str
    answer: RequestAnswered | None = None
    answered_at: str | None = None


def read_requests(log: Log) -> tuple[dict[Id, Request], Head]:
    """The oldest first."""
    history, found = log.stream(streams.REQUESTS), dict[Id, Request]()
    for recorded in history:
        match event := recorded.event:
            case RequestMade():
                found[event.request] = Request(event, recorded.stamp.recorded_at)
            case RequestAnswered():
                found[event.request] = found[event.request]._replace(
                    answer=event, answered_at=recorded.stamp.recorded_at
                )
    return found, history[-1].head if history else Head(streams.REQUESTS)


def stream_of(story: StoryPlace) -> str:
    return streams.game(story.game) if story.game else f"{story.kind}-{story.id}"


def values_of_story(log: Log, story: StoryPlace) -> list[Kept]:
    """Those that are its own, and not erased."""
    thing = fold(log, stream := stream_of(story)).thing
    if story.kind == "telling":
        texts = tellings.piece(thing, story.id).texts
    else:
        texts = thing.description.texts() if story.kind == "entry" else thing.texts
    return [kept for kept in vault.read(log.database, texts).values() if kept.owner == stream]
