"""The gate, through which every value of the vault is read: it gathers the facts, and applies the access rule."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import date
from typing import Protocol, Self

from domain import streams
from domain.input_types import NOT_SHOWN, Shown
from domain.privacy.access_rule import COMMON_LEVELS, Facts, audience, detail_audience
from domain.privacy.consent import Terms, licence_address, strictest_terms
from domain.privacy.details import Texts, texts_of
from domain.privacy.levels import Level, Viewer
from domain.privacy.people import Person, pseudonym
from domain.privacy.pseudonyms import readable
from domain.privacy.vault_values import DETAIL_KINDS, Kept
from domain.text.names import fold
from domain.text.wording import Language, Wording
from domain.values import WITHHELD, Id, Words

NARRATOR = Wording("Voce", "Narrator")
MADE_UP = Wording("pseudonimo", "pseudonym")


class Holdings(Protocol):
    """What the archive holds at this moment. Whatever is missing or erased is left out of an answer."""

    def values(self, words: Collection[Words]) -> Mapping[Words, Kept]: ...

    def people(self, people: Collection[Id]) -> Mapping[Id, Person]:
        """For a merged id, the person whom it now stands for."""

    def entry_texts(self, entry: Id) -> Sequence[Words]: ...

    def is_document(self, owner: str) -> bool: ...

    def levels(self, owners: Collection[str]) -> Mapping[str, Level]:
        """The levels of those streams that have one. What is withdrawn is for archivists."""


class Gate:
    """Serves one request: consents and levels are read afresh for the next."""

    def __init__(self, viewer: Viewer, holdings: Holdings, today: date) -> None:
        self.viewer = viewer
        self.today = today
        self.holdings = holdings
        self._values: dict[Words, Kept | None] = {WITHHELD: None}
        self._people: dict[Id, Person | None] = {}
        self._levels: dict[str, Level] = {}
        self._verdicts: dict[tuple[str, tuple[Id, ...], str, Level], bool] = {}

    def speaking(self, language: Language) -> Self:
        """The same gate with all that it has read, giving pseudonyms in another language."""
        other = copy(self)
        other.viewer = replace(self.viewer, language=language)
        return other

    def fetch(self, words: Iterable[Words]) -> None:
        """Read many values at once, with all that judging them takes."""
        wanted = {each for each in words if each not in self._values}
        if not wanted:
            return
        found = self.holdings.values(wanted)
        self._values.update({each: found.get(each) for each in wanted})
        if not self.viewer.sees("archivists"):
            self.meet({speaker for kept in found.values() for speaker in kept.speakers})
            self._learn_levels({kept.owner for kept in found.values() if kept.kind != "name"})

    def meet(self, people: Iterable[Id]) -> None:
        if wanted := {each for each in people if each not in self._people}:
            found = self.holdings.people(wanted)
            self._people.update({each: found.get(each) for each in wanted})

    def learn(self, values: Mapping[Words, Kept | None], people: Mapping[Id, Person]) -> None:
        """Take in what the holdings have just read."""
        self._values.update(values)
        self._people.update(people)

    def hold(self, kept: Kept) -> None:
        """Take in a value that is on its way to the vault."""
        self._values[kept.words] = kept

    def forget(self, words: Iterable[Words]) -> None:
        """Treat these values as erased."""
        self._values.update(dict.fromkeys(words))

    def know(self, owner: str, level: Level) -> None:
        if self._levels.get(owner, level) != level:
            self._verdicts.clear()
        self._levels[owner] = level

    def person(self, identifier: Id) -> Person | None:
        if identifier not in self._people:
            self.meet([identifier])
        return self._people[identifier]

    def unjudged(self, words: Words) -> Kept | None:
        """The value whoever is looking, for a rule to decide by. Never to be shown."""
        if words not in self._values:
            self.fetch([words])
        return self._values[words]

    def read(self, words: Words) -> Kept | None:
        """The value, if the viewer may see it. Whether a secret is out is for its game to say."""
        kept = self.unjudged(words)
        if kept is None or (kept.kind == "secret" and not self.viewer.operator):
            return None
        if self.viewer.sees("archivists"):
            return kept
        if kept.kind == "name":
            outdated = (
                not self.viewer.sees("members") and len(kept.speakers) == 1 and self._miswritten(kept.speakers[0], kept)
            )
            return kept if not outdated and all(self.names(speaker) for speaker in kept.speakers) else None
        if kept.kind == "pseudonym":
            # Beside the name, it would undo all that went out under it.
            return kept if kept.closed_to == "public" and not any(map(self.names, kept.speakers)) else None
        grounds = kept.owner, kept.speakers, kept.kind, kept.closed_to
        if (allowed := self._verdicts.get(grounds)) is None:
            allowed = self._verdicts[grounds] = self.viewer.sees(self.reach(kept))
        return kept if allowed else None

    def text(self, words: Words) -> Shown:
        kept = self.read(words)
        return kept.value if kept else NOT_SHOWN

    def optional(self, words: Words | None) -> Shown | None:
        return None if words is None else self.text(words)

    def opens(self, owner: str) -> bool:
        """Whether the viewer may see what owns a value."""
        return self.viewer.sees(self._level(owner))

    def finds_entry(self, entry: Id) -> bool:
        """Whether the archive has this entry, and the viewer may read it."""
        return any(self.read(words) for words in self.holdings.entry_texts(entry))

    def reach(self, kept: Kept) -> Level:
        """The most open level that may have these words or this file today."""
        consents = [person.terms if (person := self.person(each)) else Terms() for each in kept.speakers]
        if kept.kind == "position":
            # It says nothing by itself. The map reads it only for a thing whose place name the viewer has read.
            return kept.closed_to
        if kept.kind in DETAIL_KINDS:
            rough = kept.kind == "rough_detail"
            return detail_audience(strictest_terms(consents), rough=rough, closed_to=kept.closed_to).on(self.today)
        facts = Facts(self._level(kept.owner), consents, voice=kept.kind in ("file", "clip"), closed_to=kept.closed_to)
        if kept.kind == "file":
            written = facts._replace(also_words=True)
            # Only if it makes a difference is the stream read.
            if audience(written) != audience(facts) and self.holdings.is_document(kept.owner):
                facts = written
        return audience(facts).on(self.today)

    def __contains__(self, words: object) -> bool:
        """Whether it has met this value, and not as an erased one."""
        return isinstance(words, str) and self._values.get(words) is not None

    def names(self, speaker: Id) -> bool:
        if self.viewer.sees("members"):
            return True
        person = self.person(speaker)
        return person is not None and self.viewer.sees(person.terms.name_level(self.today))

    def licence(self, speaker: Id, words: Words) -> str | None:
        """A person's terms go with what they told. Terms in their own words may name them, so they follow the name."""
        kept, person = self.unjudged(words), self.person(speaker)
        if kept is None or person is None:
            return None
        told = map(self.viewer.sees, (person.terms.words_level(self.today), person.terms.voice_level(self.today)))
        return kept.value if any(told) and (self.names(speaker) or licence_address(kept.value)) else None

    def name(self, identifier: Id, given: Words) -> str:
        """What to call someone who gave this name: by it, by its correction, or by their pseudonym."""
        kept, person = self.unjudged(given), self.person(identifier)
        shown = self.read(person.name if kept and person and self._miswritten(identifier, kept) else given)
        if shown:
            return shown.value
        if not self.viewer.readable_names:
            return self.code_name(identifier)
        chosen = self.chosen_pseudonym(identifier)
        return f"{chosen} ({self.viewer.hears(MADE_UP)})" if chosen else readable(self.pseudonym(identifier))

    def code_name(self, identifier: Id) -> str:
        return f"{self.viewer.hears(NARRATOR)} {self.pseudonym(identifier)}"

    def chosen_pseudonym(self, identifier: Id) -> str | None:
        person = self.person(identifier)
        return self._value(person.pseudonym) if person and person.pseudonym else None

    def readable_pseudonym(self, identifier: Id) -> str:
        return self.chosen_pseudonym(identifier) or readable(self.pseudonym(identifier))

    def details(self, identifier: Id) -> Texts:
        """Those of a person's present details that the viewer may know."""
        details = person.details if (person := self.person(identifier)) else ()
        self.fetch(each.words for each in details)
        return texts_of(details, self._value)

    def _value(self, words: Words) -> str | None:
        return kept.value if (kept := self.read(words)) else None

    def _miswritten(self, identifier: Id, name: Kept) -> bool:
        person = self.person(identifier)
        if person is None or not person.miswritten or name.words == person.name:
            return False
        self.fetch(person.miswritten)
        return any(
            (wrong := self.unjudged(each)) and fold(wrong.value) == fold(name.value) for each in person.miswritten
        )

    def pseudonym(self, *people: Id) -> str:
        self.meet(people)
        return pseudonym(*(person.id if (person := self._people[each]) else each for each in people))

    def introduce(self, people: Iterable[Id]) -> None:
        """Read at once all that `call` will need for these people."""
        people = set(people)
        self.meet(people)
        found = [person for each in people if (person := self._people[each])]
        self.fetch(words for person in found for words in (person.name, person.pseudonym) if words)

    def call(self, identifier: Id) -> str:
        """What to call someone outside any one game."""
        person = self.person(identifier)
        return self.name(identifier, person.name if person else WITHHELD)

    def _level(self, owner: str) -> Level:
        self._learn_levels([owner])
        return COMMON_LEVELS.get(streams.kind_of(owner)) or self._levels[owner]

    def _learn_levels(self, owners: Iterable[str]) -> None:
        if wanted := {
            each for each in owners if each not in self._levels and streams.kind_of(each) not in COMMON_LEVELS
        }:
            found = self.holdings.levels(wanted)
            self._levels.update({each: found.get(each, "archivists") for each in wanted})
