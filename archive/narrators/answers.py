"""An archivist's answer to a narrator's request. To confirm one is to carry it out."""

from collections.abc import Callable
from typing import Self

from pydantic import model_validator

from archive.archive import Archive, persistently
from archive.narrators.commands import keep_message, standing_licence
from archive.narrators.requests import Requests
from archive.narrators.stories import Story, reopen_story
from archive.people.commands import People, find_person
from archive.recordings.commands import Recordings
from archive.register.entries import Entries
from archive.register.tellings import reword, told_in
from archive.state.any_stream import fold
from archive.state.requests import Request, stream_of
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain.errors import Conflict, Malformed, Stale
from domain.input_types import Flag, Name, Notation, OptionalText, Shown
from domain.play import tellings
from domain.play.clerk import Deposit
from domain.privacy.consent import ConsentForm
from domain.privacy.levels import OPERATOR, Viewer
from domain.privacy.requests import RequestAnswered, StoryPlace
from domain.register.entries import EntryChanges
from domain.register.entry_fields import TEXT_FIELDS
from domain.text.messages import _


class Confirming(Notation):
    """Only a correction needs any of this."""

    part: Name | None = None
    """The `key` of the story's part to correct."""
    text: OptionalText = None
    """How that part is to read."""
    was: OptionalText = None
    """How it read when you saw it. If it has changed, or a transcript's parts have been numbered anew: 412."""
    elsewhere: Flag = False
    """In their place: the correction was made by other means."""

    @model_validator(mode="after")
    def _fits_its_field(self) -> Self:
        if self.part in TEXT_FIELDS and self.text:
            EntryChanges.model_validate({self.part: self.text})
        return self


class Declining(Notation):
    reply: OptionalText = None
    """The narrator reads it."""


class _Answering(Archive):
    """The same archive, whose every commit gets more: a command and the answer are stored together, or neither is."""

    def __init__(self, archive: Archive, add: Callable[[Commit], None]) -> None:
        vars(self).update(vars(archive))
        self._add = add

    def commit(self, viewer: Viewer, deposit: Deposit | None = None) -> Commit:
        self._add(commit := super().commit(viewer, deposit))
        return commit


class Answers:
    def __init__(self, archive: Archive, viewer: Viewer, request: str) -> None:
        viewer.require("archivist")
        self._archive = archive
        self._viewer = viewer
        self._typed = request

    def decline(self, reply: Shown | None = None) -> None:
        def attempt() -> None:
            deposit, (request, head) = self._archive.deposit(self._viewer), self._unanswered()
            words = keep_message(deposit, reply, request.made.person)
            commit = self._archive.commit(self._viewer, deposit)
            commit.add(head, [RequestAnswered(request=request.made.request, confirmed=False, reply=words)])
            self._archive.log.store(commit)

        persistently(attempt)

    def confirm(self, given: Confirming) -> None:
        made, viewer = self._unanswered()[0].made, self._viewer

        def add(commit: Commit) -> None:
            self._add_confirmation(commit)
            if made.wish == "correction" and made.story and given.part and given.text and given.was:
                _check_unchanged(self._archive, made.story, given.part, given.was)

        archive = _Answering(self._archive, add)
        if made.wish == "erasure":
            raise Conflict(_("An erasure is confirmed from its preview."))
        if made.terms:
            asker = find_person(archive, made.person)
            form = ConsentForm.model_validate(dict(made.terms) | {"licence": standing_licence(archive, asker)})
            People(archive, viewer).record_consent(made.person, form, asker.consent_version)
        elif made.story and made.wish == "reopening":
            reopen_story(archive, viewer, made.person, Story(**dict(made.story)))
        elif made.story and given.part and given.text:
            _correct(archive, viewer, made.story, given.part, given.text, given.was)
        elif given.elsewhere:
            persistently(lambda: archive.log.store(archive.commit(viewer)))
        else:
            raise Malformed(_("Give the corrected `text` of a `part`, or say that it was corrected `elsewhere`."))

    def confirm_erasure(self) -> None:
        """Call it just before erasing: nobody can decline from here on, and the request waits until the words go."""

        def attempt() -> None:
            answer = Requests(self._archive).find(self._typed).answer
            if not (answer and answer.confirmed):
                self._add_confirmation(commit := self._archive.commit(self._viewer))
                self._archive.log.store(commit)

        persistently(attempt)

    def _add_confirmation(self, commit: Commit) -> None:
        request, head = self._unanswered()
        commit.add(head, [RequestAnswered(request=request.made.request, confirmed=True, reply=None)])

    def _unanswered(self) -> tuple[Request, Head]:
        requests = Requests(self._archive)
        request = requests.find(self._typed)
        if request.answer:
            raise Conflict(_("This request already has its answer. Nothing was changed."))
        if requests.state(request) == "lapsed":
            raise Conflict(_("This request has lapsed: the consent or the story has changed since it was made."))
        return request, requests.head


def _check_unchanged(archive: Archive, story: StoryPlace, part: str, was: Shown) -> None:
    """After the command has read the story's stream, whose head then guards it. A transcript checks for itself."""
    if story.kind == "recording":
        return
    thing = fold(archive.log, stream_of(story)).thing
    words = told_in(thing, int(part)).telling.text if story.game else getattr(thing.description, part)
    said = archive.gate(OPERATOR).unjudged(words) if words else None
    if said is None or str(was).split() != said.value.split():
        raise Stale(_("Somebody has changed this story meanwhile. Nothing was stored: look at it again."))


def _correct(archive: Archive, viewer: Viewer, story: StoryPlace, part: str, text: Shown, was: Shown | None) -> None:
    """What it replaces is then for archivists."""
    number = int(part) if part.isdecimal() else None
    if story.kind == "entry" and part in TEXT_FIELDS:
        Entries(archive, viewer).correct(story.id, EntryChanges.model_validate({part: text, "hide_earlier": True}))
    elif story.kind == "recording" and number:
        Recordings(archive, viewer).correct_cue(story.id, number, text, hide_earlier=True, was=was)
    elif (
        story.game and number and number in tellings.moves_of(archive.plays.visible(story.game, viewer).play, story.id)
    ):
        reword(archive, viewer, story.game, number, text)
    else:
        raise Malformed(_("This story has no such `part`."))
