"""Closing one story for its narrator, and opening it again."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from archive.archive import Archive, persistently
from archive.people.closures import closed_otherwise, record_closure
from archive.people.commands import find_person
from archive.state.any_stream import Folded, fold, with_parts
from domain import streams
from domain.errors import Conflict, NotFound
from domain.input_types import known_id
from domain.play import tellings
from domain.privacy.closing import StoryClosed, StoryReopened
from domain.privacy.erasure import Piece
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.privacy.people import Person
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import Id


class Story(NamedTuple):
    kind: Literal["telling", "entry", "recording"]
    id: str
    game: str | None = None
    """A telling's."""


def close_story(archive: Archive, viewer: Viewer, person: str, story: Story) -> None:
    """With all that was made of it. Of a shared recording, that is the file and the narrator's own lines."""
    _decide(archive, viewer, person, story, closing=True)


def reopen_story(archive: Archive, viewer: Viewer, person: str, story: Story) -> None:
    """At its narrator's wish. It follows its level and their consent again, unless another narrator has closed it."""
    viewer.require("archivist")
    _decide(archive, viewer, person, story, closing=False)


def lift_strangers_closures(archive: Archive, viewer: Viewer, typed: str) -> None:
    """Whoever closed an entry or a recording that was wrongly given to them can no longer ask to open it."""
    viewer.require("archivist")
    stories = (Story(kind, known_id(typed) or "") for kind in ("entry", "recording"))
    if not (story := next((each for each in stories if archive.log.last(f"{each.kind}-{each.id}")), None)):
        raise NotFound(_("There is no entry or recording {typed}.", typed=quoted(typed)))
    if not (strangers := strangers_who_closed(archive.gate(viewer), fold(archive.log, f"{story.kind}-{story.id}"))):
        raise Conflict(_("Nobody has closed it who has no part in it. A narrator must ask to open their own story."))
    for person in strangers:
        for part in _own_parts(archive, find_person(archive, person, even_erased=True).person, story.id):
            close_story(archive, viewer, person, part)
        reopen_story(archive, viewer, person, story)


def _own_parts(archive: Archive, person: Person, story: Id) -> Iterator[Story]:
    """What is theirs among all that closed with the story. It stays closed, as a story that they can ask to open."""
    for part in () if person.erased else (fold(archive.log, each) for each in _closed_with(archive, story)):
        identifier, is_entry = streams.id_of(part.stream), streams.kind_of(part.stream) == "entry"
        if any(each.story == story for each in part.thing.closures) and _tells(part, identifier, person):
            yield Story("entry" if is_entry else "recording", identifier)


def strangers_who_closed(gate: Gate, own: Folded) -> list[Id]:
    story = streams.id_of(own.stream)
    people = (gate.person(each.people[0]) for each in own.thing.closures if each.story == story)
    return list({each.id: None for each in people if each and not _tells(own, story, each)})


def _decide(archive: Archive, viewer: Viewer, typed: str, story: Story, *, closing: bool) -> None:
    def attempt() -> None:
        narrator, deposit = find_person(archive, typed, even_erased=not closing), archive.deposit(viewer)
        person = narrator.person
        if viewer.narrator not in person.ids:
            viewer.require("archivist")
        commit, identifier = archive.commit(viewer, deposit), known_id(story.id) or ""
        commit.expect(narrator.head)
        places = list(_places(archive, story._replace(id=identifier)))
        if not places or (closing and not _tells(places[0][0], identifier, person)):
            raise NotFound(_("That is none of this person's stories."))
        if not closing:
            places = [(fold(archive.log, each), None) for each in _closed_with(archive, identifier)]
        things = {folded.stream: folded.thing for folded, _stretch in places}
        for (stream, history, _thing), stretch in places:
            head, closures = history[-1].head, things[stream].closures
            theirs = [each for each in closures if each.story == identifier and set(each.people) & set(person.ids)]
            event = (
                StoryClosed(people=person.ids, story=identifier, stretch_ms=stretch)
                if closing
                else StoryReopened(people=person.ids, story=identifier)
            )
            commit.expect(head)
            if all(each.stretch_ms != stretch for each in theirs) if closing else theirs:
                lasting = () if closing else closed_otherwise(history)
                things[stream] = record_closure(commit, deposit.gate, head, things[stream], event, lasting)
        if commit.events:
            archive.log.store(commit)

    persistently(attempt)


def _places(archive: Archive, story: Story) -> Iterator[tuple[Folded, tuple[int, int] | None]]:
    """The story's own stream, and then the others that hold some of it: whole, or in a stretch."""
    log, own = archive.log, {"telling": streams.game(known_id(story.game or "") or "")}
    stream = own.get(story.kind, f"{story.kind}-{story.id}")
    if log.last(stream) is None:
        return
    piece = Piece(None, wholes=[stream])
    if story.kind == "telling":
        yield (game := fold(log, stream)), None
        piece = tellings.piece(game.thing, story.id)
    yield from ((each, None) for whole in piece.wholes for each in with_parts(log, whole))
    yield from ((fold(log, streams.recording(recording)), stretch) for recording, stretch in piece.stretches)


def _closed_with(archive: Archive, story: Id) -> list[str]:
    """Whatever was closed as a part of the story, even if it is a part no more."""
    closings = archive.log.of_kinds([StoryClosed], 0, archive.log.end())
    return list({e.stream: None for e in closings if isinstance(e.event, StoryClosed) and e.event.story == story})


def _tells(own: Folded, story: Id, person: Person) -> bool:
    thing = own.thing
    match streams.kind_of(own.stream):
        case "game":
            speakers = tellings.speakers_of(thing, story)
        case "entry":
            speakers = thing.keepers
        case _:
            speakers = (*thing.speakers, *(each for clip in thing.stretches.clips for each in clip.speakers))
    return not set(speakers).isdisjoint(person.ids)
