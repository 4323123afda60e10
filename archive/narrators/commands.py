"""What a narrator does from their own page: closing everything, and asking for the rest."""

from archive.archive import Archive, GuardedDeposit, persistently
from archive.narrators.requests import Requests
from archive.people.commands import StoredPerson, find_person, licence_of
from domain import streams
from domain.errors import Conflict, Malformed, Unauthenticated
from domain.input_types import Shown
from domain.privacy.consent import Terms, strictest_terms
from domain.privacy.levels import Viewer
from domain.privacy.people import ConsentRecorded
from domain.privacy.requests import REQUEST_CHARACTERS, UNANSWERED_REQUESTS, RequestForm, RequestMade, StoryPlace
from domain.text.messages import _
from domain.values import Id, Words

ALL_CLOSED = Terms(words="archivists", voice="archivists")


def narrator_of(archive: Archive, viewer: Viewer) -> StoredPerson:
    if viewer.narrator is None:
        raise Unauthenticated(_("This needs a narrator's own link."))
    return find_person(archive, viewer.narrator)


def close_everything(archive: Archive, viewer: Viewer) -> None:
    """A consent for archivists alone, with no name. Their embargo and their terms of reuse stay."""

    def attempt() -> None:
        deposit, stored, requests = archive.deposit(viewer), narrator_of(archive, viewer), Requests(archive)
        person, terms = stored.person, ALL_CLOSED.but(embargo=stored.person.terms.embargo)
        asks_to_widen = any(
            each.made.wish == "consent" and requests.state(each) == "waiting" for each in requests.of(person)
        )
        if person.consent == terms and stored.history[-1].stamp.recorded_by == viewer.recorder and not asks_to_widen:
            return
        licence = standing_licence(archive, stored)
        recorded = ConsentRecorded(
            terms=terms,
            given_on=deposit.gate.today,
            form=None,
            licence=deposit.keep(licence, "note", stored.head.stream, None, [person.id]) if licence else None,
            collected_by=None,
            guardian=None,
        )
        commit = archive.commit(viewer, deposit)
        commit.add(stored.head, [recorded])
        archive.log.store(commit)

    persistently(attempt)


def standing_licence(archive: Archive, stored: StoredPerson) -> str | None:
    """To carry it over into a new consent."""
    gate = archive.gate(Viewer("archivists"))
    return licence_of(archive, stored.history, lambda words: kept.value if (kept := gate.read(words)) else None)


def ask(archive: Archive, viewer: Viewer, form: RequestForm, story: StoryPlace | None) -> Id:
    """`story` is the one of theirs that the form names. The same request, sent again while it waits, adds nothing."""

    def attempt() -> Id:
        deposit, stored, requests = archive.deposit(viewer), narrator_of(archive, viewer), Requests(archive)
        person, terms = stored.person, None
        if form.wish == "consent" and form.words and form.voice:
            described = person.terms.described if form.described is None else form.described
            terms = person.terms.but(words=form.words, voice=form.voice, named=form.named, described=described)
            # To close something must never wait for an archivist.
            if terms == person.terms or strictest_terms([terms, person.terms]) != person.terms:
                raise Conflict(_("Choose something more open than it is now. To close your stories, you need not ask."))
        unanswered = [each for each in requests.of(person) if not each.answer]
        for each in unanswered:
            said = deposit.gate.unjudged(each.made.text) if each.made.text else None
            # A second wish to reopen could be confirmed after the story was closed anew.
            says_no_more = form.wish == "reopening" or (said and said.value) == form.text
            is_same = says_no_more and (each.made.wish, each.made.story, each.made.terms) == (form.wish, story, terms)
            if is_same and requests.state(each) == "waiting":
                return each.made.request
        if len(unanswered) >= UNANSWERED_REQUESTS:
            raise Conflict(_("Many of your requests still have no answer. Please speak to the association."))
        made = RequestMade(
            request=archive.new_id(),
            person=person.id,
            wish=form.wish,
            story=story,
            text=keep_message(deposit, form.text, person.id),
            terms=terms,
            consent_position=stored.consent_head.position,
        )
        commit = archive.commit(viewer, deposit)
        commit.add(requests.head, [made])
        commit.expect(stored.head)
        archive.log.store(commit)
        return made.request

    return persistently(attempt)


def keep_message(deposit: GuardedDeposit, text: Shown | None, person: Id) -> Words | None:
    """The words of a request or of its answer. They are for archivists and the narrator, and are erased with them."""
    if not isinstance(text, str):
        return None
    if len(text) > REQUEST_CHARACTERS:
        raise Malformed(_("That is too long: please keep to {most:,} letters.", most=REQUEST_CHARACTERS))
    return deposit.keep(text, "note", streams.REQUESTS, None, [person])
