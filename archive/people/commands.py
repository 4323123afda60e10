"""The commands that add people, correct their names, merge them and record their consent."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from archive.archive import Archive, retried
from archive.people.closures import widen_closures
from archive.people.portraits import Portrait, names_of
from archive.storage.envelope import Head, Recorded
from domain import streams
from domain.errors import Conflict, Malformed, NotFound, Stale
from domain.input_types import Shown, known_id
from domain.privacy.consent import ConsentForm, Terms
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.privacy.people import (
    ConsentRecorded,
    NameCorrected,
    PeopleAbsorbed,
    Person,
    PersonAdded,
    PersonMerged,
    absorb,
    person_from,
)
from domain.privacy.pseudonyms import gives_away
from domain.text.day_doubts import awaited_day_doubts, past_day_doubts
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import Id, Words


class StoredPerson(NamedTuple):
    person: Person
    history: Sequence[Recorded]

    @property
    def head(self) -> Head:
        return self.history[-1].head

    @property
    def consent_head(self) -> Head:
        """Their last consent or merge, or else their first event."""
        changes = (each for each in reversed(self.history) if each.is_of((ConsentRecorded, PeopleAbsorbed)))
        return next(changes, self.history[0]).head

    @property
    def consent_version(self) -> str:
        """No two people have the same."""
        return (self.consent_head.digest or "")[:16]


def find_person(archive: Archive, typed: str, *, even_erased: bool = False) -> StoredPerson:
    """Whoever this id now stands for."""
    identifier = known_id(typed)
    if identifier and (history := archive.log.stream(streams.person(identifier))):
        person = person_from(identifier, (each.event for each in history))
        if person.merged_into:
            return find_person(archive, person.merged_into, even_erased=even_erased)
        if even_erased or not person.erased:
            return StoredPerson(person, history)
    raise NotFound(_("There is no person {typed}.", typed=quoted(typed)))


def whole_history(archive: Archive, stored: StoredPerson) -> list[Recorded]:
    """The events of everyone who was merged into this person, and then their own."""
    absorbed = archive.log.streams([streams.person(each) for each in stored.person.absorbed])
    return [*(each for history in absorbed.values() for each in history), *stored.history]


def consent_id(recorded: Recorded) -> str:
    """It is the person's `consent_version` for as long as that consent holds."""
    return (recorded.head.digest or "")[:16]


def any_erased(gate: Gate, people: Iterable[Id]) -> bool:
    return any((person := gate.person(each)) and person.erased for each in people)


def refuse_erased(gate: Gate, speakers: Iterable[Id]) -> None:
    if any_erased(gate, speakers):
        raise Conflict(_("Somebody who told this was erased, so no more of their words can be written down."))


def licence_of(archive: Archive, history: Sequence[Recorded], read: Callable[[Words], str | None]) -> str | None:
    """The terms of reuse in a person's latest consent, and those of everyone merged into them since."""
    return "; ".join(dict.fromkeys(filter(None, map(read, _licences(archive, history))))) or None


def _licences(archive: Archive, history: Sequence[Recorded]) -> list[Words]:
    standing: list[Words] = []
    for recorded in history:
        match event := recorded.event:
            case ConsentRecorded():
                standing = [event.licence] if event.licence else []
            case PeopleAbsorbed():
                theirs = archive.log.streams([streams.person(each) for each in event.people])
                for own in (theirs[streams.person(each)] for each in event.people):
                    # One who came by way of another counts there, where a later consent may have replaced theirs.
                    first = next(each.event.into for each in own if isinstance(each.event, PersonMerged))
                    if streams.person(first) == recorded.head.stream:
                        standing += _licences(archive, own)
    return standing


class People:
    """An archivist's work on people. Each command returns the id of the person concerned."""

    def __init__(self, archive: Archive, viewer: Viewer) -> None:
        viewer.require("archivist")
        self._archive = archive
        self._viewer = viewer
        self.warnings: list[Wording] = []
        """Of the last consent."""

    def add(self, name: str) -> Id:
        person, deposit = self._archive.new_id(), self._archive.deposit(self._viewer)
        added = PersonAdded(name=deposit.keep(name, "name", streams.person(person), None, [person]))
        self._archive.append(self._viewer, Head(streams.person(person)), added, deposit)
        return person

    @retried
    def correct_name(self, typed: str, name: str) -> Id:
        stored, deposit = find_person(self._archive, typed), self._archive.deposit(self._viewer)
        corrected = NameCorrected(name=deposit.keep(name, "name", stored.head.stream, None, [stored.person.id]))
        commit = self._archive.commit(self._viewer, deposit)
        commit.add(stored.head, [corrected])
        portrait = Portrait(commit, deposit, stored.person, stored.head)
        if portrait.pseudonym and gives_away(portrait.pseudonym, [name]):
            portrait.call(None)
        self._archive.log.store(commit)
        return stored.person.id

    @retried
    def record_consent(self, typed: str, form: ConsentForm, seen: str | None = None) -> Id:
        """`seen` is the version of the consent that this one was meant to replace."""
        deposit, stored = self._archive.deposit(self._viewer), find_person(self._archive, typed)
        if seen not in (None, stored.consent_version):
            raise Stale(_("This person's consent has changed since you saw it. Nothing was noted."))

        today, is_new = deposit.gate.today, form.embargo != stored.person.terms.embargo
        doubts = [*past_day_doubts(form.given_on, today), *awaited_day_doubts(form.embargo, today) * is_new]
        self.warnings = self._viewer.heed(doubts)

        def keep(text: Shown | None) -> Words | None:
            return None if text is None else deposit.keep(text, "note", stored.head.stream, None, [stored.person.id])

        recorded = ConsentRecorded(
            terms=Terms(
                words=form.words, voice=form.voice, named=form.named, embargo=form.embargo, described=form.described
            ),
            given_on=form.given_on or deposit.gate.today,
            form=form.form,
            licence=keep(form.licence),
            collected_by=keep(form.collected_by),
            guardian=keep(form.guardian),
        )
        self._archive.append(self._viewer, stored.head, recorded, deposit)
        return stored.person.id

    @retried
    def merge(self, survivor: str, others: Sequence[str]) -> Id:
        """The others become the survivor, who keeps their own name and takes the strictest of all their consents."""
        deposit, kept = self._archive.deposit(self._viewer), find_person(self._archive, survivor)
        merged = {each.person.id: each for each in (find_person(self._archive, typed) for typed in others)}
        merged.pop(kept.person.id, None)
        if not merged:
            raise Malformed(_("A merge needs at least two different people, and these are already one."))
        absorbed = absorb(kept.person, (each.person for each in merged.values()))
        commit = self._archive.commit(self._viewer, deposit)
        commit.add(kept.head, [absorbed])
        own, *theirs = (Portrait(commit, deposit, each.person, each.head) for each in (kept, *merged.values()))
        own.absorb(theirs, lambda: names_of(self._archive, (*kept.person.ids, *absorbed.people)))
        for person in absorbed.people:
            head = merged[person].head if person in merged else self._archive.log.head(streams.person(person))
            commit.add(head, [PersonMerged(into=kept.person.id)])
        gate = self._archive.gate(self._viewer)
        widen_closures(self._archive.log, commit, gate, (*kept.person.ids, *absorbed.people))
        self._archive.log.store(commit)
        return kept.person.id
