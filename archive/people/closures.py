"""Bringing the vault into line with the stories that narrators have closed."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

from archive.closed_values import record
from archive.db.interface import Clash
from archive.state.any_stream import fold, with_parts
from archive.storage.envelope import Head, Recorded
from archive.storage.log import Commit, Log
from domain.media.recordings import Recording
from domain.play.history import Play
from domain.privacy.closing import Closures, StoryClosed, StoryReopened, WordsClosed
from domain.privacy.gate import Gate
from domain.stream_kinds import stream_kind
from domain.values import Id, Words


def record_closure(
    commit: Commit,
    gate: Gate,
    head: Head,
    thing: Any,
    event: StoryClosed | StoryReopened,
    staying_closed: Collection[Words] = (),
) -> Any:
    """Returns the stream's thing as it is afterwards. A recording knows by itself what stays closed."""
    if isinstance(thing, Recording):
        return record(commit, gate, head, thing, [event])
    kind, after = stream_kind(head.stream), thing.curated([event]) if isinstance(thing, Play) else thing.after(event)
    closing = isinstance(event, StoryClosed)
    closed = dict.fromkeys(kind.closed(after))
    changing = list(closed) if closing else [each for each in kind.closed(thing) if each not in closed]
    lasting = () if closing else {*kind.replaced(after), *staying_closed}
    gate.fetch(changing)
    own = [each for each in changing if (kept := gate.unjudged(each)) and kept.owner == head.stream]
    commit.add(head, [event])
    commit.close(head, [each for each in own if each not in lasting], "archivists" if closing else "public")
    return after


def goes_with_the_story(before: Recorded, closing: Recorded) -> bool:
    """Whether a `WordsClosed` only carries out the closing or reopening that stands before it."""
    is_next = (before.stream, before.position + 1, before.stamp) == (closing.stream, closing.position, closing.stamp)
    return is_next and before.is_of((StoryClosed, StoryReopened))


def closed_otherwise(history: Sequence[Recorded]) -> set[Words]:
    """The values of a game or an entry that something else than a story has closed, such as a restore."""
    closings = (each for before, each in pairwise(history) if not goes_with_the_story(before, each))
    return {words for each in closings if isinstance(each.event, WordsClosed) for words in each.event.words}


def pass_closures_on(log: Log, commit: Commit, gate: Gate, closures: Closures, stream: str) -> None:
    """To what becomes a part of a closed story, and to its own parts."""
    for _stream, history, thing in with_parts(log, stream) if closures else ():
        for closure in (each for each in closures if each not in thing.closures):
            thing = record_closure(commit, gate, history[-1].head, thing, closure)


def widen_closures(log: Log, commit: Commit, gate: Gate, people: tuple[Id, ...]) -> None:
    """These ids become one narrator. Where she closed her own lines of a recording, all of theirs are closed."""
    end = log.end()

    def check() -> None:
        if any(log.of_kinds([StoryClosed], end, log.end())):
            raise Clash

    def is_hers(event: object) -> bool:
        return isinstance(event, StoryClosed) and not set(people).isdisjoint(event.people)

    commit.checks.append(check)
    for stream in {each.stream: None for each in log.of_kinds([StoryClosed], 0, end) if is_hers(each.event)}:
        _stream, history, thing = fold(log, stream)
        if isinstance(thing, Recording) and any(is_hers(each) and each.story == thing.id for each in thing.closures):
            record_closure(commit, gate, history[-1].head, thing, StoryClosed(people=people, story=thing.id))
