"""Closing some of a thing's words further than its level and its speakers' consents do."""

from domain.events import Event
from domain.privacy.levels import Level
from domain.values import Id, Words


class WordsClosed(Event):
    """These values of its own stream go no further than `level`. With `public`, they are closed no more."""

    stored_as = "access.words_closed"
    words: tuple[Words, ...]
    level: Level


class StoryClosed(Event):
    """A narrator keeps a telling, an entry or a recording for the archivists. It stands in each stream that holds some
    of that story, and whatever is added to the story later is closed too."""

    stored_as = "narrator.story_closed"
    people: tuple[Id, ...]
    """The narrator, under all their ids."""
    story: Id
    stretch_ms: tuple[int, int] | None = None
    """In the stream of a longer recording, where the story is heard."""


class StoryReopened(Event):
    stored_as = "narrator.story_reopened"
    people: tuple[Id, ...]
    story: Id


Closures = tuple[StoryClosed, ...]
CLOSING_EVENTS = (WordsClosed, StoryClosed, StoryReopened)


def closures_after(closures: Closures, event: Event) -> Closures:
    """Each of a story's narrators closes it for themselves, so one cannot open what another has closed."""
    if isinstance(event, StoryReopened):
        return tuple(
            each for each in closures if each.story != event.story or set(each.people).isdisjoint(event.people)
        )
    return (*closures, event) if isinstance(event, StoryClosed) else closures


def closed_level(is_closed: object, *, doubted: object = False) -> Level:
    return "archivists" if is_closed else "members" if doubted else "public"
