"""Narrators' requests as the log has them, and where each one stands."""

from collections.abc import Iterator
from typing import Literal

from archive.archive import Archive
from archive.people.commands import StoredPerson, find_person
from archive.state.requests import Request, read_requests, values_of_story
from domain.errors import NotFound
from domain.input_types import known_id
from domain.privacy.people import Person
from domain.privacy.requests import StoryPlace
from domain.text.messages import _
from domain.values import Id

State = Literal["waiting", "done", "declined", "lapsed"]


class Requests:
    """All of them, as they were when this was made. They are few, and lie in one stream."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._all, self.head = read_requests(archive.log)
        self._askers: dict[Id, StoredPerson] = {}

    def __iter__(self) -> Iterator[Request]:
        """The oldest first. Those of somebody who was erased are left out."""
        return (each for each in self._all.values() if not self.asker(each).person.erased)

    def of(self, person: Person) -> list[Request]:
        return [each for each in self._all.values() if each.made.person in person.ids]

    def waiting(self) -> list[Request]:
        unsettled = (each for each in self._all.values() if not each.answer or each.made.wish == "erasure")
        return [each for each in unsettled if not self.asker(each).person.erased and self.state(each) == "waiting"]

    def find(self, typed: str) -> Request:
        request = self._all.get(known_id(typed) or "")
        if request is None or self.asker(request).person.erased:
            raise NotFound(_("There is no such request."))
        return request

    def asker(self, request: Request) -> StoredPerson:
        if (person := request.made.person) not in self._askers:
            self._askers[person] = find_person(self._archive, person, even_erased=True)
        return self._askers[person]

    def state(self, request: Request) -> State:
        """One lapses when its story is no longer theirs. A wish for another consent lapses when the consent changes,
        so that it cannot undo a later withdrawal. An erasure that was confirmed waits until it is carried out."""
        made, answer, asker = request.made, request.answer, self.asker(request)
        if answer and not answer.confirmed:
            return "declined"
        if answer and made.wish != "erasure":
            return "done"
        if made.story and not self._holds_words_of(made.story, asker.person):
            return "done" if answer else "lapsed"
        is_same = (made.person, made.consent_position) == (asker.person.id, asker.consent_head.position)
        return "waiting" if is_same or made.wish != "consent" else "lapsed"

    def _holds_words_of(self, story: StoryPlace, person: Person) -> bool:
        return any(set(kept.speakers) & set(person.ids) for kept in values_of_story(self._archive.log, story))
