"""Changing a person's details and pseudonym inside a commit. What is replaced is kept for archivists alone."""

from collections.abc import Callable, Iterable, Sequence

from archive.archive import Archive
from archive.storage import vault
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain.play.clerk import Deposit
from domain.privacy.details import DETAILS, Detail, DetailName, PersonDescribed, Texts, completed, pinpointing, texts_of
from domain.privacy.people import Person
from domain.privacy.pseudonyms import PseudonymChosen, gives_away, shares_a_word
from domain.privacy.vault_values import Kind
from domain.values import Id, Words


class Portrait:
    def __init__(self, commit: Commit, deposit: Deposit, person: Person, head: Head) -> None:
        self._commit, self._deposit, self._person, self._head = commit, deposit, person, head
        deposit.gate.fetch(person.portrait)

    @property
    def texts(self) -> Texts:
        return texts_of(self._person.details, self._value)

    @property
    def pseudonym(self) -> str | None:
        return self._value(self._person.pseudonym) if self._person.pseudonym else None

    def describe(self, typed: Texts) -> None:
        """These become all their details. One that stays as it was keeps its place in the vault."""
        before = self._person.details
        standing = {(each.field, self._value(each.words)): each for each in before}
        after = [
            standing.get((name, text)) or self._keep(name, text)
            for name, texts in completed(typed).items()
            for text in texts
        ]
        for rough in (False, True):
            old, new = (tuple(each for each in details if each.is_rough == rough) for details in (before, after))
            if old != new:
                self._commit.add(self._head, [PersonDescribed(rough=rough, details=new)])
        self._set_aside(each.words for each in before if each not in after)

    def call(self, pseudonym: str | None) -> None:
        if pseudonym != self.pseudonym:
            self._set_aside(filter(None, [self._person.pseudonym]))
            if pseudonym:
                words = self._deposit.keep(pseudonym, "pseudonym", self._head.stream, None, [self._person.id])
                self._commit.add(self._head, [PseudonymChosen(pseudonym=words)])

    def absorb(self, others: Sequence["Portrait"], names: Callable[[], Sequence[str]]) -> None:
        """What the others have fills the gaps. A pseudonym goes if it would now give away a name or a detail."""
        everyone = [self, *others]
        self.describe(texts := {name: own for each in reversed(everyone) for name, own in each.texts.items()})
        chosen = [each.pseudonym for each in everyone if each.pseudonym]
        real = names() if chosen else ()
        discreet = (each for each in chosen if not (gives_away(each, real) or shares_a_word(each, pinpointing(texts))))
        self.call(next(discreet, None))
        for other in others:
            other._set_aside(other._person.portrait)

    def _keep(self, name: DetailName, text: str) -> Detail:
        kind: Kind = "rough_detail" if DETAILS[name].blurs else "detail"
        return Detail(field=name, words=self._deposit.keep(text, kind, self._head.stream, None, [self._person.id]))

    def _set_aside(self, words: Iterable[Words]) -> None:
        self._commit.close(self._head, [each for each in words if self._value(each)], "archivists")

    def _value(self, words: Words) -> str | None:
        return kept.value if (kept := self._deposit.gate.unjudged(words)) else None


def names_of(archive: Archive, ids: Sequence[Id]) -> list[str]:
    """Every name under which they appear: corrected ones, those that they gave at a table, and their teams'."""
    with archive.database.reading() as session:
        return [kept.value for kept in vault.spoken_by(session, ids) if kept.kind == "name"]
