"""Narrowing consents again, and putting things back under those whose consent they had come to follow."""

from collections import defaultdict
from collections.abc import Iterable

from archive.accounts.credentials import Credentials
from archive.closings.restored import Restored
from archive.narrators.requests import Requests
from archive.people.commands import find_person, licence_of
from archive.register import file_speakers
from archive.state.items import StoredRecording
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain import streams
from domain.media.recordings import Recording
from domain.privacy.closing_acts import ConsentGiven, NameTakenAway, PeopleJoined, SpeakersNamed
from domain.privacy.consent import Terms, strictest_terms
from domain.privacy.gate import Gate
from domain.privacy.levels import OPERATOR
from domain.privacy.people import ConsentRecorded, PersonAdded
from domain.register.entries import Entry, EntryCorrected
from domain.values import WITHHELD, Id, words_in

_UNNAMED = Terms(words="public", voice="public", named=False, described=True)


def add_speakers(restored: Restored) -> None:
    """Nobody is taken off, since that would open. Whoever was loses their links instead, which would show it them."""
    for (thing, head), acts in restored.held(SpeakersNamed, "entry", "recording"):
        listed = thing.keepers if isinstance(thing, Entry) else thing.speakers
        if not any(map(restored.archive.gate(OPERATOR).unjudged, thing.texts)):
            continue
        named = [each for act in acts for each in act.people if each not in restored.erased]
        added = _left_out(restored, [_stand_in(restored, each) for each in dict.fromkeys(named)], listed)
        with restored.changing() as (commit, gate):
            if added and isinstance(thing, Recording):
                file_speakers.add_speakers(commit, StoredRecording(thing, head), added)
            elif added:
                _add_keepers(commit, gate, head, thing, added)
        for act in acts:
            _end_links(restored, _left_out(restored, [*listed, *added], act.people))


def _add_keepers(commit: Commit, gate: Gate, head: Head, entry: Entry, added: list[Id]) -> None:
    commit.add(head, [EntryCorrected(description=entry.description, keepers=(*entry.keepers, *added))])
    for kept in filter(None, map(gate.unjudged, dict.fromkeys(words_in(entry.versions)))):
        if kept.owner == head.stream:
            commit.give([kept.words], tuple(dict.fromkeys([*kept.speakers, *added])))


def _stand_in(restored: Restored, person: Id) -> Id:
    """Somebody whom the backup lacks comes back with no name, so that their consent can hold."""
    gate = restored.archive.gate(OPERATOR)
    if known := next((each for each in (person, *sorted(restored.same_person(person))) if gate.person(each)), None):
        return known
    restored.archive.append(OPERATOR, Head(streams.person(person)), PersonAdded(name=WITHHELD))
    return person


def _left_out(restored: Restored, people: Iterable[Id], among: Iterable[Id]) -> list[Id]:
    others = [each for one in among for each in restored.same_person(one)]
    return file_speakers.left_out(restored.archive.gate(OPERATOR), dict.fromkeys(people), others)


def _end_links(restored: Restored, people: Iterable[Id]) -> None:
    gate = restored.archive.gate(OPERATOR)
    with restored.archive.database.writing() as session:
        for each in (each for one in people if (person := gate.person(one)) for each in person.ids):
            Credentials(restored.archive).end(session, "person = ?", [each])


def narrow_consents(restored: Restored) -> None:
    """People are not merged again, which would show each one's link the other's words. They share the strictest."""
    given = restored.acts(ConsentGiven, "person")
    limits = [(act.of, act.terms) for acts in given.values() for act in acts]
    limits += [(act.of, act.terms) for acts in restored.acts(PeopleJoined, "person").values() for act in acts]
    limits += [(stream, _UNNAMED) for stream in restored.acts(NameTakenAway, "person")]
    gate, narrower, replaced = restored.archive.gate(OPERATOR), defaultdict[Id, list[Terms]](list), set[Id]()
    for stream, terms in limits:
        for person in filter(None, map(gate.person, sorted(restored.same_person(streams.id_of(stream))))):
            narrower[person.id].append(terms)
            replaced.update([person.id] * (stream in given))
    for identifier, own in narrower.items():
        _narrow(restored, identifier, own, replaced=identifier in replaced)


def _narrow(restored: Restored, identifier: Id, limits: list[Terms], *, replaced: bool) -> None:
    """A consent that was `replaced` also loses its terms of reuse, and any request to widen it."""
    archive = restored.archive
    stored, deposit = find_person(archive, identifier, even_erased=True), archive.deposit(OPERATOR)
    person, requests = stored.person, Requests(archive)
    terms = strictest_terms([person.terms, *limits])
    licence = licence_of(archive, stored.history, lambda words: (kept := deposit.gate.unjudged(words)) and kept.value)
    asks = any(each.made.wish == "consent" and requests.state(each) == "waiting" for each in requests.of(person))
    if not person.erased and (terms != person.terms or (replaced and (licence or asks))):
        stays = (
            deposit.keep(licence, "note", stored.head.stream, None, [person.id]) if licence and not replaced else None
        )
        recorded = ConsentRecorded(
            terms=terms, given_on=deposit.gate.today, form=None, licence=stays, collected_by=None, guardian=None
        )
        archive.append(OPERATOR, stored.head, recorded, deposit)
