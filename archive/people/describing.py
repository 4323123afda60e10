"""The commands that note a person's details, and choose their pseudonym."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from archive.archive import Archive, retried
from archive.db.interface import Clash
from archive.people.commands import find_person
from archive.people.portraits import Portrait, names_of
from archive.storage import vault
from domain import streams
from domain.errors import Conflict, Malformed
from domain.privacy.detail_forms import DetailChanges
from domain.privacy.details import DETAILS, TYPED, DetailName, Texts, pinpointing
from domain.privacy.levels import Viewer
from domain.privacy.people import NameCorrected, Person, PersonAdded
from domain.privacy.pseudonyms import PseudonymChosen, could_be_taken_for, gives_away, is_wordlike, shares_a_word
from domain.text.messages import _
from domain.text.names import unaccented
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import Id, words_in

PSEUDONYM_CHARACTERS = 60
_NAMINGS = (PersonAdded, NameCorrected, PseudonymChosen)
_DROPPED = _("Their pseudonym would tell where they are from or what they do, so they go back to the automatic one.")


class Described(NamedTuple):
    person: Id
    warnings: list[Wording]


@retried
def describe(archive: Archive, viewer: Viewer, typed: str, changes: DetailChanges) -> Described:
    viewer.require("archivist")
    deposit, stored = archive.deposit(viewer), find_person(archive, typed)
    for year in changes.given.get("birth_year", ()):
        if int(year) > deposit.gate.today.year:
            raise Malformed(_("The year of birth, {year}, is still to come.", year=year))
    portrait = Portrait(commit := archive.commit(viewer, deposit), deposit, stored.person, stored.head)
    texts = {**portrait.texts, **changes.given}
    is_telling = shares_a_word(portrait.pseudonym or "", pinpointing(texts))
    warnings = viewer.heed([*_no_rougher(texts, changes.given), *[_DROPPED] * is_telling])
    portrait.describe(texts)
    if is_telling:
        portrait.call(None)
    if commit.events:
        archive.log.store(commit)
    return Described(stored.person.id, warnings)


def _no_rougher(texts: Texts, changed: Collection[DetailName]) -> Iterator[Wording]:
    """It may be right for a city, and would undo the pseudonym in a hamlet."""
    for name in TYPED:
        if (exact := DETAILS[name].blurs) and (name in changed or exact in changed):
            for rough, sharp in zip(texts.get(name, ()), texts.get(exact, ()), strict=False):
                if unaccented(rough) == unaccented(sharp):
                    yield _(
                        "{text} is given in broad terms too, and so may be shown under a pseudonym.", text=quoted(rough)
                    )


@retried
def choose_pseudonym(archive: Archive, viewer: Viewer, typed: str, pseudonym: str | None) -> Id:
    """With none, they go back to the one that follows from their code."""
    viewer.require("archivist")
    end, deposit, stored = archive.log.end(), archive.deposit(viewer), find_person(archive, typed)
    portrait = Portrait(commit := archive.commit(viewer, deposit), deposit, stored.person, stored.head)
    if pseudonym == portrait.pseudonym:
        return stored.person.id
    names = set(names_of(archive, stored.person.ids))
    if pseudonym:
        _check_discreet(names, portrait.texts, pseudonym)
        _check_free(archive, stored.person, pseudonym, end)

    def still_free() -> None:
        # A name that they give at a table adds nothing to their stream.
        is_renamed = not names.issuperset(names_of(archive, stored.person.ids))
        if is_renamed or any(archive.log.of_kinds(_NAMINGS, end, archive.log.end())):
            raise Clash

    portrait.call(pseudonym)
    commit.checks.append(still_free)
    archive.log.store(commit)
    return stored.person.id


def _check_discreet(names: Collection[str], texts: Texts, pseudonym: str) -> None:
    if len(pseudonym) > PSEUDONYM_CHARACTERS or not is_wordlike(pseudonym):
        raise Malformed(
            _(
                "A pseudonym is made of words, with no numbers, signs or initials, and has at most {most} letters.",
                most=PSEUDONYM_CHARACTERS,
            )
        )
    if gives_away(pseudonym, names):
        raise Conflict(_("{name} is too close to their real name. Choose another.", name=quoted(pseudonym)))
    if shares_a_word(pseudonym, pinpointing(texts)):
        raise Conflict(_("{name} tells where they are from or what they do. Choose another.", name=quoted(pseudonym)))


def _check_free(archive: Archive, person: Person, pseudonym: str, end: int) -> None:
    """A pseudonym that was replaced stays taken, since people have cited it."""
    others = [
        each.event for each in archive.log.of_kinds(_NAMINGS, 0, end) if streams.id_of(each.stream) not in person.ids
    ]
    for kept in vault.read(archive.database, words_in(others)).values():
        if could_be_taken_for(pseudonym, kept.value):
            facts = {"name": quoted(pseudonym), "other": quoted(kept.value)}
            raise Conflict(
                _("{name} could be taken for {other}, who is in the archive. Choose another.", **facts)
                if kept.kind == "name"
                else _(
                    "{name} could be taken for {other}, which is or was another’s pseudonym. Choose another.", **facts
                )
            )
